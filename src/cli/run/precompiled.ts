import { readFileSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';
import type { QuickRun } from './quick-run.ts';

/** A quick run's bundle is the text of one such function. */
type BundleFunction = (exports: object, require: NodeJS.Require) => void;

interface LoadedBundle {
  readonly quickRun: QuickRun;
  /** Whether the saved code was used. */
  readonly precompiled: boolean;
  /** Saves all that V8 has compiled so far, for later loads. */
  readonly saveCode: () => void;
}

/** Compiled code fits only the Node that made it. Another Node finds no file, and compiles as usual. */
export const toCompiledPath = (bundle: string): string => `${bundle}.${process.version}-${process.arch}`;

/**
 * V8 crashes on damaged code, and runs stale code if the new source has the same length. So the file holds the code
 * twice, and then the source. Comparing copies takes a fraction of a millisecond, and loading a hash function four.
 */
function readSavedCode(bundle: string, source: Buffer): Buffer | undefined {
  try {
    const saved = readFileSync(toCompiledPath(bundle));
    const size = (saved.length - source.length) / 2;
    const code = saved.subarray(0, size);
    const isSound = saved.subarray(size, 2 * size).equals(code) && saved.subarray(2 * size).equals(source);
    return isSound ? code : undefined;
  } catch {
    // A file that cannot be read only means compiling.
    return undefined;
  }
}

/** Loads a quick run's bundle with the code that the build saved, since compiling takes as long as a game. */
export function loadQuickRun(bundle: string, require: NodeJS.Require): LoadedBundle {
  const source = readFileSync(bundle);
  const script = new Script(source.toString(), {
    filename: bundle,
    cachedData: readSavedCode(bundle, source),
  });
  const exports = {};
  (script.runInThisContext() as BundleFunction)(exports, require);
  return {
    ...(exports as Pick<LoadedBundle, 'quickRun'>),
    precompiled: script.cachedDataRejected === false,
    saveCode() {
      const code = script.createCachedData();
      writeFileSync(toCompiledPath(bundle), Buffer.concat([code, code, source]));
    },
  };
}
