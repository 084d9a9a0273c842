/** An archive that cannot be unpacked. The message follows its name: `game.zip` `needs a password`. */
export class BadArchive extends Error {
  override readonly name = 'BadArchive';

  constructor(
    message: string,
    /** What its author can do about it. */
    readonly advice = 'Pack the sources again as an ordinary zip.',
  ) {
    super(message);
  }
}

export interface ArchiveEntry {
  /** With `/`, and never outside the archive's folder. */
  readonly path: string;
  /** Pipes and devices count as links: none of them has content of its own. */
  readonly kind: 'file' | 'folder' | 'link';
  readonly size: number;
  readonly isExecutable: boolean;
  readonly modified: Date | undefined;
}

export type Sink = (chunk: Uint8Array) => void;

/** Goes through the entries in order, and gives the content of each to the sink that `visit` returns, if any. */
export type Archive = (visit: (entry: ArchiveEntry) => Sink | undefined) => Promise<void>;

/** Drops a root, a drive and every `..`, as unzip does: students do pack `../src`, and mean `src`. */
export const confined = (path: string): string =>
  path
    .replace(/^[a-z]:(?=[\\/])/i, '')
    .replaceAll('\0', '_')
    .split(/[\\/]/)
    .filter((name) => !['', '.', '..'].includes(name))
    .join('/');

export const damaged = (): BadArchive => new BadArchive('is damaged or cut short');

/** Only a fault of the machine names a system call. */
export const isSystemError = (error: unknown): error is NodeJS.ErrnoException =>
  (error as NodeJS.ErrnoException).syscall !== undefined;

/** Whatever a library throws is the archive's fault, unless it is the machine's. */
export async function blamingArchive<Result>(read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof BadArchive || isSystemError(error) ? error : damaged();
  }
}
