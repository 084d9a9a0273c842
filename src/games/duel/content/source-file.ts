import stringWidth from 'string-width';
import type { Host } from '../../../core/game-input.ts';
import { InputError } from '../../../core/input-error.ts';
import { placeAt, withLineFeeds, type TextFile } from '../../../core/text-file.ts';
import { grouped } from '../../../core/wording.ts';
import { printable } from '../../../reports/printable.ts';

/** The most characters in a monster file or a magic file. */
const MAX_FILE_LENGTH = 1_000_000;
/** The most monsters or cards in one file. Each is a row of the balance report. */
export const MAX_ENTRIES = 1000;
/** The longest name of a monster, a card or a variable. */
const MAX_NAME_LENGTH = 100;
/** The longest string, description or image. A table pads every row to its longest text. */
const MAX_TEXT_LENGTH = 1000;
const MAX_WARNINGS = 20;
/** The largest team, since a set of slots must fit in the bits of one small integer. */
export const MAX_SLOTS = 30;

/** The greatest size of a literal or of an arithmetic result. */
export const MAX_NUMBER = 1e9;
export const MAX_NESTING = 32;
/** The most operators in one expression. This bounds the time of a step, and the depth of a long sum's tree. */
export const MAX_OPERATORS = 1000;
/** The steps that a game could take if every turn cast a card that used its whole budget. */
export const MAX_GAME_STEPS = 10_000_000;

/** How much of a long line an error shows on each side of the fault. */
const CONTEXT = 70;

const MAX_LENGTHS = { name: MAX_NAME_LENGTH, text: MAX_TEXT_LENGTH };

const toOneWidth = (text: string): string => printable(text).replaceAll('\t', ' ');

/** The line that holds an offset, and under it a caret. */
function quoteLine(text: string, at: number): string {
  const before = text.slice(0, at).split('\n').at(-1)!;
  const after = text.slice(at).split('\n', 1)[0]!;
  const head = toOneWidth(before.length > CONTEXT ? `...${before.slice(-CONTEXT)}` : before);
  const tail = toOneWidth(after.length > CONTEXT ? `${after.slice(0, CONTEXT)}...` : after);
  return `${(head + tail).trimEnd()}\n${' '.repeat(stringWidth(head))}^`;
}

/** A monster file or a magic file, which can point at its own faults. Each `at` is an offset into `text`. */
export class SourceFile {
  readonly name: string;
  readonly text: string;
  private warnings = 0;

  constructor(
    file: TextFile,
    private readonly host: Pick<Host, 'warn'>,
  ) {
    const { name, text } = withLineFeeds(file);
    if (text.length > MAX_FILE_LENGTH)
      throw new InputError(`longer than the limit of ${grouped(MAX_FILE_LENGTH)} characters`, { file: name });
    this.name = name;
    this.text = text.replace(/^\ufeff/, '').replaceAll('\u00a0', ' ');
  }

  lineAt(at: number): number {
    return placeAt(this, at).line!;
  }

  error(reason: string, at: number): InputError {
    return new InputError(`${reason}\n${quoteLine(this.text, at)}`, placeAt(this, at));
  }

  warn(reason: string, at: number): void {
    if (this.warnings < MAX_WARNINGS) this.host.warn(reason, placeAt(this, at));
    if (this.warnings === MAX_WARNINGS) this.host.warn('further warnings are left out', { file: this.name });
    this.warnings++;
  }

  /**
   * Returns a text in Unicode's composed form. Its length is checked first, since a long run of accents takes quadratic
   * time.
   */
  normalise(what: keyof typeof MAX_LENGTHS, text: string, at: number): string {
    const most = MAX_LENGTHS[what];
    if (text.length > most)
      throw this.error(`this ${what} is longer than the limit of ${grouped(most)} characters`, at);
    return text.normalize();
  }
}

/** Hands out names for rule keys. A name that is taken gets `_2`, `_3` and so on, so that no file is refused for it. */
export class UniqueNames {
  /** For each name that is taken, the last number tried after it. */
  private readonly taken = new Map<string, number>();

  take(wanted: string): string {
    let name = wanted;
    let number = this.taken.get(wanted) ?? 1;
    while (this.taken.has(name)) name = `${wanted}_${++number}`;
    this.taken.set(name, 1).set(wanted, number);
    return name;
  }
}

/** `Half-Orc Chief` as `half_orc_chief`. */
export const toKeyName = (name: string): string =>
  name
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join('_') ?? 'unnamed';
