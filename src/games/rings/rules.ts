import * as z from 'zod';
import { keysEndingIn } from '../../core/content.ts';
import { growingTable, ruleTable, whole, type Conflict, type ValuesOf } from '../../core/rule-table.ts';
import {
  buildCardRules,
  NUMBER_NAMES,
  POINTS,
  STANDARD_DECK,
  type CardNumber,
  type ContentOptions,
} from './content/cards.ts';

const CARD_COUNT = { max: 100 };
const PLAYERS = { min: 2, max: 16 };
const FACTOR = { max: 100 };

const DEFINITIONS = {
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
};

const MINE_CHAINS = {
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
};

export type Rules = ValuesOf<typeof DEFINITIONS & typeof MINE_CHAINS> &
  Readonly<Record<`${string}.${CardNumber}`, number>>;

function findConflict({ min_players, max_players }: ValuesOf<typeof DEFINITIONS>): Conflict | undefined {
  if (min_players <= max_players) return undefined;
  const reason = `min_players (${min_players}) must not be above max_players (${max_players})`;
  return { keys: ['min_players', 'max_players'], reason };
}

export const RULES = growingTable<Rules, ContentOptions>(keysEndingIn(NUMBER_NAMES), (sources) => {
  const { dynasty, fate, decks } = buildCardRules(sources);
  return ruleTable({ ...DEFINITIONS, ...dynasty, ...MINE_CHAINS, ...fate, ...decks }, findConflict);
});

export const OPTIONS = z.strictObject({
  honours: z
    .array(z.int().min(0).max(POINTS.max))
    .optional()
    .describe(
      "Each seat's Stronghold honour, in place of the rule stronghold_honour; the highest plays first",
    ),
  cards: z.string().min(1).optional().describe('A CSV file that replaces the standard cards'),
  decks: z
    .array(z.string().min(1))
    .max(PLAYERS.max)
    .optional()
    .describe(
      `Each seat's deck: a CSV file of ids and counts, or ${STANDARD_DECK} for the counts of the card file`,
    ),
  factions: z
    .record(z.string(), z.string().min(1))
    .optional()
    .describe(
      'Decks by name, which an experiment deals to the seats and compares; each is given as in decks',
    ),
});

export type Options = z.output<typeof OPTIONS>;

export const seats = (rules: Rules): { min: number; max: number } => ({
  min: rules.min_players,
  max: rules.max_players,
});
