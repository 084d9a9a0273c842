import { readTable, type CsvCell } from '../../core/csv.ts';
import { InputError, type Warn } from '../../core/input-error.ts';
import { groupBy } from '../../core/lists.ts';
import { inferDecimalMark, readNumber } from '../../core/numbers.ts';
import type { TextFile } from '../../core/text-file.ts';
import { counted, quote } from '../../core/wording.ts';
import { POINTS } from '../course/limits.ts';
import type { SuiteInput } from './inputs.ts';
import { CaseFinder } from './patterns.ts';

interface Weight {
  readonly cell: CsvCell;
  readonly cases: ReadonlySet<string>;
  /** The points of each case that the row names. */
  readonly points: number;
}

/** A row within a wider one can only be meant as an exception to it. Any other overlap could be meant either way. */
function refuseOverlap(row: Weight, wider: Weight, name: string): void {
  if (row.points === wider.points) return;
  const isSame = row.cases.size === wider.cases.size;
  const isWithin = [...row.cases].every((one) => wider.cases.has(one));
  if (isWithin && !isSame) return;
  const [first, second] = [row.cell, wider.cell].sort((a, b) => a.place.line! - b.place.line!);
  const advice = isWithin ? 'keep one of the two rows' : 'give the cases of both rows a row of their own';
  throw new InputError(
    `${quote(name)} already has points on line ${first!.place.line!}; ${advice}`,
    second!.place,
  );
}

/** Reads `case,points` rows, in which a case may be a pattern, and warns of the cases that have none. */
export function readWeights(file: TextFile, inputs: readonly SuiteInput[], warn?: Warn): Map<string, number> {
  const finder = new CaseFinder(inputs);
  const table = readTable(file, ['case', 'points'], { headerOptional: true });
  const mark = inferDecimalMark(table.map(({ points }) => points));
  const rows = table.map(({ case: cell, points }): Weight => ({
    cell,
    cases: new Set(finder.find(cell.text, cell.place)),
    points: readNumber(points, `the points of ${quote(cell.text)}`, POINTS, mark),
  }));

  const weights = new Map<string, Weight>();
  for (const row of rows.sort((a, b) => a.cases.size - b.cases.size)) {
    for (const [narrower, [name]] of groupBy(row.cases, (one) => weights.get(one)))
      if (narrower) refuseOverlap(narrower, row, name);
    for (const name of row.cases) if (!weights.has(name)) weights.set(name, row);
  }

  const omitted = inputs.filter(({ name }) => !weights.has(name));
  if (omitted[0]) {
    const others = omitted.length > 1 ? ` and ${counted(omitted.length - 1, 'other case')}` : '';
    warn?.(`${file.name} leaves out ${quote(omitted[0].name)}${others}; a case with no row is worth 1 point`);
  }
  return new Map([...weights].map(([name, { points }]) => [name, points]));
}
