import { extname } from 'node:path';
import { readTable, type Cell } from '../../core/csv.ts';
import { InputError, type Warn } from '../../core/input-error.ts';
import { inferDecimalMark, readNumber } from '../../core/numbers.ts';
import type { TextFile } from '../../core/text-file.ts';
import { counted, quote, unknown } from '../../core/wording.ts';
import { POINTS } from '../course/limits.ts';
import type { SuiteInput } from './inputs.ts';

/** Finds a case by its name or its file's, and in any letter case where that leaves no doubt. */
function caseFinder(inputs: readonly SuiteInput[]): (cell: Cell) => string {
  const names = new Set(inputs.map(({ name }) => name));
  const spellings = new Map<string, string | undefined>();
  for (const { name, path } of inputs) {
    for (const spelling of new Set([name, name + extname(path)].map((text) => text.toLowerCase())))
      spellings.set(spelling, spellings.has(spelling) ? undefined : name);
  }
  return ({ text, place }) => {
    const name = names.has(text) ? text : spellings.get(text.toLowerCase());
    if (name !== undefined) return name;
    throw new InputError(unknown('case', text, [...names], 'no input has that name'), place);
  };
}

/** Reads `case,points` rows, and warns of the cases that have none. */
export function readWeights(file: TextFile, inputs: readonly SuiteInput[], warn?: Warn): Map<string, number> {
  const caseIn = caseFinder(inputs);
  const lines = new Map<string, number | undefined>();
  const rows = readTable(file, ['case', 'points'], { headerOptional: true });
  const mark = inferDecimalMark(rows.map(({ points }) => points));
  const weights = rows.map((row) => {
    const name = caseIn(row.case);
    const earlier = lines.get(name);
    if (earlier !== undefined)
      throw new InputError(`${quote(name)} already has points on line ${earlier}`, row.case.place);
    lines.set(name, row.case.place.line);
    return [name, readNumber(row.points, `the points of ${quote(name)}`, POINTS, mark)] as const;
  });
  const omitted = inputs.filter(({ name }) => !lines.has(name));
  if (omitted[0]) {
    const others = omitted.length > 1 ? ` and ${counted(omitted.length - 1, 'other case')}` : '';
    warn?.(`${file.name} leaves out ${quote(omitted[0].name)}${others}; a case with no row is worth 1 point`);
  }
  return new Map(weights);
}
