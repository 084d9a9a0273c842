import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { groupBy } from '../../core/lists.ts';
import type { Part, Work } from '../course-systems/course-system.ts';
import type { PartialCourse } from '../course/course.ts';
import { statsAt } from '../programs/scratch.ts';
import { movedTo, Tree } from '../programs/tree.ts';
import {
  BadArchive,
  confined,
  sumWithinLimits,
  type Archive,
  type ArchiveEntry,
  type Size,
} from './archives/archive.ts';
import { extract, listContents, openArchive, readSignature, type Contents } from './archives/formats.ts';
import { zipArchive } from './archives/zip.ts';
import { toStringPath } from './items.ts';
import { ARCHIVE_ENDING, freeName, isArchive, isSource, listSome } from './names.ts';
import type { Obstacle, Opened } from './submission.ts';

const MAX_NESTING = 3;
const MAX_ARCHIVES = 20;
const ONE_ZIP = 'Pack the sources in one zip.';
/** The files that count as the work when outputs are handed in, in place of programs. */
const OUTPUT = /\.(out|res|ref|ans)$/i;

interface Candidate extends Contents {
  /** Its path in the submission. */
  readonly file: string;
  readonly archive: Archive;
  readonly sources: number;
  /** Whether it holds sources, or an archive that may. */
  readonly mayHoldWork: boolean;
}

/** The archives of a submission, those nearest the top first. An only file may be one that has lost its extension. */
async function listArchives({ files }: Tree): Promise<string[]> {
  const [only, second] = files;
  // Only the start counts here: a file that merely ends as a zip is a program, such as a Python zipapp.
  if (only && !second && extname(only.path) === '' && (await readSignature(only.origin))) return [only.path];
  const countLevels = (path: string): number => path.split('/').length;
  return files
    .map(({ path }) => path)
    .filter(isArchive)
    .sort((a, b) => countLevels(a) - countLevels(b));
}

function describeLinks(entries: readonly ArchiveEntry[]): string[] {
  const links = entries.filter(({ kind }) => kind === 'link').map(({ path }) => path);
  return links.length === 0 ? [] : [`Links are not unpacked: ${listSome(links)}.`];
}

const toObstacle = (what: string, { message, advice }: BadArchive): Obstacle => ({
  reason: `${what} ${message}. ${advice}`,
  log: '',
});

/** Moves all that one folder holds into another, whose own files stay as they are. */
function merge(from: string, to: string): void {
  for (const name of readdirSync(from)) {
    const [source, target] = [join(from, name), join(to, name)];
    const present = statsAt(target);
    if (!present) renameSync(source, target);
    else if (present.isDirectory() && statsAt(source)!.isDirectory()) merge(source, target);
  }
}

/** Moves what an archive held into a folder named after it, and returns that folder's name. */
function moveBeside(from: string, archive: string): string {
  const stem = basename(archive).replace(ARCHIVE_ENDING, '').replace(/^\.+/, '') || 'archive';
  const name = freeName(stem, (other) => statsAt(join(dirname(archive), other)) !== undefined);
  const [inner, second] = readdirSync(from, { withFileTypes: true });
  const isWrapped = inner?.isDirectory() && !second && inner.name === stem;
  renameSync(isWrapped ? join(from, stem) : from, join(dirname(archive), name));
  return name;
}

/** Opens those archives in a copy of a submission that may hold the work. */
class Unpacker {
  readonly notes: string[] = [];
  private readonly seen = new Set<string>();
  private readonly unopened: string[] = [];
  private readonly failures: { file: string; error: BadArchive }[] = [];
  private surveyed = 0;

  constructor(
    private readonly folder: string,
    /** Where an archive is unpacked first, so that a damaged one leaves nothing in the submission. */
    private readonly scratch: string,
    private readonly course: PartialCourse,
    /** The size of all that is unpacked so far, since the limits hold for the whole submission. */
    private size: Size,
  ) {}

  /** An archive that cannot be opened is an obstacle only if no sources are found without it. */
  async unpackAll(): Promise<Obstacle | undefined> {
    for (let nesting = 1; ; nesting++) {
      const tree = await Tree.read(this.folder, this.course.out);
      const sources = this.countSources(tree.files);
      const files = (await listArchives(tree)).filter((file) => !this.seen.has(file));
      for (const file of files) this.seen.add(file);
      const chosen = await this.choose(files, sources, nesting);
      if (chosen.length === 0) return this.finish(sources);
      for (const one of chosen)
        await this.attempt(one.file, () => this.unpack(one, sources === 0 && chosen.length === 1));
    }
  }

  private countSources(files: readonly { path: string }[]): number {
    const { language, run } = this.course;
    return files.filter(({ path }) => ((language ?? run) ? isSource(path, language) : OUTPUT.test(path)))
      .length;
  }

