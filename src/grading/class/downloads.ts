import { groupBy } from '../../core/lists.ts';
import { isArchive } from './file-names.ts';
import type { Item } from './items.ts';
import type { Account } from './submission.ts';

/** `Ana Pop_4711_assignsubmission_file`, then perhaps `_` and a file's name. The default group has no number. */
const MOODLE = /^(.*?)(?:_(\d+))?_+assignsubmission_([a-z\d]+)(?:_(.*))?$/s;
/** `popana_LATE_1234_98765_game.zip`. Anonymous grading puts `anon_` and a code for both the name and the id. */
const CANVAS =
  /^(?:(?<person>\P{Lu}*?)_)??(?<late>LATE_|late_)?(?<id>anon_[a-zA-Z\d]+|(?<=_)\d+)_(?:(?<attachment>\d+)_(?<file>.+)|(?:text|link)\.html)$/su;
/** What Canvas adds to a name that the student has uploaded before. No Java class has a dash of its own. */
const CANVAS_SUFFIX = /(?<=.)((-\d+)+(?=\.java$)|-\d\d?(?=(\.[^.]+)?$))/;

/** A file or a folder, and its place in the submission: a name, or '' for the whole. */
export interface Part {
  readonly item: Item;
  readonly place: string;
}

/** What a course system's download says of one of its items. */
export interface Upload extends Part {
  readonly account: Account;
  /** Typed into the course system's page, and so no file of the student's. */
  readonly isText: boolean;
  /** Higher for a later upload. */
  readonly order: number;
}

function moodleUpload(item: Item): Upload | undefined {
  const [, person, id = '', plugin, place = ''] = MOODLE.exec(item.name) ?? [];
  if (person === undefined) return undefined;
  const account = { system: 'moodle', id, person: person.normalize(), isLate: false } as const;
  return { item, place, account, isText: plugin === 'onlinetext', order: 0 };
}

function canvasUpload(item: Item): Upload | undefined {
  const groups = CANVAS.exec(item.name)?.groups as Partial<Record<string, string>> | undefined;
  if (!groups) return undefined;
  const { person = 'anonymous', late, id = '', attachment = 0, file = '' } = groups;
  const account = { system: 'canvas', id, person: person.normalize(), isLate: late !== undefined } as const;
  return { item, place: file, account, isText: file === '', order: Number(attachment) };
}

/** The items that a course system has named. */
export function uploadsAmong(items: readonly Item[]): Upload[] {
  const moodle = items.flatMap((item) => moodleUpload(item) ?? []);
  if (moodle.length > 0) return moodle;
  // Canvas's names hold only numbers, as `pop_321_2_game.zip` does by chance, so most of the class must agree.
  const canvas = items.flatMap((item) => canvasUpload(item) ?? []);
  const files = new Set(canvas.map(({ item }) => item));
  const others = items.filter((item) => !files.has(item) && (item.isFolder || isArchive(item.name)));
  return canvas.length >= others.length ? canvas : [];
}

/** Gives one student's files the names that they had before Canvas, and keeps the latest of each. */
export function withoutCanvasSuffixes(uploads: readonly Upload[]): { parts: Part[]; notes: string[] } {
  const parts: Part[] = [];
  const notes: string[] = [];
  for (const [plain, alike] of groupBy(uploads, ({ place }) => place.replace(CANVAS_SUFFIX, ''))) {
    alike.sort((a, b) => b.order - a.order);
    const places = new Set(alike.map(({ place }) => place));
    // `part-1.c` and `part-2.c`, with no `part.c`, are numbered by the student.
    if (places.size > 1 && !places.has(plain) && !plain.endsWith('.java')) {
      parts.push(...[...places].map((place) => alike.find((upload) => upload.place === place)!));
      continue;
    }
    const [{ item, place }] = alike;
    // An archive's name does not matter, and its author knows it by this one.
    parts.push({ item, place: isArchive(place) ? place : plain });
    if (alike.length > 1) notes.push(`Took ${place}, the latest of ${alike.length} uploads of ${plain}.`);
    else if (place !== plain && !isArchive(place)) notes.push(`Took ${place} as ${plain}.`);
  }
  return { parts, notes };
}
