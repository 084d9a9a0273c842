import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { toCompiledPath } from '../../src/cli/run/precompiled.ts';
import { shellWord } from '../../src/core/shell-word.ts';
import { findTool } from '../../src/grading/programs/shell.ts';
import {
  checksum,
  inProject,
  peakMemory,
  race,
  ratio,
  run,
  scenario,
  scratchPath,
  sim,
  SIM,
  type Command,
  type Figure,
} from './harness.ts';

// Each case of each submission is a process in a sandbox. These sizes keep the section to a few minutes.
const PROGRAM_CLASS_SIZE = 10;
const SMALL_CLASS_SIZE = 20;
const LARGE_CLASS_SIZE = 200;
const CASES = 30;
const LARGE_OUTPUT_BYTES = 50e6;

const inSuite = (...path: string[]): string => join(scratchPath('grading'), ...path);
const OUT = inSuite('out');
const forgetResults = (): void => rmSync(OUT, { recursive: true, force: true });

/** The time in ms and the peak memory in MB of one run of `sim`. */
function measure(...args: string[]): { time: number; memory: number } {
  forgetResults();
  const start = performance.now();
  const memory = peakMemory(...args);
  return { time: performance.now() - start, memory };
}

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
  const bundle = inProject('dist/quick-league.cjs');
  const folders = makeClass('programs', PROGRAM_CLASS_SIZE, (folder) => {
    for (const file of [SIM, bundle, toCompiledPath(bundle)])
      copyFileSync(file, join(folder, basename(file)));
  });
  const program = `${shellWord(process.execPath)} sim.cjs`;
  // Each output is a new file, as overwriting one takes some disks longer than all that the grader adds.
  const loop = `mkdir ${shellWord(OUT)}; for s; do cd "$s"; for i in "$0"/*; do ${program} "$i" ${shellWord(OUT)}/$((n += 1)); done; done`;
  const grade = (jobs: number): Command =>
    sim(...gradeArguments(folders, `${program} {input} {output}`, jobs));
  const bare: Command = ['/bin/sh', '-ec', loop, inSuite('in'), ...folders];
  const times = race({ bare, one: grade(1), two: grade(2) }, 1, forgetResults);
  const work = `${PROGRAM_CLASS_SIZE} submissions, --jobs 1`;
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
  const folders = makeClass('recorded', LARGE_CLASS_SIZE, (folder, at) =>
    cpSync(inSuite(at % 4 === 0 ? 'mistaken' : 'res'), folder, { recursive: true }),
  );
  const command = 'i={input}; i=${i##*/}; cat ${i%.in}.out';
  const small = measure(...gradeArguments(folders.slice(0, SMALL_CLASS_SIZE), command, 2));
  const large = measure(...gradeArguments(folders, command, 2));
  return [
    {
      work: `${LARGE_CLASS_SIZE} / ${SMALL_CLASS_SIZE} submissions`,
      result: ratio(large.time, small.time),
      target: '12x',
      checksum: checksum(join(OUT, 'results.json')),
    },
    { work: `${LARGE_CLASS_SIZE} submissions, peak memory`, result: `${large.memory} MB`, target: '300 MB' },
  ];
}

/** Each replaces some text of League.java. */
const MISTAKES = {
  noXpForMutualKill: ['if (!b.isAlive()) a.gain', 'if (!a.isAlive() && !b.isAlive()) return;\n$&'],
  killGivesFullXp: ['Math.max(0, 200 - 40 * lead)', 'Math.max(200, 200 - 40 * lead)'],
  limitNeverGrows: ['0.2f + 0.01f * level', '0.2f'],
  criticalOnlyOnce: ['fights % 3 == 0', 'fights == 0'],
  revivalResetsLevel: ['hero.hp = amounts[hero.kind];', '$& hero.level = 0;'],
  darkAngelKillsUnseen: ['if (!hero.isAlive()) out', 'if (!hero.isAlive() && this != DarkAngel) out'],
  healsPastMaximum: [
    'Math.min(hero.getMaxHp(), hero.hp + amounts[hero.kind])',
    'hero.hp + amounts[hero.kind]',
  ],
  wrongModifier: ['1.1f, 1.15f, 0.8f', '1.1f, 1.15f, 0.79f'],
  wrongThreshold: ['choose(7, 5, 7', 'choose(7, 4, 7'],
  noWayToFirstRow: ["move == 'U' ?", "move == 'U' && row > 1 ?"],
  wrongHeading: ['~~ Results ~~', '~~ Result ~~'],
  missingSemicolon: ['out.close();', 'out.close()'],
} as const;

