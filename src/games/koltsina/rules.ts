import * as z from 'zod';
import { flag, ruleTable, whole } from '../../core/rule-table.ts';
import { counted, listed } from '../../core/wording.ts';
import { DECK } from './content.ts';

const POINTS = { max: 1000 };
const ROUNDS = { min: 1, max: 1000 };

/** Why the cards cannot be dealt out to any of these numbers of seats, if they cannot. */
export function describeUnevenDeal(
  rules: Record<'table_size' | 'hand_size', number>,
  seatCounts: readonly number[],
): string | undefined {
  const stock = DECK.length - rules.table_size;
  if (seatCounts.some((count) => stock % (count * rules.hand_size) === 0)) return undefined;
  return (
    `table_size ${rules.table_size} leaves ${stock} cards, which do not make whole deals of ` +
    `${counted(rules.hand_size, 'card')} (hand_size) to each of ${listed(seatCounts.map(String))} seats`
  );
}

export const RULES = ruleTable(
  {
    teams: flag(0, '1: four players, where seats 1 and 3 share a pile against seats 2 and 4'),
    hand_size: whole(4, 'Cards that each seat gets in a deal', { min: 1, max: 26 }),
    table_size: whole(4, 'Cards turned face up to open a round', { max: 50 }),
    shuffle: flag(1, '0: every round is dealt in card order'),
    must_capture: flag(1, '1: a seat that can capture may not trail'),
    leftover_to_last: flag(1, '1: what stays on the table goes to the side that captured last'),
    cards_threshold: whole(26, 'With two sides, a pile must be larger than this to earn points_cards', {
      max: 52,
    }),
    points_cards: whole(2, 'Points for the large pile', POINTS),
    points_clubs: whole(1, 'Points for the most clubs', POINTS),
    points_2C: whole(1, 'Points for the two of clubs', POINTS),
    points_10D: whole(1, 'Points for the ten of diamonds', POINTS),
    rounds: whole(1, 'Rounds in a match that has no target_score', ROUNDS),
    target_score: whole(0, 'The total at which a sole leader wins; 0 for none'),
    round_cap: whole(100, 'The most rounds that any match lasts', ROUNDS),
  },
  (rules) => {
    const reason = describeUnevenDeal(rules, [2, 3, 4]);
    return reason === undefined ? undefined : { keys: ['table_size', 'hand_size'], reason };
  },
);

export type Rules = typeof RULES.defaults;

export const OPTIONS = z.object({});

export type Options = z.output<typeof OPTIONS>;

export const seats = ({ teams }: Rules): { min: number; max: number } => ({ min: teams ? 4 : 2, max: 4 });
