import type { Finding } from '../../core/diagnosis.ts';
import { given } from '../../core/lists.ts';
import { counted } from '../../core/wording.ts';
import { shellWord } from '../../core/shell-word.ts';
import { toArgument } from '../languages/language.ts';

/** Formats the numbers of some findings, as ` [1 3]`, to follow the name of a case that they bear on. */
export const formatReference = (places: readonly number[]): string =>
  places.length === 0 ? '' : ` [${places.map((at) => at + 1).join(' ')}]`;

/** The shell command that has `sim` play an input, with one of a section's views. */
export const formatRunCommand = (input: string, ruleArguments: readonly string[], view: string): string =>
  ['sim run', toArgument(input), ...ruleArguments.map(shellWord), view].join(' ').trimEnd();

const MOST_IN_FULL = 3;
const MOST_NAMED = 2;
const NO_LINE = '(no such line)';

function formatDifference({ expected, actual, note }: NonNullable<Finding['difference']>): string[] {
  if (actual === undefined && note !== undefined) return [`  ${expected ?? NO_LINE}   (${note})`];
  return [
    `  expected: ${expected ?? NO_LINE}`,
    `  yours:    ${actual ?? NO_LINE}${note === undefined ? '' : `   (${note})`}`,
  ];
}

/** Formats a finding without its arithmetic, to save room. */
function formatBriefly({ title, rule, difference, details = [] }: Finding, file: string): string {
  const shown = difference
    ? formatDifference(difference)
        .map((line) => line.trim().replace(/ {2,}/g, ' '))
        .join('; ')
    : details[0];
  return given(title, rule, shown === undefined ? file : `${file}: ${shown}`).join('\n  ');
}

function formatNumbered(finding: Finding, at: number, ruleArguments: readonly string[]): string {
  const { cases, example } = finding;
  const file = nameExampleFile(at);
  const isBrief = example && (at >= MOST_IN_FULL || (at > 0 && cases.length === 0));
  const text = isBrief ? formatBriefly(finding, file) : formatFinding(finding, file, ruleArguments);
  const numbered = `== ${at + 1}. ${text.trimEnd()}`;
  if (cases.length === 0) return numbered;
  const which =
    cases.length > MOST_NAMED ? `, marked${formatReference([at])} below.` : `: ${cases.join(', ')}`;
  return `${numbered}\nIt bears on ${counted(cases.length, 'failed case')}${which}`;
}

/** Formats the findings of a feedback file, which must stay short: only the first few that cost a case are told in full. */
export function formatFindings(findings: readonly Finding[], ruleArguments: readonly string[]): string[] {
  const told = findings.map((finding, at) => formatNumbered(finding, at, ruleArguments));
  const costly = told.filter((_, at) => findings[at]!.cases.length > 0);
  const others = told.filter((_, at) => findings[at]!.cases.length === 0);
  if (others.length === 0) return costly;
  const lead = `No failed case was traced to ${others.length === 1 ? 'this mistake' : 'these mistakes'}:`;
  return [...costly, [lead, ...others].join('\n')];
}

/** Tells what the evidence for a finding does not settle. */
export const describeDoubt = ({ doubt, example }: Finding): string | undefined =>
  doubt ?? (example ? undefined : 'Drawn from the outputs alone: no probe confirms it.');

/** A finding as a student reads it. `file` is where its input is saved, and `ruleArguments` go to `sim run`. */
export function formatFinding(finding: Finding, file: string, ruleArguments: readonly string[]): string {
  const { title, rule, example, difference, details = [], view = '' } = finding;
  const command = formatRunCommand(file, ruleArguments, view);
  return given(
    title,
    rule,
    example && `Run your program on ${file} (${command} shows the right game):`,
    ...(difference ? formatDifference(difference) : []),
    ...details.map((line) => `  ${line}`),
    describeDoubt(finding),
  ).join('\n');
}

/** Names the file that holds a finding's input, by the finding's index. */
export const nameExampleFile = (at: number): string => `finding-${at + 1}.in`;

export const isExampleFile = (name: string): boolean => /^finding-\d+\.in$/.test(name);
