import type { JSX } from 'preact';
import { counted } from '../../../core/wording.ts';
import { printable } from '../../../reports/printable.ts';
import type { RubricCase, SubmissionRecord } from '../../gradebook/gradebook.ts';

/** The anchor of a submission's card, by its index in the class. */
export const toCardId = (recordIndex: number): string => `s${recordIndex}`;

/** The anchor of a case's failures, by its index in the rubric. */
export const toCaseId = (at: number): string => `c${at}`;

export const nameCase = ({ name, isHidden }: RubricCase): string =>
  printable(name) + (isHidden ? ' (hidden)' : '');

/** Links to some submissions' cards. `findFailure` gives the anchor of a failure to show above a card. */
export const StudentLinks = ({
  records,
  recordIndexes,
  findFailure = toCardId,
}: {
  readonly records: readonly SubmissionRecord[];
  readonly recordIndexes: readonly number[];
  readonly findFailure?: (recordIndex: number) => string;
}): JSX.Element => (
  <ul class="names">
    {recordIndexes.map((recordIndex) => (
      <li>
        <a href={`#${findFailure(recordIndex)}`} data-card={toCardId(recordIndex)}>
          {printable(records[recordIndex]!.name)}
        </a>
      </li>
    ))}
  </ul>
);

const MOST_UNFOLDED = { lines: 12, characters: 800 };

/** A program's or a tool's text, which is folded away if it is long. */
export function Log({ label, text }: { readonly label: string; readonly text: string }): JSX.Element {
  const lines = text.trimEnd().split('\n').length;
  return (
    <details open={lines <= MOST_UNFOLDED.lines && text.length <= MOST_UNFOLDED.characters}>
      <summary>
        {printable(label)} {lines > 1 && <span class="muted">({counted(lines, 'line')})</span>}
      </summary>
      <pre>{printable(text)}</pre>
    </details>
  );
}
