import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from 'simple-statistics';
import { shellWord } from '../../src/core/shell-word.ts';
import type { GradeResults } from '../../src/grading/gradebook/results.ts';
import { findTool } from '../../src/grading/programs/shell.ts';
import { checksum, inProject, run, scratchPath, sim, type Command, type Figure } from './harness.ts';

/** The assignment of `examples/library`, whose records are flat enough to be read with patterns. */
const SOLUTION = String.raw`import java.nio.file.*;
import java.util.*;
import java.util.regex.*;

public class Main {
  static Map<String, String> titles = new HashMap<>();
  static Map<String, Integer> copies = new HashMap<>(), room = new HashMap<>();
  static Map<String, Deque<Integer>> loans = new HashMap<>();

  static String answer(String op, int day, String member, String book) {
    Deque<Integer> due = loans.computeIfAbsent(member + book, key -> new ArrayDeque<>());
    if (op.equals("shelf")) {
      Set<String> there = new TreeSet<>();
      titles.forEach((id, title) -> { if (copies.get(id) > 0) there.add('"' + title + '"'); });
      return "\"titles\": " + there;
    }
    int change = op.equals("lend") ? -1 : 1;
    if (change < 0 && room.get(member) == 0) return "\"error\": \"Too many loans.\"";
    if (change < 0 && copies.get(book) == 0) return "\"error\": \"No copy is left.\"";
    if (change > 0 && due.isEmpty()) return "\"error\": \"No such loan.\"";
    room.merge(member, change, Integer::sum);
    copies.merge(book, change, Integer::sum);
    if (change > 0) return "\"fine\": " + 2 * Math.max(0, day - due.remove());
    due.add(day + 14);
    return "\"due\": " + due.getLast();
  }

  public static void main(String[] args) throws Exception {
    List<String> answers = new ArrayList<>();
    Matcher records = Pattern.compile("\\{[^{}]*}").matcher(new String(Files.readAllBytes(Paths.get(args[0]))));
    while (records.find()) {
      Map<String, String> it = new HashMap<>();
      for (Matcher field = Pattern.compile("\"(\\w+)\": ?\"?(\\w+)").matcher(records.group()); field.find(); )
        it.put(field.group(1), field.group(2));
      if (it.containsKey("id")) {
        titles.put(it.get("id"), it.get("title"));
        copies.put(it.get("id"), Integer.valueOf(it.get("copies")));
      } else if (it.containsKey("name")) room.put(it.get("name"), Integer.valueOf(it.get("limit")));
      else answers.add(String.format("{\"op\": \"%s\", \"day\": %s, %s}", it.get("op"), it.get("day"),
          answer(it.get("op"), Integer.parseInt(it.get("day")), it.get("member"), it.get("book"))));
    }
    Files.write(Paths.get(args[1]), answers.toString().getBytes());
  }
}`;

/** The n-th student makes the first n of these. */
const MISTAKES = [
  ['2 * Math.max', 'Math.max'],
  ['change > 0 && due.isEmpty()', 'false'],
  ['copies.get(id) > 0', 'copies.get(id) > 1'],
] as const;

/** The processor time of a command and of all that it starts, in seconds. */
function measureProcessorTime(command: Command): number {
  const children = run(['/bin/sh', '-ec', '"$@" >&2; times', 'sh', ...command]).stdout.split('\n')[1]!;
  const times = Array.from(
    children.matchAll(/(\d+)m([\d.]+)s/g),
    ([, minutes, seconds]) => 60 * Number(minutes) + Number(seconds),
  );
  return times[0]! + times[1]!;
}

export function benchShrinking(): Figure[] {
  const work = `Processor time that --reference adds, the median of ${MISTAKES.length} failing Java students`;
  if (findTool('javac') === undefined) return [{ work, result: 'no javac' }];
  const [inputs, expected, out] = [
    inProject('examples/library/input'),
    scratchPath('desk-expected'),
    scratchPath('desk-out'),
  ];
  const solver = `node ${shellWord(inProject('examples/library/solution/main.mjs'))} {input} {output}`;
  run(sim('check', inputs, expected, '--run', solver, '--compare', 'json', '--update'));
  const [solution, ...students] = Array.from({ length: MISTAKES.length + 1 }, (_, count) => {
    const folder = scratchPath(`desk-${count}`);
    const source = MISTAKES.slice(0, count).reduce(
      (text, [right, wrong]) => text.replace(right, wrong),
      SOLUTION,
    );
    mkdirSync(folder);
    writeFileSync(join(folder, 'Main.java'), source);
    return folder;
  });

  function grade(student: string, ...more: string[]): number {
    rmSync(out, { recursive: true, force: true });
    const suite = ['--inputs', inputs, '--expected', expected, '--compare', 'json'];
    // A JVM that is ended with its sandbox is not waited for, and so its time would not be counted.
    return measureProcessorTime(
      sim('grade', student, ...suite, '--language', 'java', '--no-sandbox', '--out', out, ...more),
    );
  }
  function measureCost(student: string): number {
    const plain = grade(student);
    return grade(student, '--reference', solution!) - plain;
  }
  const once = measureCost(solution!);
  const sizes: number[] = [];
  const costs = students.map((student) => {
    const cost = measureCost(student) - once;
    const { submissions } = JSON.parse(readFileSync(join(out, 'results.json'), 'utf8')) as GradeResults;
    sizes.push(...submissions[0]!.findings.map(({ example }) => example.input.split('"op"').length - 1));
    return cost;
  });
  return [
    { work: 'Processor time to build and try the reference, once a class', result: `${once.toFixed(1)} s` },
    {
      work,
      result: `${median(costs).toFixed(1)} s`,
      target: '20 s',
      checksum: checksum(join(out, 'results.json')),
    },
    { work: 'The commands in each of their examples', result: sizes.join(', ') },
  ];
}