  private async attempt(file: string, work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof BadArchive)) throw error;
      this.failures.push({ file, error });
    }
  }

  private async choose(files: readonly string[], sources: number, nesting: number): Promise<Candidate[]> {
    // Only --language tells copies apart. A teacher's own build might compile them all as one.
    if (sources > 0 && !this.course.language) {
      for (const file of files) this.unopened.push(file);
      return [];
    }
    const candidates: Candidate[] = [];
    for (const file of files)
      await this.attempt(file, async () => candidates.push(await this.look(file, nesting)));
    // With fewer sources than lie outside it, an archive is an old copy, a part of one, or the course's tests.
    const likely = candidates.filter((one) => one.mayHoldWork && one.sources >= sources);
    // Sources may be in a language that `isSource` does not know.
    const chosen = likely.length === 0 && sources === 0 ? candidates : likely;
    this.unopened.push(...candidates.filter((one) => !chosen.includes(one)).map(({ file }) => file));
    return chosen;
  }

  private async look(file: string, nesting: number): Promise<Candidate> {
    if (nesting > MAX_NESTING) throw new BadArchive(`lies inside ${MAX_NESTING} other archives`, ONE_ZIP);
    if (++this.surveyed > MAX_ARCHIVES)
      throw new BadArchive(`is past the limit of ${MAX_ARCHIVES} archives`, ONE_ZIP);
    const archive = await openArchive(join(this.folder, file));
    const { entries, size } = await listContents(archive);
    const files = entries.filter(({ kind }) => kind === 'file');
    const sources = this.countSources(files);
    const mayHoldWork = sources > 0 || files.some(({ path }) => isArchive(path));
    return { file, archive, entries, size, sources, mayHoldWork };
  }

  private async unpack(
    { file, archive, entries, size, mayHoldWork }: Candidate,
    isTheWork: boolean,
  ): Promise<void> {
    this.size = sumWithinLimits(this.size, size);
    const unpacked = mkdtempSync(join(this.scratch, 'archive-'));
    await extract(archive, unpacked);
    const path = join(this.folder, file);
    // The archive is removed, or its folder would not look like a mere wrapper. One without sources stays, as data.
    if (mayHoldWork || readdirSync(dirname(path)).length === 1) {
      rmSync(path);
      this.seen.delete(file);
    }
    if (isTheWork) merge(unpacked, dirname(path));
    const into = isTheWork ? '' : ` into ${listSome([join(dirname(file), moveBeside(unpacked, path))])}`;
    this.notes.push(`Unpacked ${listSome([file])}${into}.`, ...describeLinks(entries));
  }

  private finish(sources: number): Obstacle | undefined {
    const [failure] = this.failures;
    if (failure && sources === 0) return toObstacle(listSome([failure.file]), failure.error);
    for (const [message, alike] of groupBy(this.failures, ({ error }) => error.message)) {
      const files = listSome(alike.map(({ file }) => file));
      this.notes.push(`Did not unpack ${files}: ${alike.length > 1 ? 'each' : 'it'} ${message}.`);
    }
    if (this.unopened.length > 0)
      this.notes.push(`Did not unpack ${listSome(this.unopened)}: only the files outside are graded.`);
    return undefined;
  }
}

/** The teacher's folder that is the whole of a submission, if there is one. */
export const findWholeFolder = ({ parts: [part, second] }: Work): Buffer | undefined =>
  part?.place === '' && !second && part.item.isFolder && 'path' in part.item ? part.item.path : undefined;

/** Where a path of a part goes in the submission. */
const placeInSubmission = ({ item, place }: Part, path: string): string =>
  item.isFolder ? join(confined(place), path) : confined(place) || 'upload';

const gatherFromZip = (parts: readonly Part[]): Archive =>
  zipArchive(
    parts.flatMap((part) =>
      'entries' in part.item
        ? part.item.entries.map((entry) => ({ ...entry, path: placeInSubmission(part, entry.path) }))
        : [],
    ),
  );

/** The parts that lie on the disk, with every name in UTF-8 so that a string can name each file of the copy. */
async function gatherFromDisk(
  parts: readonly Part[],
  { out }: PartialCourse,
  scratch: string,
): Promise<Tree> {
  const entries = [];
  for (const part of parts) {
    const { item } = part;
    if (!('path' in item)) continue;
    const tree = await Tree.read(toStringPath(item.path, scratch), out);
    entries.push(tree.entries.map((entry) => movedTo(entry, placeInSubmission(part, entry.path))));
  }
  return new Tree(entries.flat());
}

async function takeFromZip(archive: Archive, folder: string): Promise<Contents | Obstacle> {
  let contents: Contents | undefined;
  try {
    contents = await listContents(archive);
    await extract(archive, folder);
    return contents;
  } catch (error) {
    if (!(error instanceof BadArchive)) throw error;
    // Too large a size is the student's fault, but damage to the teacher's download is not.
    if (!contents) return toObstacle('The submission', error);
    throw new Error(`the class's zip ${error.message}; download it again`, { cause: error });
  }
}

export async function openWork(
  student: Work,
  course: PartialCourse,
  scratch: string,
): Promise<Opened | Obstacle> {
  const { parts, notes } = student;
  if (parts.length === 0)
    return { reason: 'Only text or a link was handed in. Upload the sources as files.', log: '' };
  const own = findWholeFolder(student);
  // In folders that are named one by one, the teacher's command may be what unpacks.
  if (own && course.class === undefined && !course.language)
    return { folder: toStringPath(own, scratch), notes };
  const tree = await gatherFromDisk(parts, course, scratch);
  if (own && (await listArchives(tree)).length === 0) return { folder: toStringPath(own, scratch), notes };

  const folder = join(scratch, 'submission');
  mkdirSync(folder);
  const zipped = await takeFromZip(gatherFromZip(parts), folder);
  if ('reason' in zipped) return zipped;
  await tree.copyTo(folder);
  const unpacker = new Unpacker(folder, scratch, course, zipped.size);
  const obstacle = await unpacker.unpackAll();
  return obstacle ?? { folder, notes: [...notes, ...describeLinks(zipped.entries), ...unpacker.notes] };
}
