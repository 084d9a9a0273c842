import type { Plugin } from 'rolldown';

const WRAPPER = '\0lazy-string-width';

/** Each of these letters and signs takes one column. The gap is the soft hyphen. */
export const NARROW = /^[ -~\xa1-\xac\xae-\u024f]*$/;

/**
 * Has string-width start only when it meets text that is not plain Latin. Its start builds a segmenter and a pattern
 * of every emoji, which takes twice as long as Node's own, in every command and worker.
 */
export const lazyStringWidth: Plugin = {
  name: 'lazy-string-width',
  resolveId: {
    filter: { id: /^string-width$/ },
    handler: (_id, _importer, { kind }) => (kind === 'import-statement' ? WRAPPER : undefined),
  },
  load: {
    filter: { id: new RegExp(WRAPPER) },
    handler: () => `export default (text, options) =>
      ${String(NARROW)}.test(text) ? text.length : require('string-width').default(text, options);`,
  },
};
