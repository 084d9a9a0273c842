import type { Plugin } from 'esbuild';

/** Each of these letters and signs takes one column. The gap is the soft hyphen. */
const NARROW = String.raw`/^[ -~\xa1-\xac\xae-\u024f]*$/`;

/**
 * Has string-width start only when it meets text that is not plain Latin. Its start builds a segmenter and a pattern
 * of every emoji, which takes twice as long as Node's own, in every command and worker.
 */
export const lazyStringWidth: Plugin = {
  name: 'lazy-string-width',
  setup(bundler) {
    // V8 would build a pattern that is written as a literal even in code that never runs.
    bundler.initialOptions.supported = { 'regexp-set-notation': false };
    bundler.onResolve({ filter: /^string-width$/ }, ({ kind, path }) =>
      kind === 'import-statement' ? { path, namespace: 'lazy' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, () => ({
      contents: `export default (text, options) =>
        ${NARROW}.test(text) ? text.length : require('string-width').default(text, options);`,
      resolveDir: import.meta.dirname,
    }));
  },
};
