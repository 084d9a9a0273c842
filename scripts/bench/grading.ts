import { copyFileSync, cpSync, mkdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { compiledPath } from '../../src/cli/precompiled.ts';
import { shellWord } from '../../src/core/shell-word.ts';
import {
  checksum,
  inProject,
  peakMemory,
  race,
  ratio,
  run,
  scenario,
  scratchPath,
  SIM,
  sim,
} from './harness.ts';
import type { Command, Figure } from './harness.ts';

const CLASS_SIZE = 20;
const CASES = 30;

const inSuite = (...path: string[]): string => join(scratchPath('grading'), ...path);
const OUT = inSuite('out');
const forgetResults = (): void => rmSync(OUT, { recursive: true, force: true });

/** Small cases, with right and with mistaken outputs. */
function makeSuite(): void {
  mkdirSync(inSuite('in'), { recursive: true });
  for (let at = 0; at < CASES; at++) copyFileSync(scenario(24, 2 + at, 6, 3), inSuite('in', `case${at}.in`));
  run(sim('check', inSuite('in'), inSuite('res'), '--update'));
  run(sim('check', inSuite('in'), inSuite('mistaken'), '--update', '--set', 'knight.hp=800'));
}

function makeClass(name: string, size: number, fill: (folder: string, at: number) => void): string[] {
  return Array.from({ length: size }, (_, at) => {
    const folder = inSuite(name, `student${at}`);
    mkdirSync(folder, { recursive: true });
    fill(folder, at);
    return folder;
  });
}

const gradeArguments = (folders: string[], command: string, jobs: number): string[] => [
  ...['grade', ...folders, '--inputs', inSuite('in'), '--expected', inSuite('res')],
  ...['--run', command, '--out', OUT, '--jobs', String(jobs)],
];

/** The real program is `sim` itself, which starts faster than a student's Java and so flatters the grader less. */
function overhead(): Figure[] {
  const plain = inProject('dist/plain-run.cjs');
  const folders = makeClass('programs', CLASS_SIZE, (folder) => {
    for (const file of [SIM, plain, compiledPath(plain)]) copyFileSync(file, join(folder, basename(file)));
  });
  const program = `${shellWord(process.execPath)} sim.cjs`;
  // Each output is a new file, as overwriting one takes some disks longer than all that the grader adds.
  const loop = `mkdir ${shellWord(OUT)}; for s; do cd "$s"; for i in "$0"/*; do ${program} "$i" ${shellWord(OUT)}/$((n += 1)); done; done`;
  const grade = (jobs: number): Command =>
    sim(...gradeArguments(folders, `${program} {input} {output}`, jobs));
  const bare: Command = ['/bin/sh', '-ec', loop, inSuite('in'), ...folders];
  const times = race({ bare, one: grade(1), two: grade(2) }, 1, forgetResults);
  const work = `${CLASS_SIZE} submissions, --jobs 1`;
  return [
    { work: `${work} / shell loop`, result: ratio(times.one, times.bare), target: '1.15x' },
    {
      work: `${work} / --jobs 2`,
      result: ratio(times.one, times.two),
      target: 'at least 1.7x',
      checksum: checksum(join(OUT, 'results.json')),
    },
  ];
}

/** The program only prints recorded outputs, so that the grader's own growth shows. One in four needs a diagnosis. */
function growth(): Figure[] {
  const folders = makeClass('recorded', 10 * CLASS_SIZE, (folder, at) =>
    cpSync(inSuite(at % 4 === 0 ? 'mistaken' : 'res'), folder, { recursive: true }),
  );
  const command = 'i={input}; i=${i##*/}; cat ${i%.in}.out';
  const classOf = (size: number): string[] => gradeArguments(folders.slice(0, size), command, 2);
  const [small, large] = [classOf(CLASS_SIZE), classOf(10 * CLASS_SIZE)];
  const times = race({ small: sim(...small), large: sim(...large) }, 1, forgetResults);
  forgetResults();
  const memory = peakMemory(...large);
  return [
    {
      work: `${10 * CLASS_SIZE} / ${CLASS_SIZE} submissions`,
      result: ratio(times.large, times.small),
      target: '12x',
      checksum: checksum(join(OUT, 'results.json')),
    },
    { work: `${10 * CLASS_SIZE} submissions, peak memory`, result: `${memory} MB`, target: '300 MB' },
  ];
}

export function benchGrading(): Figure[] {
  makeSuite();
  return [...overhead(), ...growth()];
}
