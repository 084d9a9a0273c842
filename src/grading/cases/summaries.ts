import { groupBy } from '../../core/lists.ts';
import { given } from '../../core/lists.ts';
import { counted } from '../../core/wording.ts';
import { formatJson } from '../../reports/json.ts';
import { printable } from '../../reports/printable.ts';
import type { Mark } from '../gradebook/gradebook.ts';
import { formatSides } from '../report/findings.ts';
import { formatTable } from '../../reports/table.ts';
import type { Coverage } from './coverage.ts';
import type { GeneratedSuite } from './generate.ts';
import type { WrongRule } from './problem.ts';
import type { Shrunk } from './shrink.ts';

const NO_ELEMENT = '(no such element)';

function formatTally(cases: number, changes: number, missed: readonly WrongRule[]): string {
  const noticed = missed.length === 0 ? `all ${changes}` : `${changes - missed.length} of ${changes}`;
  return `${counted(cases, 'case')} ${cases === 1 ? 'notices' : 'notice'} ${noticed} changes of the rules.\n`;
}

/** A row for each key, with all its wrong values. */
function formatMissed(title: string, missed: readonly WrongRule[]): string {
  if (missed.length === 0) return '';
  const rows = [...groupBy(missed, ({ key }) => key)].map(([key, changes]) => [
    key,
    changes[0].right,
    changes.map(({ wrong }) => wrong).join(' or '),
  ]);
  return `\n${title} (${counted(rows.length, 'key')}):\n${formatTable({ header: ['key', 'value', 'changed to'], rows })}`;
}

export function formatCoverage({ cases, changes, missed, unfairOnly, unfair }: Coverage): string {
  const header = ['case', ...Object.keys(unfair[0]?.ambiguities[0]?.at ?? {}), 'open rule'];
  const rows = unfair.flatMap(({ name, ambiguities }) =>
    ambiguities.map(({ at, reason }) => [name, ...Object.values(at), reason]),
  );
  const fairness =
    unfair.length === 0
      ? 'Every case is fair.\n'
      : `Not fair (${counted(unfair.length, 'case')}):\n${formatTable({ header, rows })}`;
  const gaps =
    formatMissed('Not noticed', missed) + formatMissed('Noticed only by cases that are not fair', unfairOnly);
  return `${formatTally(cases, changes, missed)}${gaps}\n${fairness}`;
}

const toJson = ({ key, right, wrong }: WrongRule): object => ({ key, value: right, changedTo: wrong });

export const formatCoverageJson = ({
  options,
  cases,
  changes,
  missed,
  unfairOnly,
  unfair,
}: Coverage): string =>
  formatJson({
    ...options,
    cases,
    changes,
    noticed: changes - missed.length,
    missed: missed.map(toJson),
    unfairOnly: unfairOnly.map(toJson),
    unfair: unfair.map(({ name, ambiguities }) => ({
      name,
      doubts: ambiguities.map(({ rule, at, reason }) => ({ rule, ...at, reason })),
    })),
  });

export function formatSuite({ cases, changes, missed, unfairOnly }: GeneratedSuite): string {
  const table = formatTable({ header: ['case', 'size'], rows: cases.map(({ name, size }) => [name, size]) });
  const gaps =
    formatMissed(
      'No small fair case was found that notices these',
      missed.filter((change) => !unfairOnly.includes(change)),
    ) +
    formatMissed('Every case found that notices these touches an open rule, and was left out', unfairOnly);
  return `${table}\n${formatTally(cases.length, changes, missed)}${gaps}`;
}

function formatMark({ mismatch, element, reason, log }: Mark): string[] {
  if (mismatch) return ['The output is still wrong (- expected, + the program):', mismatch.diff];
  const sides = element && formatSides(element.expected ?? NO_ELEMENT, element.actual ?? NO_ELEMENT);
  return given(reason, sides ?? log);
}

export function formatShrunk({ before, after, runs, isFinished, ambiguities, mark }: Shrunk): string {
  const lines = [
    `From ${before} to ${after}, in ${counted(runs, 'run')}.`,
    ...(isFinished ? [] : ['It stopped at --max-runs; shrink the result again to go on.']),
    ...ambiguities.map((reason) => `Like the input, it is not fair: ${reason}.`),
    ...formatMark(mark).map((text) => printable(text.trimEnd())),
  ];
  return `${lines.join('\n')}\n`;
}
