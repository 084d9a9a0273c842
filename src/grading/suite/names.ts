import { InputError } from '../../core/input-error.ts';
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
export function starIn(pattern: string, name: string): string | undefined {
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
