import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readText } from '../core/files.ts';
import { InputError } from '../core/input-error.ts';
import { faultFrom } from './user-error.ts';

/** Node tells the place of a module's syntax error only on its own stderr, above a caret. */
function placeOfSyntaxError(file: string): { line: number; column: number } | undefined {
  const { stderr } = spawnSync(process.execPath, ['--check', resolve(file)], { encoding: 'utf8' });
  const [, line, indent] = /^.*:(\d+)\n.*\n(\s*?)(?:\^|\n)/.exec(stderr) ?? [];
  return line === undefined ? undefined : { line: Number(line), column: indent!.length + 1 };
}

/** Runs a user's module, and gives its text and its default export. */
export async function importDefault(file: string): Promise<{ text: string; value: unknown }> {
  const { text } = readText(file);
  try {
    const module = (await import(pathToFileURL(resolve(file)).href)) as { default?: unknown };
    return { text, value: module.default };
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_UNKNOWN_FILE_EXTENSION')
      throw new InputError(
        'a module must be JavaScript, such as a .mjs file; a bot in another language goes under --bot-program',
        { file },
      );
    const place = error instanceof SyntaxError && placeOfSyntaxError(file);
    throw place ? new InputError(String(error), { file, ...place }) : faultFrom(error, 'loading it', file);
  }
}
