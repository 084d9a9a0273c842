import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Options } from '../../core/game-input.ts';
import { InputError } from '../../core/input-error.ts';
import { OutFolder, type Destination } from '../../core/out-folder.ts';
import { counted, grouped } from '../../core/wording.ts';
import type { Problem } from '../cases/problem.ts';
import { runProgram, type Program } from '../programs/program.ts';
import { exampleFileOf, isExampleFile } from '../report/examples.ts';
import { formatFinding } from '../report/findings.ts';
import type { Comparison } from '../suite/compare.ts';
import { Prober, type ProbeResults } from './probes/prober.ts';
import { replyOf } from './probes/runs.ts';

/** Probes one program, with no suite. It refuses one that cannot play at all. */
export async function diagnoseProgram(
  problem: Problem,
  program: Program,
  options: Options,
  compare: Comparison,
): Promise<ProbeResults> {
  const session = new Prober(problem, options, compare).probe();
  let answer = session.next();
  while (!answer.done)
    answer = session.next(await replyOf(answer.value, 'probe.in', (input) => runProgram(program, input)));
  if (answer.value.played > 0) return answer.value;

  const { title, rule, details = [], example } = answer.value.findings[0]!;
  const lines = [
    `the command cannot play. ${title}`,
    ...(rule === undefined ? details : [rule, `It wrote ${counted(example.actual.length, 'character')}.`]),
    'It is given {input} and {output}, or else stdin and stdout. This was the input:',
    example.input.trimEnd(),
  ];
  throw new InputError(lines.join('\n'), { file: '--run' });
}

/** Leaves no example of an earlier run, and makes no folder for nothing. */
export async function saveExamples(to: Destination, { findings }: ProbeResults): Promise<void> {
  if (findings.length === 0 && !existsSync(to.folder)) return;
  await OutFolder.open(to, { manifest: '.written-findings.json', isReserved: isExampleFile }, (out) => {
    findings.forEach(({ example }, at) => out.write(exampleFileOf(at), example.input));
    out.commit();
  });
}

export function formatResults(
  { findings, played, total, isComplete }: ProbeResults,
  folder: string,
  ruleArguments: readonly string[],
): string {
  const told = findings.map(
    (finding, at) =>
      `== ${at + 1}. ${formatFinding(finding, join(folder, exampleFileOf(at)), ruleArguments)}`,
  );
  const games =
    played === total ? counted(total, 'tiny game') : `${grouped(played)} of ${counted(total, 'tiny game')}`;
  const summary = [
    `${findings.length === 0 ? 'No mistake was confirmed' : `${counted(findings.length, 'mistake')} found`} in ${games}.`,
    played < total &&
      'The program did not get through the rest, whether for a crash, its speed or the size of an input.',
    !isComplete && 'Some were played wrongly in ways that no finding accounts for.',
    findings.length > 0
      ? 'One mistake can hide another, so run this again once these are mended.'
      : 'They show nothing of large games, of the order of fights in one, or of the rules that the statement leaves open.',
  ];
  return `${[...told, summary.filter((sentence) => sentence !== false).join('\n')].join('\n\n')}\n`;
}
