import { shellWord } from '../../core/shell-word.ts';
import type { Rubric, RubricCase, Mark, Mismatch } from '../gradebook/gradebook.ts';
import { toArgument } from '../languages/language.ts';

/** What went wrong in a case, in one sentence. */
export function headlineOf({ mismatch, reason = '' }: Mark): string {
  if (!mismatch) return reason;
  const { line, section, expected, actual } = mismatch;
  const where = `line ${line}${section === undefined ? '' : `, in ${section.name}`}`;
  if (actual === undefined) return `The output ends too early: it lacks ${where}.`;
  if (expected === undefined) return `The output goes on past the expected end, at its line ${line}.`;
  return `The first difference is on ${where}.`;
}

/** The shell command that has `sim` play an input, with one of a section's views. */
export const runCommand = (input: string, ruleArguments: readonly string[], view: string): string =>
  ['sim run', toArgument(input), ...ruleArguments.map(shellWord), view].join(' ').trimEnd();

/** The shell commands that show how the right output comes about, for a case that `sim` plays. */
export function commandsFor(
  { ruleArguments }: Rubric,
  { input }: RubricCase,
  { section }: Mismatch,
): string[] {
  return section?.views.map((view) => runCommand(input, ruleArguments, view)) ?? [];
}

/** Points as `95 / 100`. */
export const outOf = (points: number, most: number): string => `${points} / ${most}`;

const WIDTH = 110;

/** Names after a heading, on as many lines as they need. */
export function wrappedList(heading: string, names: readonly string[]): string {
  const lines = [heading];
  for (const [at, name] of names.entries()) {
    const entry = ` ${name}${at < names.length - 1 ? ',' : ''}`;
    lines.push(lines.at(-1)!.length + entry.length > WIDTH ? ` ${entry}` : lines.pop()! + entry);
  }
  return lines.join('\n');
}
