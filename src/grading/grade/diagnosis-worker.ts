import { workerData } from 'node:worker_threads';
import { answerWith } from '../../core/thread.ts';
import {
  makeDiagnoser,
  type DiagnoserOptions,
  type Diagnosis,
  type SuiteCase,
} from '../diagnosis/diagnoser.ts';

export interface WorkerSetup extends DiagnoserOptions {
  readonly cases: readonly SuiteCase[];
}

export interface Question {
  readonly wrong: ReadonlyMap<string, string>;
  /** For each wrong case, the line of its expected file that first differs. */
  readonly lines: ReadonlyMap<string, number>;
  readonly passed: readonly string[];
  readonly failed: number;
}

export interface Answer {
  readonly diagnosis: Diagnosis | null;
  /** For each wrong case that `sim` plays, the part of the output that holds its line. */
  readonly sections: ReadonlyMap<string, string>;
  /** The cases whose expected files are not what `sim` gives. */
  readonly foreign: readonly string[];
}

const { cases, ...options } = workerData as WorkerSetup;
const diagnoser = makeDiagnoser(cases, options);

/** Undefined for a suite that is no known game's. */
function answer({ wrong, lines, passed, failed }: Question): Answer | undefined {
  if (!diagnoser) return undefined;
  const { foreign } = diagnoser;
  const sections = cases
    .filter(({ name }) => lines.has(name) && !foreign.includes(name))
    .map(({ name, expected }) => [name, diagnoser.sectionOf(expected, lines.get(name)!)] as const);
  return { diagnosis: diagnoser.diagnose(wrong, passed, failed), sections: new Map(sections), foreign };
}

answerWith(answer);
