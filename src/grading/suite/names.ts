import { basename, dirname, join } from 'node:path';
import { InputError } from '../../core/input-error.ts';
import { spread } from '../../core/lists.ts';
import { shellWord } from '../../core/shell-word.ts';
import { quote } from '../../core/wording.ts';

/** How a suite names its files. In each pattern, one `*` stands for the part that an input and its expected file share. */
export interface Naming {
  readonly inputNames?: string | undefined;
  readonly expectedNames?: string | undefined;
}

/** `T1.in` for `T1.IN`, and `T1.in.res` for `T1.IN.RES`. */
export const lowerExtension = (name: string): string =>
  name.replace(/(\.(in|txt|ya?ml|json))?\.\w+$/i, (extension) => extension.toLowerCase());

/** What the `*` of a pattern stands for in a file's name, or undefined if the name does not fit. */
export function matchStar(pattern: string, name: string): string | undefined {
  const [before = '', after] = pattern.split('*');
  if (after === undefined) return lowerExtension(name) === lowerExtension(pattern) ? '' : undefined;
  const end = Math.max(before.length, name.length - after.length);
  const fits = name.startsWith(before) && lowerExtension(name.slice(end)) === lowerExtension(after);
  return fits ? name.slice(before.length, end) : undefined;
}

export const withStar = (pattern: string, star: string): string => pattern.split('*').join(star);

export function checkNaming({ inputNames, expectedNames }: Naming): void {
  for (const [flag, pattern] of [
    ['--input-names', inputNames],
    ['--expected-names', expectedNames],
  ] as const) {
    if (pattern !== undefined && /\/|\*.*\*/.test(pattern))
      throw new InputError(
        `${flag} must be a file's name with at most one * and no /, not ${quote(pattern)}`,
      );
  }
  if (expectedNames !== undefined && expectedNames.includes('*') !== (inputNames ?? '*').includes('*'))
    throw new InputError(
      '--input-names and --expected-names must both hold a *, or both name one file a folder',
    );
}

/** Patterns are tried on this many inputs, spread over the suite. They are derived from a few of those. */
const MOST_TRIED = 50;
const MOST_EXAMPLES = 3;
const WORDS = /\d+|\p{L}+|./gsu;
const INPUT_WORD = /(?<![a-z])in(put)?(?![a-z])/i;
const EXPECTED_WORD = /(?<![a-z])(ref|res|exp|ans|ok)/i;

type Patterns = Record<keyof Naming, string>;

/** The patterns whose `*` stands for some whole words that two names share. */
function listPatterns(input: string, expected: string): Patterns[] {
  const cuts = [...Array.from(input.matchAll(WORDS), ({ index }) => index), input.length];
  return cuts.flatMap((start) =>
    cuts
      .filter(
        (end) => /[\p{L}\d]/u.test(input.slice(start, end)) && expected.includes(input.slice(start, end)),
      )
      .map((end) => ({
        inputNames: `${input.slice(0, start)}*${input.slice(end)}`,
        expectedNames: expected.replace(input.slice(start, end), '*'),
      })),
  );
}

const countTellingWords = ({ inputNames, expectedNames }: Patterns): number =>
  Number(INPUT_WORD.test(inputNames)) + Number(EXPECTED_WORD.test(expectedNames));

/** Paths under the two folders of a suite that did not pair. */
export interface Listing {
  readonly inputs: readonly string[];
  readonly expected: readonly string[];
  /** The inputs that have an expected file already. */
  readonly paired: ReadonlySet<string>;
  /** The input that stopped the pairing, if any was found. */
  readonly refused: string | undefined;
}

/** Advice on the flags that would pair the most inputs, if any would do better. */
export function suggestNaming({ inputs, expected, paired, refused }: Listing): string | undefined {
  const present = new Set(expected);
  const tried = spread(inputs, MOST_TRIED);
  const pairsUnder = ({ inputNames, expectedNames }: Patterns): string[] =>
    tried.flatMap((input) => {
      const star = matchStar(inputNames, basename(input));
      const path = star && join(dirname(input), withStar(expectedNames, star));
      return path && present.has(path) ? `${input} with ${path}` : [];
    });
  const trials = [...spread(inputs, MOST_EXAMPLES), ...spread([...paired], 1)].flatMap((example) =>
    expected
      .filter((path) => dirname(path) === dirname(example) && path !== example)
      .flatMap((path) => listPatterns(basename(example), basename(path)))
      .map((patterns) => ({
        ...patterns,
        count: pairsUnder(patterns).length,
        words: countTellingWords(patterns),
      })),
  );
  const [best] = trials.sort(
    (a, b) => b.count - a.count || b.words - a.words || b.inputNames.length - a.inputNames.length,
  );
  // Any two names that share a word have a pattern of their own.
  if (!best || best.count < Math.min(2, tried.length)) return undefined;
  const gain = best.count - tried.filter((input) => paired.has(input)).length;
  const leavesOut = refused !== undefined && matchStar(best.inputNames, basename(refused)) === undefined;
  if (gain < (leavesOut ? 0 : 1)) return undefined;
  const flags = `--input-names ${shellWord(best.inputNames)} --expected-names ${shellWord(best.expectedNames)}`;
  return `to pair ${pairsUnder(best)[0]!} and the like, pass ${flags}`;
}
