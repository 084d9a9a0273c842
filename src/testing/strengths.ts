import { expect } from 'vitest';
import type { Results } from '../balance/results/results.ts';
import { workspace } from './command.ts';

/** Runs an experiment with `--strength`, as a designer would. */
export function strengthsOf(experiment: object, files: Record<string, string> = {}, ...flags: string[]) {
  const place = workspace({ ...files, 'experiment.json': JSON.stringify(experiment) });
  const run = place.sim(
    'balance',
    'experiment.json',
    '--strength',
    '--workers',
    '1',
    '--out',
    'out',
    ...flags,
  );
  expect(run.status, run.stderr).toBe(0);
  const strengths = (JSON.parse(place.read('out/results.json')) as Results).strengths!;
  return {
    summary: run.stdout,
    ranking: strengths.map(({ name }) => name),
    of: (name: string) => strengths.find((one) => one.name === name)!,
  };
}
