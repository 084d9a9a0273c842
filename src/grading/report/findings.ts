import { given } from '../../core/lists.ts';
import { counted } from '../../core/wording.ts';
import type { Finding } from '../diagnosis/finding.ts';
import { runCommand } from './account.ts';
import { exampleFileOf } from './examples.ts';

/** What follows the name of a case that these findings bear on, by their places. */
export const referenceTo = (places: readonly number[]): string =>
  places.length === 0 ? '' : ` [${places.map((at) => at + 1).join(' ')}]`;

const MOST_IN_FULL = 3;
const MOST_NAMED = 2;
const NO_LINE = '(no such line)';

function linesOf({ expected, actual, note }: NonNullable<Finding['difference']>): string[] {
  if (actual === undefined && note !== undefined) return [`  ${expected ?? NO_LINE}   (${note})`];
  return [
    `  expected: ${expected ?? NO_LINE}`,
    `  yours:    ${actual ?? NO_LINE}${note === undefined ? '' : `   (${note})`}`,
  ];
}

/** Without its arithmetic, for a finding that has to make room. */
function formatBriefly({ title, rule, difference, details = [] }: Finding, file: string): string {
  const shown = difference
    ? linesOf(difference)
        .map((line) => line.trim().replace(/ {2,}/g, ' '))
        .join('; ')
    : details[0];
  return given(title, rule, shown === undefined ? file : `${file}: ${shown}`).join('\n  ');
}

/** The findings of a feedback file, which must stay short: only the first few that cost a case are told in full. */
export function formatFindings(findings: readonly Finding[], ruleArguments: readonly string[]): string[] {
  const told = findings.map((finding, at) => {
    const { cases } = finding;
    const file = exampleFileOf(at);
    const text =
      at < MOST_IN_FULL && (at === 0 || cases.length > 0)
        ? formatFinding(finding, file, ruleArguments)
        : formatBriefly(finding, file);
    const heading = `== ${at + 1}. ${text.trimEnd()}`;
    if (cases.length === 0) return heading;
    const which = cases.length > MOST_NAMED ? `, marked${referenceTo([at])} below.` : `: ${cases.join(', ')}`;
    return `${heading}\nIt bears on ${counted(cases.length, 'failed case')}${which}`;
  });
  const costly = findings.filter(({ cases }) => cases.length > 0).length;
  const spare = told.slice(costly);
  if (spare.length === 0) return told;
  const lead = `No failed case was traced to ${spare.length === 1 ? 'this mistake' : 'these mistakes'}:`;
  return [...told.slice(0, costly), [lead, ...spare].join('\n')];
}

/** A finding as a student reads it. `file` is where its input is saved, and `ruleArguments` go to `sim run`. */
export function formatFinding(
  { title, rule, difference, details = [], view = '', doubt }: Finding,
  file: string,
  ruleArguments: readonly string[],
): string {
  const command = runCommand(file, ruleArguments, view);
  return given(
    title,
    rule,
    `Run your program on ${file} (${command} shows the right game):`,
    ...(difference ? linesOf(difference) : []),
    ...details.map((line) => `  ${line}`),
    doubt,
  ).join('\n');
}
