// Lets Node import a user's TypeScript, by hooks that touch only the files whose URLs carry a mark. So in the library,
// the host program's own imports load as they did. Node's own support will not do: Node 20 has none, and later ones
// refuse enums, imports with no extension and imports of types without `type`.
import Module, { createRequire, register, SourceMap, type SourceMapPayload } from 'node:module';
import { pathToFileURL } from 'node:url';
import { MessageChannel, receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import type { Place } from '../core/input-error.ts';

export interface MapMessage {
  readonly url: string;
  readonly map: string;
}

/** An error keeps its fields between threads, but not a class of our own. */
export type ParseError = SyntaxError & { readonly typeScriptPlace?: Place };

/** Both count from 1. */
interface Position {
  readonly line: number;
  readonly column: number;
}

interface Hooks {
  initialize(port: MessagePort): void;
}

const MARK = '?sim';

export const isTypeScript = (path: string): boolean => /\.[cm]?ts$/.test(path);
export const toMarkedUrl = (path: string): string => pathToFileURL(path).href + MARK;
export const isMarked = (url: string): boolean => url.startsWith('file:') && url.endsWith(MARK);

/** `entry` is one of the package's `imports`. */
const findEntry = (entry: string): string =>
  pathToFileURL(createRequire(import.meta.url).resolve(entry)).href;

const { registerHooks } = Module as { registerHooks?: (hooks: Hooks) => { deregister(): void } };

let maps: MessageChannel | undefined;
const sourceMaps = new Map<string, SourceMap>();

/** Has marked URLs load through the hooks, at least until the function that it returns is called. */
export async function startTypeScript(): Promise<() => void> {
  const url = findEntry('#typescript-hooks');
  const isFirst = !maps;
  const { port2: port } = (maps ??= new MessageChannel());
  // Node has `registerHooks` from 22.15, and from 26 it warns against `register`.
  if (!registerHooks) {
    if (isFirst) register(url, { data: port, transferList: [port] });
    return () => undefined;
  }
  const hooks = (await import(url)) as Hooks;
  hooks.initialize(port);
  const registered = registerHooks(hooks);
  return () => registered.deregister();
}

/** The flags with which another Node process imports marked URLs as this one does. */
export function listTypeScriptFlags(): string[] {
  const script = `await (await import(${JSON.stringify(findEntry('#typescript'))})).startTypeScript()`;
  return ['--import', `data:text/javascript,${encodeURIComponent(script)}`];
}

/** Turns a position in the code that Node ran into the one in the user's file. They differ only in TypeScript. */
export function findOrigin(url: string, { line, column }: Position): Position {
  for (let received; (received = maps && receiveMessageOnPort(maps.port1));) {
    const message = received.message as MapMessage;
    sourceMaps.set(message.url, new SourceMap(JSON.parse(message.map) as SourceMapPayload));
  }
  const origin = sourceMaps.get(url)?.findOrigin(line, column) ?? {};
  const { lineNumber = line, columnNumber = column } = origin as {
    lineNumber?: number;
    columnNumber?: number;
  };
  return { line: lineNumber, column: columnNumber };
}
