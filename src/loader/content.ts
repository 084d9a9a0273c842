// A game module's `content`: its sheets, the rules that their numbers add, and the rows that its functions are given.
import { isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import { besideFile, readText } from '../core/files.ts';
import { InputError } from '../core/input-error.ts';
import type { Rule, RuleValues } from '../core/rule-table.ts';
import type { TextFile } from '../core/text-file.ts';
import { quote } from '../core/wording.ts';
import type { Content, Row } from '../turns/contract.ts';
import { readSheetSources, type ColumnType, type SheetSource } from './game-module.ts';
import { readSheet, type NumberCell, type ContentSheet } from './sheet.ts';

export type Sheets = Readonly<Record<string, ContentSheet>>;

/** A sheet's file as it was when the module was loaded. */
export interface SheetFile {
  /** Its key in `content`. */
  readonly key: string;
  readonly file: TextFile;
  readonly columns: Readonly<Record<string, ColumnType>> | undefined;
}

/** What errors call a module that a library call passed as an object. */
export const OBJECT_MODULE = '<game>';

function locateSheet(source: SheetSource['file'], moduleFile: string): string {
  if (typeof source !== 'string') return fileURLToPath(source.href);
  if (moduleFile !== OBJECT_MODULE || isAbsolute(source)) return besideFile(moduleFile, source);
  throw new InputError(
    `a game that is passed as an object has no folder in which to find ${quote(source)}; ` +
      `name the sheet as new URL(${JSON.stringify(source)}, import.meta.url), or by an absolute path`,
    { file: moduleFile },
  );
}

export const readSheetFiles = (module: unknown, moduleFile: string): SheetFile[] =>
  readSheetSources(module, { file: moduleFile }).map(([key, { file, columns }]) => ({
    key,
    file: readText(locateSheet(file, moduleFile)),
    columns,
  }));

export const readSheets = (files: readonly SheetFile[]): Sheets =>
  Object.fromEntries(files.map(({ key, file, columns }) => [key, readSheet(file, columns)]));

/** The module's own rules, and then those of its sheets. Keys are typed in any letter case, so no two may differ only in that. */
export function addSheetRules(own: Readonly<Record<string, Rule>>, sheets: Sheets): Record<string, Rule> {
  const cells = Object.values(sheets)
    .flatMap(({ rows }) => rows.flatMap((row) => Object.values(row)))
    .filter((cell): cell is NumberCell => typeof cell === 'object');
  const origins = new Map(Object.keys(own).map((key) => [key.toLowerCase(), "the module's `rules`"]));
  for (const { key, place } of cells) {
    const origin = origins.get(key);
    if (origin) throw new InputError(`the rule ${quote(key)} is already given by ${origin}`, place);
    origins.set(key, `${place.file}, on line ${place.line!}`);
  }
  return { ...own, ...Object.fromEntries(cells.map(({ key, rule }) => [key, rule])) };
}

function buildRow(cells: ContentSheet['rows'][number], rules: RuleValues, prototype: object): Row {
  const fields = Object.entries(cells).map(([column, cell]): [string, unknown] => [
    column,
    typeof cell === 'object' ? rules[cell.key] : cell,
  ]);
  return Object.freeze(Object.setPrototypeOf(Object.fromEntries(fields), prototype) as Row);
}

/** The rows under some rules. They are frozen, since all the games of a variant share them. */
export const buildContent = (
  sheets: Sheets,
  rules: RuleValues,
  rowPrototype: object = Object.prototype,
): Content =>
  Object.freeze(
    Object.fromEntries(
      Object.entries(sheets).map(([key, { rows }]) => [
        key,
        Object.freeze(rows.map((cells) => buildRow(cells, rules, rowPrototype))),
      ]),
    ),
  );
