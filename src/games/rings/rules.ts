import * as z from 'zod';
import { ruleTable, whole, type NumberRule } from '../../core/rule-table.ts';
import { FOLLOWERS, HOLDINGS, ITEMS, namesIn, PERSONALITIES } from './content.ts';

// Each tap of a payment may search through the number of holdings times the cost.
const COPIES = { max: 40 };
const COST = { max: 100 };
const CARD_COUNT = { max: 100 };
const POINTS = { max: 1000 };
const PLAYERS = { min: 2, max: 16 };
const FACTOR = { max: 100 };

const CARD_STATISTICS = {
  count: (value, card) => whole(value, `The ${card} cards in each player's deck`, COPIES),
  cost: (value, card) => whole(value, `The price of each ${card} card`, COST),
  attack: (value, card) => whole(value, `The printed attack of each ${card} card`, POINTS),
  defence: (value, card) => whole(value, `The printed defence of each ${card} card`, POINTS),
  honour: (value, card) => whole(value, `The honour that each ${card} card starts with`, POINTS),
  harvest: (value, card) => whole(value, `The printed harvest of each ${card} card`, POINTS),
  min_honour: (value, card) => whole(value, `The honour that the bearer of each ${card} card needs`, POINTS),
  effect_bonus: (value, card) =>
    whole(value, `What an upgrade adds to both attack and defence of each ${card} card`, POINTS),
  effect_cost: (value, card) => whole(value, `The change that upgrades each ${card} card`, COST),
  durability: (value, card) =>
    whole(value, `The durability that each ${card} card starts with`, { ...POINTS, min: 1 }),
} satisfies Record<string, (value: number, card: string) => NumberRule>;

function cardRules<Name extends string, Statistic extends keyof typeof CARD_STATISTICS>(
  cards: Record<Name, Record<Statistic, number>>,
): Record<`${Name}.${Statistic}`, NumberRule> {
  const rules: Record<string, NumberRule> = {};
  for (const name of namesIn(cards)) {
    const printed = cards[name];
    for (const statistic of namesIn(printed))
      rules[`${name}.${statistic}`] = CARD_STATISTICS[statistic](
        printed[statistic],
        name.replaceAll('_', ' '),
      );
  }
  return rules;
}

export const RULES = ruleTable(
  {
    min_players: whole(2, 'The fewest players', PLAYERS),
    max_players: whole(8, 'The most players', PLAYERS),
    max_rounds: whole(100, 'The round after which the players who remain draw', { min: 1, max: 1000 }),
    provinces: whole(4, 'The provinces that each player starts with', { min: 1, max: 20 }),
    starting_hand: whole(4, 'The fate cards that each player draws at set-up', CARD_COUNT),
    draw_per_round: whole(1, 'The fate cards that each player draws in a starting phase', CARD_COUNT),
    hand_limit: whole(6, 'The most cards that a hand keeps past a final phase', CARD_COUNT),
    equip_limit: whole(3, 'The most followers and items on one personality', CARD_COUNT),
    stronghold_honour: whole(5, "A player's honour, which sets the turn order", POINTS),
    stronghold_harvest: whole(5, 'The harvest of a Stronghold', POINTS),
    province_defence: whole(5, "A province's own defence, and the margin that a conquest must beat", POINTS),
    honour_loss: whole(1, 'The honour that a costly win takes from each surviving attacker', POINTS),
    durability_loss: whole(1, "The durability that a costly win takes from each survivor's items", POINTS),
    ...cardRules(PERSONALITIES),
    ...cardRules(HOLDINGS),
    'mine.link_bonus': whole(2, 'The extra harvest of a mine linked to a gold mine', POINTS),
    'gold_mine.mine_bonus': whole(4, 'The extra harvest of a gold mine linked only to a mine', POINTS),
    'gold_mine.crystal_bonus': whole(
      5,
      'The extra harvest of a gold mine linked only to a crystal mine',
      POINTS,
    ),
    'gold_mine.chain_factor': whole(
      2,
      'The extra harvest of a gold mine in a full chain, in printed harvests',
      FACTOR,
    ),
    'crystal_mine.link_factor': whole(
      1,
      'The extra harvest of a crystal mine whose gold mine has no mine, in printed harvests',
      FACTOR,
    ),
    'crystal_mine.chain_factor': whole(
      3,
      'The extra harvest of a crystal mine in a full chain, in printed harvests',
      FACTOR,
    ),
    ...cardRules(FOLLOWERS),
    ...cardRules(ITEMS),
  },
  ({ min_players, max_players }) =>
    min_players > max_players
      ? {
          keys: ['min_players', 'max_players'],
          reason: `min_players (${min_players}) must not be above max_players (${max_players})`,
        }
      : undefined,
);

export type Rules = typeof RULES.defaults;

export const OPTIONS = z.strictObject({
  honours: z
    .array(z.int().min(0).max(POINTS.max))
    .optional()
    .describe(
      "Each seat's Stronghold honour, in place of the rule stronghold_honour; the highest plays first",
    ),
});

export type Options = z.output<typeof OPTIONS>;

export const seats = (rules: Rules): { min: number; max: number } => ({
  min: rules.min_players,
  max: rules.max_players,
});
