import { InputError } from '../../../core/input-error.ts';
import { grouped } from '../../../core/wording.ts';
import { LIMITS } from '../limits.ts';

const LINES_PER_CHUNK = 512;

export function refuseHugeReport(characters: number): void {
  if (characters <= LIMITS.reportCharacters) return;
  throw new InputError(`the report would pass the limit of ${grouped(LIMITS.reportCharacters)} characters`);
}

/** Collects lines. Joining them in chunks keeps the memory near the size of the text. */
export class ReportText {
  private text = '';
  private lines: string[] = [];

  readonly add = (line: string): void => {
    if (this.lines.push(line) === LINES_PER_CHUNK) this.flush();
  };

  toString(): string {
    this.flush();
    return this.text;
  }

  private flush(): void {
    this.lines.push('');
    this.text += this.lines.join('\n');
    this.lines = [];
    refuseHugeReport(this.text.length);
  }
}
