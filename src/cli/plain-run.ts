import { runPlain } from '../games/league/plain-run.ts';
import { reportFailure } from './failure.ts';
import { readInput, writeOutput } from './streams.ts';

/** `sim <input> [output]` for League, with no flags. */
export function plainRun(input: string, output: string | undefined): void {
  try {
    writeOutput(output, runPlain(readInput(input)), [input]);
  } catch (error) {
    reportFailure(error);
  }
}
