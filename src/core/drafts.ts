// Files that are written ahead in a hidden folder, so that a full disk or a failed run spoils no earlier output.
import { createHash } from 'node:crypto';
import {
  appendFileSync,
  closeSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  mkdtempSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { join } from 'node:path';
import { onPath, readBytes, writeText } from './files.ts';

const PREFIX = '.sim-drafts-';
/** `mkdtemp` adds six characters. */
const DRAFT_FOLDER = /^\.sim-drafts-\w{6}$/;

/** A large file may come in pieces. */
export type Content = string | Uint8Array | Generator<Uint8Array>;

export interface Draft {
  /** Where it belongs in the --out folder. */
  readonly name: string;
  /** Where it lies until then. */
  readonly path: string;
  readonly digest: string;
}

function withDescriptor(path: string, flags: string, use: (descriptor: number) => void): void {
  const descriptor = openSync(path, flags);
  try {
    use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export class DraftFolder {
  private readonly path: string;
  private count = 0;

  /** Removes the drafts of a run that was killed, so the caller must hold the lock of `out`. */
  constructor(private readonly out: string) {
    this.path = onPath('write', out, () => {
      for (const name of readdirSync(out))
        if (DRAFT_FOLDER.test(name)) rmSync(join(out, name), { recursive: true });
      return mkdtempSync(join(out, PREFIX));
    });
  }

  write(name: string, content: Content): Draft {
    const path = join(this.path, String(this.count++));
    const pieces = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
    const digest = createHash('sha256');
    onPath('write', join(this.out, name), () =>
      withDescriptor(path, 'wx', (descriptor) => {
        for (const piece of pieces) {
          appendFileSync(descriptor, piece);
          digest.update(piece);
        }
      }),
    );
    return { name, path, digest: digest.digest('hex') };
  }

  /** Gives a draft the mode of the file that it replaces, and flushes it so that a power cut cannot lose both. */
  prepareToReplace({ name, path }: Draft, mode: number): void {
    onPath('write', join(this.out, name), () =>
      withDescriptor(path, 'r+', (descriptor) => {
        if (fstatSync(descriptor).mode !== mode) fchmodSync(descriptor, mode);
        fsyncSync(descriptor);
      }),
    );
  }

  putInPlace({ name, path }: Draft): void {
    const target = join(this.out, name);
    onPath('write', target, () => {
      try {
        renameSync(path, target);
      } catch (error) {
        // A container may have mounted a subfolder from another disk.
        if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
        writeText(target, readBytes(path));
      }
    });
  }

  remove(): void {
    rmSync(this.path, { recursive: true, force: true });
  }
}
