import { extname, format, parse } from 'node:path';
import type { Finding } from '../../core/diagnosis.ts';
import { given } from '../../core/lists.ts';
import { counted } from '../../core/wording.ts';
import { shellWord } from '../../core/shell-word.ts';
import type { Rubric, RubricCase } from '../gradebook/gradebook.ts';
import { toArgument } from '../languages/language.ts';

/** Formats the numbers of some findings, as ` [1 3]`, to follow the name of a case in which they were seen. */
export const formatReference = (places: readonly number[]): string =>
  places.length === 0 ? '' : ` [${places.map((at) => at + 1).join(' ')}]`;

/** The indexes of the findings that were seen in a case. */
export const locateFindings = (findings: readonly Finding[], { name }: RubricCase): number[] =>
  findings.flatMap(({ cases }, at) => (cases.includes(name) ? at : []));

/** The shell command that has `sim` play an input, with one of a section's views. */
export const formatRunCommand = (input: string, ruleArguments: readonly string[], view: string): string =>
  ['sim run', toArgument(input), ...ruleArguments.map(shellWord), view].join(' ').trimEnd();

/** Names the file that holds a finding's input, by the finding's index. */
export const nameExampleFile = (at: number, extension = '.in'): string => `finding-${at + 1}${extension}`;

export const isExampleFile = (name: string): boolean => /^finding-\d+\.in$/.test(name);

const nameExpectedFile = (file: string): string => format({ ...parse(file), base: '', ext: '.expected' });

/** Names the input's file for each finding. One that `sim` does not play takes the extension of the suite's inputs. */
export function nameExampleFiles({ cases }: Rubric, findings: readonly Finding[]): string[] {
  return findings.map(({ view, cases: [first] }, at) => {
    const extension = extname((cases.find(({ name }) => name === first) ?? cases[0]!).input);
    // The `1` of `test.1` is no extension.
    return nameExampleFile(at, view === undefined && /^\.\D/.test(extension) ? extension : undefined);
  });
}

/** The names and contents of an example's files: its input, and the right output unless `sim run` shows that. */
export function listExampleFiles({ example, view }: Finding, file: string): [string, string][] {
  if (!example) return [];
  const input: [string, string] = [file, example.input];
  return view === undefined ? [input, [nameExpectedFile(file), example.expected]] : [input];
}

/** What was expected, above what the program gave. Either may have many lines. */
export function formatSides(expected: string, actual: string): string {
  const label = (name: string, text: string): string =>
    name + text.replaceAll('\n', `\n${' '.repeat(name.length)}`);
  return `${label('  expected: ', expected)}\n${label('  yours:    ', actual)}`;
}

/** True if neither side of a difference has more than one line. */
export const isShort = (sides: string): boolean => sides.split('\n').length <= 2;

const MOST_IN_FULL = 3;
const MOST_NAMED = 2;
const NOTHING = '(nothing)';

function formatDifference({ expected = NOTHING, actual, note }: NonNullable<Finding['difference']>): string {
  const remark = note === undefined ? '' : `   (${note})`;
  return actual === undefined && note !== undefined
    ? expected.replace(/^/gm, '  ') + remark
    : formatSides(expected, (actual ?? NOTHING) + remark);
}

/** Formats a finding without its arithmetic, to save room. */
function formatBriefly(finding: Finding, file: string): string {
  const { title, rule, difference, details = [] } = finding;
  const sides = difference && formatDifference(difference);
  const shown = sides !== undefined && isShort(sides) ? toOneLine(sides) : details[0];
  const files = listExampleFiles(finding, file).map(([name]) => name);
  return given(title, rule, given(files.join(', '), shown).join(': ')).join('\n  ');
}

const toOneLine = (text: string): string =>
  text
    .trim()
    .replace(/\s*\n\s*/g, '; ')
    .replace(/ {2,}/g, ' ');

/** Counts a finding's cases. Those of a `difference` only look alike, and may have several causes. */
export const countCases = ({ kind, cases }: Pick<Finding, 'kind' | 'cases'>): string =>
  counted(cases.length, kind === 'difference' ? 'similar failure' : 'failed case');

function formatNumbered(finding: Finding, at: number, file: string, { ruleArguments }: Rubric): string {
  const { kind, cases, example } = finding;
  const isBrief = example && (at >= MOST_IN_FULL || (at > 0 && cases.length === 0));
  const text = isBrief ? formatBriefly(finding, file) : formatFinding(finding, file, ruleArguments);
  const numbered = `== ${at + 1}. ${text.trimEnd()}`;
  if (cases.length === 0) return numbered;
  const which =
    cases.length > MOST_NAMED ? `, marked${formatReference([at])} below.` : `: ${cases.join(', ')}`;
  return `${numbered}\nIt ${kind === 'difference' ? 'stands for' : 'was seen in'} ${countCases(finding)}${which}`;
}

/** Formats the findings of a feedback file, which must stay short: only the first few that cost a case are told in full. */
export function formatFindings(rubric: Rubric, findings: readonly Finding[]): string[] {
  const files = nameExampleFiles(rubric, findings);
  const told = findings.map((finding, at) => formatNumbered(finding, at, files[at]!, rubric));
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
  const { title, rule, example, difference, details = [], view } = finding;
  const right =
    view === undefined
      ? `${nameExpectedFile(file)} holds the right output`
      : `${formatRunCommand(file, ruleArguments, view)} shows the right game`;
  const evidence = given(difference && formatDifference(difference), ...details.map((line) => `  ${line}`));
  return given(
    title,
    rule,
    example && `Run your program on ${file} (${right})${evidence.length > 0 ? ':' : '.'}`,
    ...evidence,
    describeDoubt(finding),
  ).join('\n');
}
