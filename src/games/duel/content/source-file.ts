import stringWidth from 'string-width';
import type { Host } from '../../../core/game-input.ts';
import { InputError } from '../../../core/input-error.ts';
import { placeAt, withLineFeeds, type TextFile } from '../../../core/text-file.ts';
import { grouped } from '../../../core/wording.ts';
import { printable } from '../../../reports/printable.ts';
import { MAX_FILE_LENGTH, MAX_NAME_LENGTH, MAX_TEXT_LENGTH, MAX_WARNINGS } from './limits.ts';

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

  /** Gives a text with its accents in one form. The length comes first: a long run of accents takes quadratic time. */
  normalise(what: keyof typeof MAX_LENGTHS, text: string, at: number): string {
    const most = MAX_LENGTHS[what];
    if (text.length > most)
      throw this.error(`this ${what} is longer than the limit of ${grouped(most)} characters`, at);
    return text.normalize();
  }
}
