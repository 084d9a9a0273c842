import { AsyncLocalStorage } from 'node:async_hooks';
import { spawnSync } from 'node:child_process';
import { Console } from 'node:console';
import { dirname, relative, resolve, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import { createContext, Script } from 'node:vm';
import { readBytes } from '../core/files.ts';
import { InputError, type Place } from '../core/input-error.ts';
import { Random } from '../core/random.ts';
import { decode, isUtf16 } from '../core/text-file.ts';
import { CodeFault } from '../turns/match.ts';
import {
  findOrigin,
  isMarked,
  isTypeScript,
  listTypeScriptFlags,
  startTypeScript,
  toMarkedUrl,
  type ParseError,
} from './typescript.ts';

/**
 * Matches Node's heading of a syntax error: the file and line number, the line's text, and a caret under the column.
 */
const HEADING = /^(file:\/\/.+|\/.+):(\d+)\n.*\n(\s*?)(?:\^|\n)/m;

/**
 * Finds where a syntax error is. Node mostly prints that heading only when it dies of the error, so a second Node
 * process loads the module and its imports. It runs none of them, since an earlier import exits.
 */
function locateSyntaxError({ stack = '', typeScriptPlace }: ParseError, url: string): Place | undefined {
  if (typeScriptPlace) return { ...typeScriptPlace, file: relative('.', typeScriptPlace.file) };
  const script = `import 'data:text/javascript,process.exit()'; import ${JSON.stringify(url)};`;
  const flags = [...(isMarked(url) ? listTypeScriptFlags() : []), '--input-type=module', '--eval', script];
  const printed = (): string => spawnSync(process.execPath, flags, { encoding: 'utf8' }).stderr;
  const [, source, line, indent] = HEADING.exec(stack) ?? HEADING.exec(printed()) ?? [];
  return source === undefined ? undefined : toPlace(source, Number(line), indent!.length + 1);
}

/**
 * When a module imports a CommonJS file that throws, Node rejects a second promise with the same error. This keeps that
 * rejection from ending the process.
 */
async function ignoreRepeatedError(error: unknown): Promise<void> {
  const listener = (other: unknown): void => {
    if (other !== error && process.listenerCount('unhandledRejection') === 1) throw other;
  };
  process.on('unhandledRejection', listener);
  await setImmediate();
  process.off('unhandledRejection', listener);
}

/** Matches the import of a TypeScript file. A false match costs only the time to load the compiler. */
const NAMES_TYPESCRIPT = /\.m?ts['"]/;

/** The file that Node cannot load is either the module itself or one that it imports. */
function explainExtension(file: string, { message }: Error): string {
  if (!/\.[cm]?[jt]s$/.test(file))
    return 'a module must be JavaScript or TypeScript, such as a .mjs or .ts file; a bot in another language goes under --bot-program';
  const advice = isTypeScript(message)
    ? '; to import TypeScript through other files, make this module a .ts file'
    : '';
  return `one of its imports cannot be loaded: ${makePathsRelative(message)}${advice}`;
}

/** Runs a user's module, and gives its text and its default export. */
export async function importDefault(file: string): Promise<{ text: string; value: unknown }> {
  const bytes = readBytes(file);
  if (isUtf16(bytes))
    throw new InputError('is in UTF-16, which Node cannot load; save it as UTF-8', { file });
  const { text } = decode(file, bytes);
  const needsTypeScript = isTypeScript(file) || NAMES_TYPESCRIPT.test(text);
  const url = needsTypeScript ? toMarkedUrl(resolve(file)) : pathToFileURL(resolve(file)).href;
  const stopTypeScript = needsTypeScript ? await startTypeScript() : undefined;
  try {
    const module = (await importSeeded(url)) as { default?: unknown };
    return { text, value: module.default };
  } catch (error) {
    await ignoreRepeatedError(error);
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_UNKNOWN_FILE_EXTENSION')
      throw new InputError(explainExtension(file, error as Error), { file });
    const place = error instanceof SyntaxError && locateSyntaxError(error, url);
    throw place ? new InputError(String(error), place) : toCodeFault(error, 'loading it', file);
  } finally {
    stopTypeScript?.();
  }
}

const OWN_FOLDER = dirname(fileURLToPath(import.meta.url));
const FRAME = /^ +at .*?(file:\/\/\S+|(?<=[ (])\/[^:]+):(\d+):(\d+)\)?$/gm;

/** Node names an ES module by its URL, and any other by its path. */
const toPath = (source: string): string => (source.startsWith('file:') ? fileURLToPath(source) : source);

const toPlace = (source: string, line: number, column: number): Place => ({
  file: relative('.', toPath(source)),
  ...findOrigin(source, { line, column }),
});

/** The innermost place of a stack that is in neither Node, `sim` nor a library. */
export function findUserFrame(stack: string): Place | undefined {
  for (const [, source, line, column] of stack.matchAll(FRAME)) {
    const path = toPath(source!);
    if (path.startsWith(OWN_FOLDER + sep) || path.includes(`${sep}node_modules${sep}`)) continue;
    return toPlace(source!, Number(line), Number(column));
  }
  return undefined;
}

/** Removes the working folder from paths. A bot's fault goes into reports, which must be the same on every machine. */
export const makePathsRelative = (text: string): string =>
  process.cwd() === sep ? text : text.replaceAll(process.cwd() + sep, '');

const WRITE_TO_FROZEN = /^TypeError: .*(read only property|is not extensible|Cannot delete property)/;
const FROZEN_ADVICE =
  '\n`rules` and `content` are frozen. To change a part of them, copy it: { ...row } or [...rows]';

/** Turns what the user's code threw into a `CodeFault`. `who` names the code, and `file` holds it. */
export function toCodeFault(thrown: unknown, who: string, file: string, seat?: number): CodeFault {
  if (thrown instanceof CodeFault) return thrown;
  const isError = thrown instanceof Error;
  const place = findUserFrame(isError ? (thrown.stack ?? '') : '') ?? { file };
  const text = isError ? makePathsRelative(String(thrown)) : inspect(thrown);
  return new CodeFault(`${who} threw ${text}${WRITE_TO_FROZEN.test(text) ? FROZEN_ADVICE : ''}`, place, seat);
}

export const TIMED_OUT = Symbol('timed out');

const call = new Script('work()');
const context = createContext({});

/**
 * Runs `work` under a time limit, which stops even an endless loop, as a timer could not. Each call starts a thread.
 */
export function runWithinSeconds<Result>(seconds: number, work: () => Result): Result | typeof TIMED_OUT {
  context.work = work;
  try {
    // Work that is stopped skips its `finally` blocks, so `Math.random` is put back from out here.
    return withMathRandom(
      undefined,
      () =>
        call.runInContext(context, { timeout: Math.ceil(seconds * 1000), displayErrors: false }) as Result,
    );
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT')
      return TIMED_OUT;
    throw error;
  }
}

// While the user's code runs, `Math.random` draws from a seeded stream. The host program gets its own back afterwards.

type Draw = () => number;

/** Separates the draws of a module that is loading from those of the host program, which keeps running meanwhile. */
const loadingStream = new AsyncLocalStorage<Random>();
let loading = 0;
let hostsDraw: Draw = Math.random;
let currentDraw: Draw | undefined;

/** There is only one stand-in, since a module may keep the `Math.random` that it finds as it loads, as lodash does. */
const standIn: Draw = () =>
  currentDraw ? currentDraw() : (loadingStream.getStore()?.fraction() ?? hostsDraw());

function install(): void {
  if (Math.random !== standIn) hostsDraw = Math.random;
  Math.random = standIn;
}

/** During the work, `Math.random` calls `draw`, or else the host program's own. */
export function withMathRandom<Result>(draw: Draw | undefined, work: () => Result): Result {
  const outerRandom = Math.random;
  const outerDraw = currentDraw;
  install();
  currentDraw = draw;
  try {
    return work();
  } finally {
    currentDraw = outerDraw;
    Math.random = outerRandom;
  }
}

/** Imports a module, whose draws as it loads are the same in every thread and every run. */
async function importSeeded(url: string): Promise<unknown> {
  install();
  loading++;
  try {
    return (await loadingStream.run(new Random(0), () => import(url))) as unknown;
  } finally {
    if (--loading === 0) {
      Math.random = hostsDraw;
      loadingStream.disable();
    }
  }
}

/**
 * Keeps a user's module from spoiling a process or a worker that is `sim`'s own. What the module logs goes to stderr,
 * so that stdout holds the report alone, and its call of `process.exit` is a fault like any that it throws.
 */
export function guardProcess(): void {
  globalThis.console = new Console(process.stderr);
  const exit = process.exit.bind(process);
  process.exit = (...code): never => {
    const error = new Error('a module may not call process.exit');
    // Node itself ends a worker through it.
    if (findUserFrame(error.stack ?? '')) throw error;
    return exit(...code);
  };
}
