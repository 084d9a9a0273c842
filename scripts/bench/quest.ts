import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Results } from '../../src/balance/results/results.ts';
import type { MeasureName } from '../../src/core/sampler.ts';
import { grouped } from '../../src/core/wording.ts';
import {
  baseline,
  checksum,
  race,
  ratio,
  run,
  scratchPath,
  sim,
  type Command,
  type Figure,
} from './harness.ts';

const RUNS = 5000;
const TOLERANCE = 3;
const ONE_OF_EACH = ['warrior', 'sorcerer', 'paladin'];
const HARD = { 'monster.level_offset_min': -1, 'monster.level_offset_max': 3 };

/** The figures of `COLUMNS` that the naive bot is known to reach, with other dice. */
const REFERENCE = [
  { name: 'Warrior', party: ['warrior'], figures: [75, 91.2, 6.9, 1.9, 7.7, 5.0, 61] },
  { name: 'Sorcerer', party: ['sorcerer'], figures: [55, 83.4, 14.8, 1.8, 7.1, 5.5, 59] },
  { name: 'Paladin', party: ['paladin'], figures: [59, 85.0, 13.6, 1.3, 6.8, 5.4, 60] },
  { name: 'Warrior, Sorcerer', party: ['warrior', 'sorcerer'], figures: [98, 98.7, 0.3, 1.0, 5.1, 7.6, 120] },
  { name: 'one of each', party: ONE_OF_EACH, figures: [99, 99.1, 0.1, 0.8, 3.4, 9.1, 157] },
  {
    name: 'one of each, hard',
    party: ONE_OF_EACH,
    rules: HARD,
    figures: [54, 84.4, 8.6, 7.0, 9.3, 8.0, 275],
  },
];

const COLUMNS = [
  'seat1',
  'won',
  'lost',
  'stalemate',
  'rounds_per_battle',
  'battles_per_run',
  'steps_per_run',
];

interface Variant {
  readonly rates: { readonly seat1: { readonly mean: number } };
  readonly figures: readonly (MeasureName & { readonly mean: number })[];
}

function experiment(name: string, fields: object): { command: Command; results: string } {
  const [path, out] = [scratchPath(`${name}.json`), scratchPath(name)];
  writeFileSync(path, JSON.stringify({ game: 'quest', ...fields }));
  return {
    command: sim('balance', path, '--workers', '1', '--out', out),
    results: join(out, 'results.json'),
  };
}

/** Shares are in percent. */
function figureOf({ rates, figures }: Variant, row: string): number {
  if (row === 'seat1') return 100 * rates.seat1.mean;
  const { unit, mean } = figures.find((figure) => figure.row === row)!;
  return unit === 'share' ? 100 * mean : mean;
}

function fidelity({ name, figures: expected, ...fields }: (typeof REFERENCE)[number], at: number): Figure {
  const { command, results } = experiment(`quest-reference-${at}`, {
    games: RUNS,
    bots: ['naive'],
    ...fields,
  });
  run(command);
  const { variants } = JSON.parse(readFileSync(results, 'utf8')) as { variants: Variant[] };
  const measured = COLUMNS.map((column) => figureOf(variants[0]!, column));
  const gap = Math.max(...measured.map((figure, column) => Math.abs(figure - expected[column]!)));
  const shown = measured.map((figure) => figure.toFixed(1)).join(' ');
  return {
    work: `${name}: runs won; battles won, lost, stalled; rounds, battles, steps`,
    result: `${shown} (${gap <= TOLERANCE ? 'within' : 'MISSED by'} ${gap.toFixed(1)})`,
    target: `${expected.join(' ')} (within ${TOLERANCE})`,
    checksum: checksum(results),
  };
}

/** Both bots play the same seeds, so the gain has the interval of a paired difference. */
function contest({ name, party, rules }: (typeof REFERENCE)[number], at: number): Figure {
  const fields = { games: RUNS, party, rules, bots: ['naive'], variants: { greedy: { bots: ['greedy'] } } };
  const { command, results } = experiment(`quest-contest-${at}`, fields);
  run(command);
  const { variants } = JSON.parse(readFileSync(results, 'utf8')) as Results;
  const points = (share: number | null): string => (100 * share!).toFixed(1);
  const [naive, greedy] = variants.map(({ rates }) => points(rates.seat1!.mean));
  const { mean, low, high } = variants[1]!.differences.seat1!;
  const [naiveItems, greedyItems] = variants.map(
    ({ figures }) => figures.filter((figure) => figure.table === 'purchases' && figure.mean! > 0).length,
  );
  return {
    work: `${name}: runs won by greedy and naive in ${grouped(RUNS)}; the gain; items ever bought`,
    result: `${greedy!}% and ${naive!}%; ${points(mean)} (${points(low)} to ${points(high)}); ${greedyItems!} and ${naiveItems!}`,
    target: 'a gain above 0',
    checksum: checksum(results),
  };
}

function speed(bot: string, games: number): Figure {
  const { command, results } = experiment(`quest-${bot}`, { games, bots: [bot] });
  const times = race({ quest: command, baseline: baseline() }, 3);
  return {
    work: `${grouped(games)} ${bot} runs of a full party on one worker / baseline`,
    result: `${ratio(times.quest, times.baseline)}, ${grouped(Math.round((1000 * games) / times.quest))} a second`,
    checksum: checksum(results),
  };
}

export const benchQuest = (): Figure[] => [
  ...REFERENCE.map(fidelity),
  ...REFERENCE.map(contest),
  speed('greedy', 5000),
  speed('naive', 20_000),
  speed('random', 3000),
];
