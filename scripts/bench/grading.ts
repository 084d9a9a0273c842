import { copyFileSync, cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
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

// Each case of each submission is a process in a sandbox. These sizes keep the section to about two minutes.
const PROGRAM_CLASS_SIZE = 10;
const SMALL_CLASS_SIZE = 20;
const LARGE_CLASS_SIZE = 200;
const CASES = 30;
const JAVA_CLASS_SIZE = 4;
const JAVA_CASES = 68;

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
  function measure(size: number): { time: number; memory: number } {
    forgetResults();
    const start = performance.now();
    const memory = peakMemory(...gradeArguments(folders.slice(0, size), command, 2));
    return { time: performance.now() - start, memory };
  }
  const [small, large] = [measure(SMALL_CLASS_SIZE), measure(LARGE_CLASS_SIZE)];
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

/** A small Java program of the usual kind: it scans its input, keeps collections and formats its output. */
const JAVA_PROGRAM = `import java.io.*;
import java.util.*;

public class Main {
  public static void main(String[] args) throws IOException {
    Map<String, Integer> counts = new TreeMap<>();
    for (Scanner in = new Scanner(new File(args[0])); in.hasNext(); ) counts.merge(in.next(), 1, Integer::sum);
    try (PrintWriter out = new PrintWriter(args[1])) {
      counts.forEach((word, count) -> out.printf("%s %d%n", word, count));
    }
  }
}`;

/** Both sides are whole runs of `sim grade`, with their builds. */
function warmJava(): Figure[] {
  const work = `${JAVA_CLASS_SIZE} Java submissions on ${JAVA_CASES} cases, a process a case / --language java`;
  if (findTool('javac') === undefined) return [{ work, result: 'no javac' }];
  const folders = makeClass('java', JAVA_CLASS_SIZE, (folder) =>
    writeFileSync(join(folder, 'Main.java'), JAVA_PROGRAM),
  );
  const [inputs, expected] = [inSuite('java-in'), inSuite('java-res')];
  for (const folder of [inputs, expected]) mkdirSync(folder);
  for (let at = 0; at < JAVA_CASES; at++) {
    writeFileSync(join(inputs, `${at}.in`), 'a b '.repeat(at + 1));
    writeFileSync(join(expected, `${at}.out`), `a ${at + 1}\nb ${at + 1}\n`);
  }
  const grade = (...options: string[]): Command =>
    sim('grade', ...folders, '--inputs', inputs, '--expected', expected, '--out', OUT, ...options);
  const cold = grade('--build', 'javac Main.java', '--run', 'java Main {input} {output}');
  const times = race({ cold, warm: grade('--language', 'java') }, 1, forgetResults);
  return [
    {
      work,
      result: ratio(times.cold, times.warm),
      target: 'at least 4x',
      checksum: checksum(join(OUT, 'results.json')),
    },
  ];
}

export function benchGrading(): Figure[] {
  makeSuite();
  return [...overhead(), ...growth(), ...warmJava()];
}
