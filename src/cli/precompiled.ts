import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import type * as PlainRun from './plain-run.ts';

type Load = (module: { exports: unknown }, require: NodeJS.Require) => void;

/** Compiled code fits only the Node that made it. Any other finds none, and compiles as usual. */
export const compiledPath = (bundle: string): string => `${bundle}.${process.version}-${process.arch}`;

/** Loads the plain run's bundle with the code that the build saved, since compiling takes as long as a game. */
export function loadPlainRun(bundle: string, require: NodeJS.Require): typeof PlainRun & { script: Script } {
  const cachedData = existsSync(compiledPath(bundle)) ? readFileSync(compiledPath(bundle)) : undefined;
  const source = `(function (module, require) {${readFileSync(bundle, 'utf8')}\n})`;
  const script = new Script(source, { filename: bundle, cachedData });
  const module = { exports: {} };
  (script.runInThisContext() as Load)(module, require);
  return { ...(module.exports as typeof PlainRun), script };
}
