import { shellWord } from '../../core/shell-word.ts';
import type { Finding } from '../diagnosis/finding.ts';

/** The file that holds the input of a submission's finding, by its place among them. */
export const exampleFileOf = (at: number): string => `finding-${at + 1}.in`;

const NO_LINE = '(no such line)';

function linesOf({ expected, actual, note }: NonNullable<Finding['difference']>): string[] {
  if (actual === undefined && note !== undefined) return [`  ${expected ?? NO_LINE}   (${note})`];
  return [
    `  expected: ${expected ?? NO_LINE}`,
    `  yours:    ${actual ?? NO_LINE}${note === undefined ? '' : `   (${note})`}`,
  ];
}

/** A finding as a student reads it. `file` is where its input is saved, and `ruleArguments` go to `sim run`. */
export function formatFinding(
  { title, rule, difference, details = [], view = '', doubt }: Finding,
  file: string,
  ruleArguments: readonly string[],
): string {
  const command = [...['sim', 'run', file, ...ruleArguments].map(shellWord), view].join(' ').trimEnd();
  return [
    title,
    rule,
    `Run your program on ${file} (${command} shows the right game):`,
    ...(difference ? linesOf(difference) : []),
    ...details.map((line) => `  ${line}`),
    doubt,
  ]
    .filter((line) => line !== undefined)
    .join('\n');
}
