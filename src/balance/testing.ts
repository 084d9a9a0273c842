import { readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { Fields } from '../core/fields.ts';
import { Random } from '../core/random.ts';
import { rate, type Count, type Sampler } from '../core/sampler.ts';
import { readGameField } from '../games/registry.ts';
import { workspace } from '../testing/command.ts';
import { memoryHost } from '../testing/host.ts';
import { checkExperiment } from './experiment/check.ts';
import { playGames } from './play/play-games.ts';
import { Aggregator } from './statistics/aggregator.ts';
import { Estimates } from './statistics/estimates.ts';

/** A sampler with rival rates, whose every game gives an amount and a base for each. */
export function toy(rivals: string[], game: (random: Random, number: number) => Count[]): Sampler<Count[]> {
  return {
    measures: rivals.map((name, at) => rate(name, (counts: Count[]) => counts[at]!)),
    rateMeaning: 'toys',
    rivals,
    play: (seed, number) => game(new Random(seed, number), number),
    export: () => ({ extension: 'txt', text: '' }),
  };
}

export function estimate(samplers: Sampler[], games: number, seed = 1) {
  const aggregator = new Aggregator(samplers);
  return new Estimates(aggregator, playGames(aggregator, seed, { first: 1, last: games }));
}

/** Checks an experiment whose fields came as flags. */
export function checkFlags(flags: Record<string, unknown>, host = memoryHost()) {
  const fields = new Fields(flags, ([flag]) => ({ file: `--${String(flag)}` }));
  return checkExperiment(readGameField(fields), fields, [], host);
}

/** A workspace whose `e.yaml` is a small arena with these further fields. */
export function smallArena(fields = 'games: 50', files: Record<string, string> = {}) {
  const space = workspace({ 'e.yaml': `rows: 5\ncols: 5\nheroes: 8\nrounds: 10\n${fields}\n`, ...files });
  const listFolder = (folder: string) => readdirSync(space.path(folder)).sort();
  return {
    ...space,
    listFolder,
    readFolder: (folder: string) =>
      Object.fromEntries(listFolder(folder).map((name) => [name, space.read(`${folder}/${name}`)])),
    /** Runs a command line that must succeed, and returns its warnings. */
    run(line: string) {
      const { status, stderr } = space.sim(...line.split(' '));
      expect(status, stderr).toBe(0);
      return stderr;
    },
  };
}
