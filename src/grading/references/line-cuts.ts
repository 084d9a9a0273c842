import { distinct } from '../../core/lists.ts';
import type { Cut } from '../../core/shrinker.ts';
import { counted } from '../../core/wording.ts';
import { listBlockCuts } from './block-cuts.ts';
import type { Cuttable } from './cuttable.ts';

/** How many counts are tried for one cut. Each try costs a run of the validator. */
const MOST_COUNTS_TRIED = 4;
const WHOLE_NUMBER = /(?<!\S)\d{1,15}(?!\S)/g;

interface LineScript {
  /** Each with its line end. */
  readonly lines: readonly string[];
  /** What the last cut took, and where, unless that cut has set the counts right itself. */
  readonly gap?: { readonly start: number; readonly lines: readonly string[] };
}

const countWords = (line: string): number => line.trim().split(/\s+/).length;

/** The script with one number above the gap lowered by the lines that have gone, for each that may count them. */
function lowerCounts({ lines, gap }: LineScript): LineScript[] {
  if (!gap) return [];
  const above = lines.slice(0, gap.start);
  const headings = distinct([
    above.findLastIndex((line) => /^\s*\d+\s*$/.test(line)),
    0,
    above.findLastIndex((line) => countWords(line) !== countWords(gap.lines[0]!)),
  ]);
  const gone = gap.lines.length;
  return headings
    .flatMap((at) => Array.from(above[at]?.matchAll(WHOLE_NUMBER) ?? [], (match) => ({ at, match })))
    .filter(({ match }) => Number(match[0]) >= gone)
    .slice(0, MOST_COUNTS_TRIED)
    .map(({ at, match: { 0: count, index, input } }) => ({
      lines: lines.with(
        at,
        input.slice(0, index) + String(Number(count) - gone) + input.slice(index + count.length),
      ),
    }));
}

const cutLines: Cut<LineScript> = {
  count: ({ lines }) => lines.length,
  without: ({ lines }, start, end) =>
    end - start === lines.length
      ? undefined
      : { lines: lines.toSpliced(start, end - start), gap: { start, lines: lines.slice(start, end) } },
};

/** Cuts a text by leaving out lines. Only a validator can tell which of the results are valid. */
export function cutByLines(text: string): Cuttable<LineScript> {
  const script = { lines: text.split(/(?<=\n)/) };
  return {
    script,
    cuts: [...listBlockCuts(script), cutLines],
    repair: (cut) => [cut, ...lowerCounts(cut)],
    print: ({ lines }) => lines.join(''),
    describe: ({ lines }) => counted(lines.length, 'line'),
    mustKeepValues: () => false,
  };
}
