import { Console } from 'node:console';
import { findUserFrame } from './user-code.ts';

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