/** As in a real class: one program is right, one does not compile, one fails every case, and most share a mistake. */
const JAVA_CLASS: readonly (readonly (keyof typeof MISTAKES)[])[] = [
  ['noXpForMutualKill', 'limitNeverGrows', 'darkAngelKillsUnseen'],
  ['noXpForMutualKill', 'killGivesFullXp'],
  ['noXpForMutualKill', 'criticalOnlyOnce', 'wrongThreshold', 'healsPastMaximum'],
  ['revivalResetsLevel', 'wrongModifier', 'limitNeverGrows', 'noWayToFirstRow'],
  ['missingSemicolon'],
  [],
  ['noXpForMutualKill'],
  ['wrongHeading', 'noXpForMutualKill'],
  ['healsPastMaximum', 'darkAngelKillsUnseen', 'killGivesFullXp'],
  ['noXpForMutualKill', 'revivalResetsLevel'],
];

function writeJavaProgram(folder: string, student: number): void {
  let source = readFileSync(inProject('scripts/bench/League.java'), 'utf8');
  for (const name of JAVA_CLASS[student]!) {
    const [right, wrong] = MISTAKES[name];
    if (!source.includes(right)) throw new Error(`League.java has no place for ${name}`);
    source = source.replace(right, wrong);
  }
  writeFileSync(join(folder, 'League.java'), source);
}

/** What a teacher would write without `sim`. It takes the suite, a folder to work in, and then the students' folders. */
const JAVA_LOOP = `suite=$0 work=$1; shift
for student; do
  own=$work/\${student##*/}; mkdir -p "$own"
  javac -d "$own" "$student"/*.java || continue
  for input in "$suite"/in/*; do java -cp "$own" League "$input" "$own/\${input##*/}.out"; done
done; true`;

/** Every side is a whole run, with its builds. */
function javaClass(): Figure[] {
  const work = `${JAVA_CLASS.length} Java submissions`;
  if (findTool('javac') === undefined) return [{ work, result: 'skipped: no javac' }];
  const suite = inSuite('league');
  run(sim('cases', 'generate', '--out', suite));
  const folders = makeClass('java', JAVA_CLASS.length, writeJavaProgram);
  const args = [
    ...['grade', ...folders, '--inputs', join(suite, 'in'), '--expected', join(suite, 'res')],
    ...['--language', 'java', '--out', OUT, '--jobs', '2'],
  ];
  const { loop } = race({ loop: ['/bin/sh', '-c', JAVA_LOOP, suite, OUT, ...folders] }, 1, forgetResults);
  const plain = measure(...args, '--no-diagnose');
  const whole = measure(...args);
  return [
    {
      work: `${work} / --no-diagnose`,
      result: ratio(whole.time, plain.time),
      target: '2.5x',
      checksum: checksum(join(OUT, 'results.json')),
    },
    { work: `shell loop / ${work}`, result: ratio(loop, whole.time), target: 'at least 1.6x' },
    { work: `${work}, peak memory`, result: `${whole.memory} MB`, target: '300 MB' },
  ];
}

/** Each repeats a text between a start and an end. A wrong output has another number in that end. */
const LARGE_OUTPUTS = {
  'short lines': { compare: 'tokens', start: '', repeated: 'K 1 250 3.5\n', end: '1\n' },
  'one line': { compare: 'tokens', start: '', repeated: 'ș 1 250 3.5 ', end: '1\n' },
  JSON: { compare: 'json', start: '[', repeated: '{"command":"add","name":"ș","hp":250},', end: '1]' },
};

function largeOutputs(): Figure[] {
  const [inputs, expected, student] = [inSuite('large-in'), inSuite('large-res'), inSuite('large')];
  for (const folder of [inputs, expected, student]) mkdirSync(folder);
  writeFileSync(join(inputs, 'case.in'), '');
  return Object.entries(LARGE_OUTPUTS).map(([kind, { compare, start, repeated, end }]) => {
    const body = start + repeated.repeat(LARGE_OUTPUT_BYTES / Buffer.byteLength(repeated));
    writeFileSync(join(expected, 'case.out'), body + end);
    writeFileSync(join(student, 'output'), body + end.replace('1', '2'));
    const { memory } = measure(
      ...['grade', student, '--inputs', inputs, '--expected', expected],
      ...['--run', 'cat output', '--compare', compare, '--out', OUT],
    );
    return {
      work: `a wrong output of 50 MB, ${kind}, peak memory`,
      result: `${memory} MB`,
      target: '350 MB',
      checksum: checksum(join(OUT, 'feedback/large/feedback.txt')),
    };
  });
}

export function benchGrading(): Figure[] {
  makeSuite();
  return [...overhead(), ...growth(), ...javaClass(), ...largeOutputs()];
}
