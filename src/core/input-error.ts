/** Where a fault lies: a file or a flag, with the line and column (from 1) where they are known. */
export interface Place {
  readonly file: string;
  readonly line?: number;
  readonly column?: number;
}

export function located(message: string, place: Place | undefined): string {
  if (!place) return message;
  return `${[place.file, place.line, place.column].filter((part) => part !== undefined).join(':')}: ${message}`;
}

/** A fault in what the user gave, as opposed to a fault in `sim`. Its message is all that they need. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    readonly reason: string,
    readonly place?: Place,
  ) {
    super(located(reason, place));
  }
}

/** A full, read-only or failing disk: a fault of the machine, whose message is all that the user needs. */
export class DiskFault extends Error {
  override readonly name = 'DiskFault';
}

/** For work that may run into a limit of a game, or an input that is not the game's, and just has no result then. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** For work on one file among many: a fault that has no place of its own gets the file's. */
export function inFile<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError && !error.place ? new InputError(error.reason, { file }) : error;
  }
}

export type Warn = (message: string) => void;

/** Passes each message on the first time that it comes. */
export function onceEach(onWarning?: Warn): Warn {
  const warned = new Set<string>();
  return (message) => {
    if (!warned.has(message)) onWarning?.(message);
    warned.add(message);
  };
}
