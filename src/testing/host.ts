import type { Host } from '../core/game-input.ts';
import { InputError, located } from '../core/input-error.ts';

/** A host whose side files are in memory, and which keeps its warnings. */
export function memoryHost(files: Record<string, string> = {}): Host & { warnings: string[] } {
  const warnings: string[] = [];
  return {
    warnings,
    read(name) {
      if (!Object.hasOwn(files, name))
        throw new InputError('cannot read: no such file or folder', { file: name });
      return { name, text: files[name]! };
    },
    warn: (message, place) => void warnings.push(located(message, place)),
  };
}
