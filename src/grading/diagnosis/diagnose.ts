import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { FindingWithExample, ProbeReport } from '../../core/diagnosis.ts';
import type { Options } from '../../core/game-input.ts';
import { InputError } from '../../core/input-error.ts';
import { OutFolder, type Destination } from '../../core/out-folder.ts';
import { counted } from '../../core/wording.ts';
import type { Problem } from '../cases/problem.ts';
import type { ProgramInput, Run } from '../programs/program.ts';
import { formatFinding, isExampleFile, nameExampleFile } from '../report/findings.ts';
import type { Comparison } from '../suite/compare.ts';
import { askProgram } from './diagnoses.ts';
import { toOutputComparison } from './sessions.ts';

function describeUnplayable({ title, rule, details = [], example }: FindingWithExample): string {
  return [
    `the program cannot play. ${title}`,
    ...(rule === undefined ? details : [rule, `It wrote ${counted(example.actual.length, 'character')}.`]),
    'It is given {input} and {output}, or else stdin and stdout. This was the input:',
    example.input.trimEnd(),
  ].join('\n');
}

/** Probes one program, with no suite. A program that cannot play at all is refused. */
export async function diagnoseProgram(
  problem: Problem,
  run: (input: ProgramInput) => Promise<Run>,
  options: Options,
  compare: Comparison,
): Promise<ProbeReport> {
  const session = problem
    .createDiagnoser({ options, cases: [], comparison: toOutputComparison(compare) })
    .probe();
  let answer = session.next();
  while (!answer.done) answer = session.next(await askProgram(run, answer.value, 'probe.in'));
  if (answer.value.canPlay) return answer.value;
  throw new InputError(describeUnplayable(answer.value.findings[0]!));
}

/** Replaces the examples of an earlier run. With no findings, it makes no folder. */
export async function saveExamples(to: Destination, { findings }: ProbeReport): Promise<void> {
  if (findings.length === 0 && !existsSync(to.folder)) return;
  await OutFolder.open(to, { manifest: '.written-findings.json', isReserved: isExampleFile }, (out) => {
    findings.forEach(({ example }, at) => out.write(nameExampleFile(at), example.input));
    out.commit();
  });
}

export function formatResults(
  { findings, summary }: ProbeReport,
  folder: string,
  ruleArguments: readonly string[],
): string {
  const told = findings.map(
    (finding, at) =>
      `== ${at + 1}. ${formatFinding(finding, join(folder, nameExampleFile(at)), ruleArguments)}`,
  );
  return `${[...told, summary.join('\n')].join('\n\n')}\n`;
}
