import { DiskFault, InputError } from '../core/input-error.ts';

export const EXIT = { failed: 1, badInput: 2, fault: 3 } as const;

export function reportFailure(error: unknown): void {
  if (error instanceof InputError) {
    process.stderr.write(`${error.place ? '' : 'sim: '}${error.message}\n`);
    process.exitCode = EXIT.badInput;
  } else if (error instanceof DiskFault) {
    process.stderr.write(`${error.message}\n`);
    process.exitCode = EXIT.fault;
  } else {
    const detail = error instanceof Error ? (error.stack ?? error.message) : String(error);
    process.stderr.write(`sim: this is a fault in sim, not in your input.\n${detail}\n`);
    process.exitCode = EXIT.fault;
  }
}
