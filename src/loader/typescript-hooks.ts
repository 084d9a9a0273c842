// Node's module hooks for a user's TypeScript. Node calls them either in the importing thread, where `next` answers at
// once, or in a thread of their own, where it answers with a promise. Each passes on what is not the user's, untouched.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire, type LoadHook, type ResolveFnOutput, type ResolveHook } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import type { MessagePort } from 'node:worker_threads';
import { transformSync } from '@swc/wasm-typescript';
import stringWidth from 'string-width';
import { isMarked, isTypeScript, toMarkedUrl, type MapMessage, type ParseError } from './typescript.ts';

/** What swc throws. Its column counts from 0, in the cells of a terminal, with one more for a surrogate pair. */
interface Diagnostic {
  readonly message: string;
  readonly startLine: number;
  readonly startColumn: number;
}

const TAB_WIDTH = 4;

let mapPort: MessagePort;

/** The source map of each file is sent to this port. */
export function initialize(port: MessagePort): void {
  mapPort = port;
}

/** The file that a relative import means to the TypeScript compiler, which prefers a source to its compiled copy. */
function findFile(path: string): string | undefined {
  const candidates = [
    path.replace(/\.([cm]?)js$/, '.$1ts'),
    path,
    ...['.ts', '.js', '/index.ts', '/index.js'].map((ending) => path + ending),
  ];
  const found = candidates.find((candidate) => statSync(candidate, { throwIfNoEntry: false })?.isFile());
  return found && realpathSync(found);
}

const resolveTo = (path: string): ResolveFnOutput => ({
  url: toMarkedUrl(path),
  shortCircuit: true,
  ...(path.endsWith('.json') && { importAttributes: { type: 'json' } }),
});

export const resolve: ResolveHook = (specifier, context, next) => {
  const { parentURL = '' } = context;
  if (!isMarked(parentURL)) return next(specifier, context);
  const file = /^\.\.?(\/|$)/.test(specifier) && findFile(fileURLToPath(new URL(specifier, parentURL)));
  if (file) return resolveTo(file);

  /** A package of the user's own workspace may be in TypeScript too. */
  const markTypeScript = (found: ResolveFnOutput): ResolveFnOutput =>
    isTypeScript(found.url) ? resolveTo(fileURLToPath(found.url)) : found;
  /** Finds what bundlers and `require` find but `import` does not, such as the folder `boardgame.io/core`. */
  const resolveAsRequire = (error: unknown): ResolveFnOutput => {
    try {
      const path = createRequire(fileURLToPath(parentURL)).resolve(specifier);
      return { url: pathToFileURL(path).href, shortCircuit: true };
    } catch {
      throw error;
    }
  };
  try {
    const found = next(specifier, context);
    return found instanceof Promise ? found.then(markTypeScript, resolveAsRequire) : markTypeScript(found);
  } catch (error) {
    return resolveAsRequire(error);
  }
};

function toParseError(
  { message, startLine, startColumn }: Diagnostic,
  file: string,
  text: string,
): ParseError {
  let [column, cells] = [1, 0];
  for (const character of text.split('\n')[startLine - 1] ?? '') {
    if (cells >= startColumn) break;
    cells += character === '\t' ? TAB_WIDTH : stringWidth(character) + character.length - 1;
    column += character.length;
  }
  return Object.assign(new SyntaxError(message), { typeScriptPlace: { file, line: startLine, column } });
}

function parsesAsCommonJs(text: string): boolean {
  try {
    compileFunction(text);
    return true;
  } catch {
    return false;
  }
}

export const load: LoadHook = (url, context, next) => {
  const file = isMarked(url) ? fileURLToPath(url) : '';
  if (!isTypeScript(file) && !file.endsWith('.js')) return next(url, context);
  const text = new TextDecoder().decode(readFileSync(file));
  // A project that is bundled writes `import` and `export` in its .js files, whatever its package.json says.
  if (!isTypeScript(file))
    return parsesAsCommonJs(text)
      ? next(url, context)
      : { format: 'module', source: text, shortCircuit: true };
  try {
    // Unlike mere stripping, this mode compiles enums and drops the imports that are used only as types.
    const { code, map } = transformSync(text, {
      mode: 'transform',
      module: true,
      sourceMap: true,
      transform: { verbatimModuleSyntax: false, nativeClassProperties: true },
    });
    mapPort.postMessage({ url, map: map! } satisfies MapMessage);
    return { format: 'module', source: code, shortCircuit: true };
  } catch (error) {
    throw error instanceof Error ? error : toParseError(error as Diagnostic, file, text);
  }
};
