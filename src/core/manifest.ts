import * as z from 'zod';
import { formatSealed, parseSealed } from './digest.ts';
import { readBytes, statEntry } from './files.ts';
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
