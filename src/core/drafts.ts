// A draft is a file that is written ahead in a hidden folder, so that a full disk or a failed run spoils no earlier
// output. A manifest lists the drafts that a run has put in place.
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
import * as z from 'zod';
import { formatSealed, parseSealed } from './digest.ts';
import { onPath, readBytes, statEntry, writeText } from './files.ts';
import { unlessRefused } from './input-error.ts';
import { FORMAT_VERSION } from './version.ts';

/** The digests of what `sim` wrote in a folder, by file name. A file that is being replaced has several. */
export type Manifest = ReadonlyMap<string, readonly string[]>;

const manifestSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  files: z.record(z.string(), z.union([z.string(), z.array(z.string())])),
});

/**
 * Gives undefined for a manifest that is missing, damaged or edited. Version 0.2 did not seal its manifests, so an
 * unsealed one is believed only about the names that `isPlausible` accepts.
 */
export function readManifest(path: string, isPlausible: (name: string) => boolean): Manifest | undefined {
  if (!statEntry(path)?.isFile()) return undefined;
  const { content, isIntact, isSealed } = parseSealed(unlessRefused(() => readBytes(path).toString()) ?? '');
  const files = manifestSchema.safeParse(content).data?.files;
  if (!files || (isSealed && !isIntact)) return undefined;
  return new Map(
    Object.entries(files)
      .filter(([name]) => isSealed || isPlausible(name))
      .map(([name, digests]) => [name, [digests].flat()]),
  );
}

/** Lists the files of all these manifests. The text does not depend on the order in which the files were written. */
export function formatManifest(...manifests: readonly Manifest[]): string {
  const names = new Set(manifests.flatMap((manifest) => [...manifest.keys()]));
  const files = [...names].sort().map((name) => {
    const digests = new Set(manifests.flatMap((manifest) => manifest.get(name) ?? []));
    return [name, [...digests]] as const;
  });
  return formatSealed({ formatVersion: FORMAT_VERSION, files: Object.fromEntries(files) });
}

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
