import type { TextFile } from '../../core/text-file.ts';
import type { Item } from '../class/items.ts';
import { readSheet, type SheetHints } from '../gradebook/sheet.ts';
import { canvas } from './canvas.ts';
import type { CourseSystem, StudentSheet } from './course-system.ts';
import { moodle } from './moodle.ts';
import type { CourseSystemName } from './names.ts';
import { plain } from './plain.ts';

/** In the order in which they are tried. `plain` reads what the others do not know. */
const COURSE_SYSTEMS: readonly CourseSystem[] = [moodle, canvas, plain];

export const getCourseSystem = (name: CourseSystemName): CourseSystem =>
  COURSE_SYSTEMS.find((system) => system.name === name)!;

export const detectCourseSystem = (items: readonly Item[]): CourseSystem =>
  COURSE_SYSTEMS.find((system) => system.isDownload(items))!;

export function readStudentSheet(file: TextFile, hints?: SheetHints): StudentSheet {
  const sheet = readSheet(file, hints);
  return COURSE_SYSTEMS.map((system) => system.readSheet(sheet)).find((read) => read !== undefined)!;
}
