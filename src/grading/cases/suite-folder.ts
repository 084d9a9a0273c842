import type { Layout, OutFolder } from '../../core/out-folder.ts';
import type { GeneratedCase } from './generate.ts';

/** Any other case in `in/` or `res/` would be graded as part of the suite, though it may follow other rules. */
export const SUITE_LAYOUT: Layout = {
  manifest: '.written-suite.json',
  folders: ['in', 'res'],
  isReserved: (name) => /^(in|res)\/[^.]/.test(name),
};

/** Writes `in/` and `res/` as the course has them, in place of any other suite. */
export function writeSuite(out: OutFolder, cases: readonly GeneratedCase[]): void {
  for (const { name, input, expected } of cases) {
    out.write(`in/${name}.in`, input);
    out.write(`res/${name}.in.res`, expected);
  }
  out.commit();
}
