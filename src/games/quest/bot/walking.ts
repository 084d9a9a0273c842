import type { Random } from '../../../core/random.ts';
import { meanLevel } from '../engine/arithmetic.ts';
import type { Move } from '../engine/moves.ts';
import type { State } from '../engine/state.ts';

/** At the start, and whenever the party's level has risen since it left the Market. */
export const hasOutgrownKit = ({ heroes, shoppedAtLevel }: State): boolean =>
  meanLevel(heroes) > shoppedAtLevel;

/** Goes to the Market and lets `shop` command there if that is due, and otherwise walks at random. */
export function walk(state: State, shop: (state: State) => Move | undefined, random: Random): Move {
  const { setup, block } = state;
  const { map, rules } = setup;
  const isShoppingDue = rules['bot.shops'] === 1 && hasOutgrownKit(state);
  const trade = isShoppingDue && block === map.market ? shop(state) : undefined;
  if (trade) return trade;
  const toMarket = isShoppingDue ? map.wayToMarket(block) : undefined;
  return { verb: 'move', direction: toMarket ?? random.pick(map.exits(block)) };
}
