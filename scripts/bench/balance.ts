import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Results } from '../../src/balance/results/results.ts';
import { grouped } from '../../src/core/wording.ts';
import { HERO_CLASSES } from '../../src/games/league/vocabulary.ts';
import {
  againstOther,
  baseline,
  checksum,
  inProject,
  peakMemory,
  race,
  ratio,
  scratchPath,
  sim,
  type Figure,
} from './harness.ts';

const GAMES = 100_000;

const locateResults = (name: string): string => join(scratchPath(name), 'results.json');

function arena(name: string, games: number, workers: number): string[] {
  return ['balance', '--games', String(games), '--workers', String(workers), '--out', scratchPath(name)];
}

function speed(): Figure {
  const times = race({ arena: sim(...arena('speed', GAMES, 1)), baseline: baseline() }, 7);
  return {
    work: `${grouped(GAMES)} arena games on one worker / baseline`,
    result: ratio(times.arena, times.baseline),
    target: '25x',
    checksum: checksum(locateResults('speed')),
  };
}

/** Start-up and the report are not shared between workers, so the gain grows with the run. */
function scaling(games: number, repeats: number): Figure {
  const times = race({ one: sim(...arena('one', games, 1)), two: sim(...arena('two', games, 2)) }, repeats);
  return {
    work: `${grouped(games)} games, one worker / two`,
    result: ratio(times.one, times.two),
    target: 'at least 1.75x',
    checksum: `${checksum(locateResults('one'))} ${checksum(locateResults('two'))}`,
  };
}

function memory(): Figure {
  const [few, many] = [GAMES, 10 * GAMES].map((games) => peakMemory(...arena('memory', games, 2)));
  return {
    work: `peak memory, ${grouped(10 * GAMES)} / ${grouped(GAMES)} games`,
    result: `${many!} / ${few!} MB`,
    target: 'no growth',
  };
}

function tuning(): Figure {
  const ranges = HERO_CLASSES.flatMap((name) => ['--tune', `${name}.hp=300:1000`]);
  const { tune } = race({ tune: sim('balance', ...ranges, '--out', scratchPath('tune')) }, 1);
  const { variants } = JSON.parse(readFileSync(locateResults('tune'), 'utf8')) as Results;
  const spreads = variants.map(({ spread }) => (100 * spread!.mean!).toFixed(1));
  return {
    work: 'tuning the four HP rules: spread',
    result: `${spreads.join(' to ')} points in ${(tune / 1000).toFixed(0)} s`,
    target: '1.5 points, about 60 s',
    checksum: checksum(locateResults('tune')),
  };
}

/** The run fails if a goal is missed. */
function goals(): Figure {
  const file = inProject('examples/league/tune.yaml');
  const { tune } = race({ tune: sim('balance', file, '--workers', '1', '--out', scratchPath('goals')) }, 1);
  const results = JSON.parse(readFileSync(locateResults('goals'), 'utf8')) as Results;
  const reached = results.goals!.map(({ estimate }) => (100 * estimate.mean!).toFixed(1));
  return {
    work: 'tuning twenty rules to goals, on one worker: spread, worst matchup, mutual kills',
    result: `${reached.join(', ')} in ${(tune / 1000).toFixed(0)} s`,
    target: 'at most 3, 70 and 25, under 120 s',
    checksum: checksum(locateResults('goals')),
  };
}

export const benchBalance = (): Figure[] => [
  speed(),
  ...againstOther('the same', arena('other', GAMES, 1), 9, '0.7x'),
  scaling(GAMES, 9),
  scaling(5 * GAMES, 5),
  memory(),
  tuning(),
  goals(),
];
