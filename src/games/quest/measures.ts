import { given, sumBy } from '../../core/lists.ts';
import { mean, share, type Measure } from '../../core/sampler.ts';
import type { Components } from '../../turns/contract.ts';
import type { Move } from './engine/moves.ts';
import {
  BATTLE_ENDS,
  countBattles,
  countRounds,
  isWon,
  type BattleEnd,
  type PastBattle,
  type Setup,
  type State,
} from './engine/state.ts';

/** Levels from this one up share a row, so that all variants have the same rows. */
const LAST_LEVEL_ROW = 10;

const BATTLE_ROWS: Readonly<Record<BattleEnd, string>> = {
  victory: 'won',
  defeat: 'lost',
  flight: 'fled',
  stalemate: 'stalemate',
};

function buildDefeatMeasures(level: number): Measure<State>[] {
  const row = `level_${level}${level === LAST_LEVEL_ROW ? '_up' : ''}`;
  const isInRow = ({ partyLevel }: PastBattle): boolean => Math.min(partyLevel, LAST_LEVEL_ROW) === level;
  const battles = ({ pastBattles }: State): number => sumBy(pastBattles, (battle) => Number(isInRow(battle)));
  const defeats = ({ pastBattles }: State): number =>
    sumBy(pastBattles, (battle) => Number(battle.end === 'defeat' && isInRow(battle)));
  return [
    share('defeats', row, 'share_of_defeats', (state) => [defeats(state), countBattles(state, 'defeat')]),
    share('defeats', row, 'battles_lost', (state) => [defeats(state), battles(state)]),
  ];
}

export const measures = ({ catalogue }: Setup): Measure<State>[] => [
  ...BATTLE_ENDS.map((end) =>
    share<State>('battles', BATTLE_ROWS[end], 'share', (state) => [
      countBattles(state, end),
      state.pastBattles.length,
    ]),
  ),
  mean('pace', 'rounds_per_battle', 'mean', (state) => [countRounds(state), state.pastBattles.length]),
  mean('pace', 'battles_per_run', 'mean', ({ pastBattles }) => [pastBattles.length, 1]),
  mean('pace', 'steps_per_run', 'mean', ({ steps }) => [steps, 1]),
  mean('pace', 'steps_per_won_run', 'mean', (state) => (isWon(state) ? [state.steps, 1] : [0, 0])),
  ...Array.from({ length: LAST_LEVEL_ROW }, (_, at) => buildDefeatMeasures(at + 1)).flat(),
  ...catalogue.stock.map((item) =>
    mean<State>('purchases', item.id, 'per_run', ({ purchases }) => [
      sumBy(purchases, (bought) => Number(bought === item)),
      1,
    ]),
  ),
];

export const CAPTIONS = {
  battles:
    'The share of finished battles that the party won, lost or fled from, or that ended in a stalemate at the ' +
    'limit on rounds.',
  pace:
    'The mean rounds of a finished battle, finished battles of a run, and steps of a run and of a won run. A step ' +
    'is one command.',
  defeats:
    "By the party's level as a battle began. Share of defeats is the share of all defeats that came at that level, " +
    'and battles lost the share of the battles at that level that were lost.',
  purchases:
    'Per run is how many the party bought in a run, on average. It shows what the bot chose, while --strength ' +
    'measures what an item causes.',
};

export const describeSeat = ({ party }: Setup): string => party.map((hero) => hero.class).join(' + ');

export const components: Components<Setup, State, Move> = {
  kind: 'item',
  without: 'A party that goes without an item cannot buy it, and loses any that it started with.',
  listNames: ({ catalogue }) => catalogue.items.map(({ id }) => id),
  listUsed({ steps, setup }, move) {
    const named = 'item' in move && move.verb !== 'sell' ? [move.item] : [];
    // No command names the gear that the heroes start with, so the run's first command counts as using it.
    const worn = steps === 0 ? given(...setup.party[0]!.kit.slots) : [];
    return [...named, ...worn].map(({ id }) => id);
  },
  withhold(state, _seat, name) {
    const item = state.setup.catalogue.find(name)!;
    state.withheld = item;
    for (const hero of state.heroes) hero.inventory = hero.inventory.withoutAny(item);
  },
};
