import { spawnSync } from 'node:child_process';
import { relative, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { readBytes } from '../core/files.ts';
import { InputError, type Place } from '../core/input-error.ts';
import { decode, isUtf16 } from '../core/text-file.ts';
import { importSeeded } from './math-random.ts';
import { toCodeFault, toPath } from './user-error.ts';

/** Node's own heading of a syntax error: the file and the line, then that line, and a caret under the column. */
const HEADING = /^(file:\/\/.+|\/.+):(\d+)\n.*\n(\s*?)(?:\^|\n)/m;

/**
 * For most errors, Node prints that heading only as it dies. So another Node loads the module with all that it imports,
 * but runs none of them, since an earlier import ends it.
 */
function locateSyntaxError({ stack = '' }: SyntaxError, url: string): Place | undefined {
  const script = `import 'data:text/javascript,process.exit()'; import ${JSON.stringify(url)};`;
  const printed = (): string =>
    spawnSync(process.execPath, ['--input-type=module', '--eval', script], { encoding: 'utf8' }).stderr;
  const [, source, line, indent] = HEADING.exec(stack) ?? HEADING.exec(printed()) ?? [];
  if (source === undefined) return undefined;
  return { file: relative('.', toPath(source)), line: Number(line), column: indent!.length + 1 };
}

/** Node rejects a second promise with the error of a CommonJS file that a module imports, and would die of that one. */
async function ignoreRepeatedError(error: unknown): Promise<void> {
  const listener = (other: unknown): void => {
    if (other !== error && process.listenerCount('unhandledRejection') === 1) throw other;
  };
  process.on('unhandledRejection', listener);
  await setImmediate();
  process.off('unhandledRejection', listener);
}

/** Runs a user's module, and gives its text and its default export. */
export async function importDefault(file: string): Promise<{ text: string; value: unknown }> {
  const bytes = readBytes(file);
  if (isUtf16(bytes))
    throw new InputError('is in UTF-16, which Node cannot load; save it as UTF-8', { file });
  const { text } = decode(file, bytes);
  const url = pathToFileURL(resolve(file)).href;
  try {
    const module = (await importSeeded(url)) as { default?: unknown };
    return { text, value: module.default };
  } catch (error) {
    await ignoreRepeatedError(error);
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_UNKNOWN_FILE_EXTENSION')
      throw new InputError(
        'a module must be JavaScript, such as a .mjs file; a bot in another language goes under --bot-program',
        { file },
      );
    const place = error instanceof SyntaxError && locateSyntaxError(error, url);
    throw place ? new InputError(String(error), place) : toCodeFault(error, 'loading it', file);
  }
}
