import { counted } from '../../core/wording.ts';
import { printable } from '../../reports/printable.ts';

/** What a run would grade. */
export interface ClassPreview {
  readonly cases: number;
  readonly submissions: readonly {
    readonly name: string;
    /** Who that is on the roster. */
    readonly student: string | undefined;
    readonly found: readonly string[];
  }[];
}

/** What was found of one submission, for the terminal. */
export const formatFound = (heading: string, found: readonly string[]): string =>
  printable([heading, ...found.map((sentence) => `  ${sentence}`), ''].join('\n'));

export function formatPreview({ cases, submissions }: ClassPreview): string {
  const entries = submissions.map(({ name, student = name, found }) =>
    formatFound(student === name ? name : `${name} (on the roster: ${student})`, found),
  );
  const size = `${counted(submissions.length, 'submission')} on ${counted(cases, 'case')}`;
  return `${entries.join('')}\nA run would grade ${size}. Nothing was built, run or written.\n`;
}
