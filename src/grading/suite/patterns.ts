import { extname } from 'node:path';
import picomatch from 'picomatch';
import { InputError, type Place } from '../../core/input-error.ts';
import { distinct, groupBy } from '../../core/lists.ts';
import { quote, unknown } from '../../core/wording.ts';
import type { SuiteInput } from './inputs.ts';

/** macOS may store an accent apart from its letter, where a keyboard types the two as one. */
const fold = (text: string): string => text.normalize().toLowerCase();

/** picomatch gives these the meaning that they have in a regular expression, but `test (1)` is a common name. */
const LITERAL = /[()|+"]/g;

/** picomatch's `*` stops at a `/`. Here a pattern may start at any folder, and a folder stands for all the cases in it. */
function compilePattern(pattern: string): (name: string) => boolean {
  const glob = pattern.replace(/\/$/, '').replace(LITERAL, '\\$&');
  // Without `posix`, `[!1]` would match `!` and `1`.
  return picomatch([`**/${glob}`, `**/${glob}/**`], { posix: true });
}

/** Finds the cases that a teacher means by a name or a pattern. */
export class CaseFinder {
  private readonly names: ReadonlySet<string>;
  /** Each case, by its name and by its file's. */
  private readonly spellings: ReadonlyMap<string, readonly { readonly name: string }[]>;

  constructor(private readonly inputs: readonly SuiteInput[]) {
    this.names = new Set(inputs.map(({ name }) => name));
    this.spellings = groupBy(
      inputs.flatMap(({ name, path }) =>
        distinct([name, name + extname(path)]).map((text) => ({ name, spelling: fold(text) })),
      ),
      ({ spelling }) => spelling,
    );
  }

  /** Gives the names of one case or more, or else refuses the text. A case's own name is never taken for a pattern. */
  find(text: string, place?: Place): string[] {
    if (this.names.has(text)) return [text];
    const named = this.spellings.get(fold(text));
    if (named?.length === 1) return [named[0]!.name];
    const matched = named ? [] : this.match(fold(text));
    if (matched.length > 0) return matched;
    const names = [...this.names];
    throw new InputError(
      /[*?]/.test(text)
        ? `${quote(text)} matches no case; the cases have names such as ${quote(names.at(-1)!)}`
        : unknown('case', text, names, 'no input has that name'),
      place,
    );
  }

  /** An extension counts only where the pattern spells it out, or `*in*` would match every `.in` file. */
  private match(pattern: string): string[] {
    const isMatch = compilePattern(pattern);
    const fits = ({ name, path }: SuiteInput): boolean =>
      isMatch(fold(name)) || (pattern.endsWith(fold(extname(path))) && isMatch(fold(name + extname(path))));
    return this.inputs.filter(fits).map(({ name }) => name);
  }
}
