import { dirname, relative } from 'node:path';
import type { ResourceLimits } from 'node:worker_threads';
import type { GameInput } from '../../core/game-input.ts';
import type { Game } from '../../core/game.ts';
import type { Setting } from '../../core/rule-table.ts';
import { toPlainUtf8, type TextFile } from '../../core/text-file.ts';
import type { Course } from '../course/course.ts';
import type { Case } from '../suite/cases.ts';
import type { Comparison } from '../suite/compare.ts';

export interface SuiteCase {
  readonly name: string;
  readonly input: GameInput;
  readonly expected: string;
}

/** What the threads that search outputs and those that probe know of a course. */
export interface WorkerData {
  /** The game's name. */
  readonly game: string;
  readonly cases: readonly SuiteCase[];
  /** The rules that the expected outputs were made with. */
  readonly settings: readonly Setting[];
  readonly compare: Comparison;
}

/**
 * Left alone, a worker keeps several times as much room for garbage as for its data. The limit on old objects is not
 * meant to be reached: V8 grows a heap with so low a limit in smaller steps.
 */
export const resourceLimitsFor = (youngMebibytes: number): ResourceLimits => ({
  maxYoungGenerationSizeMb: youngMebibytes,
  maxOldGenerationSizeMb: 1024,
});

function inputOf({ source: { path, parts }, input: { files } }: Case): GameInput {
  const read = (file: string): TextFile => ({
    name: file,
    text: new TextDecoder().decode(Buffer.from(files.get(relative(dirname(path), file))!)),
  });
  if (!parts) return read(path);
  return { parts: Object.fromEntries(Object.entries(parts).map(([part, file]) => [part, read(file)])) };
}

export const workerDataOf = (
  game: Game,
  cases: readonly Case[],
  { settings, compare }: Course,
): WorkerData => ({
  game: game.name,
  cases: cases.map((one) => ({
    name: one.name,
    input: inputOf(one),
    expected: toPlainUtf8(one.expected).toString(),
  })),
  settings,
  compare,
});
