import type { Policy } from '../../../turns/contract.ts';
import { meanLevel } from '../engine/arithmetic.ts';
import { rawDamage } from '../engine/hero.ts';
import type { Monster } from '../engine/monster.ts';
import { isLegal, type Move } from '../engine/moves.ts';
import type { Setup } from '../engine/setup.ts';
import { isUp, type Battle, type State } from '../engine/state.ts';
import { shopper } from './shopping.ts';

function weakestOf(monsters: readonly Monster[]): number {
  let weakest = monsters.findIndex(isUp);
  for (let at = weakest + 1; at < monsters.length; at++) {
    const monster = monsters[at]!;
    if (isUp(monster) && monster.hp < monsters[weakest]!.hp) weakest = at;
  }
  return weakest;
}

function fight(state: State, { actor, monsters }: Battle): Move {
  const { rules, remedy } = state.setup;
  const hero = state.heroes[actor]!;
  const isInDanger = hero.hp * 100 < hero.maxHp * rules['bot.heal_below_percent'];
  if (isInDanger && remedy && hero.inventory.carries(remedy))
    return { verb: 'drink', hero: actor, item: remedy };

  const monster = weakestOf(monsters);
  let best: Move = { verb: 'attack', hero: actor, monster };
  let mostDamage = rawDamage(hero);
  for (const item of hero.inventory.bags) {
    if (item.kind !== 'spell' || rawDamage(hero, item) <= mostDamage) continue;
    const cast: Move = { verb: 'cast', hero: actor, item, monster };
    if (!isLegal(state, cast)) continue;
    best = cast;
    mostDamage = rawDamage(hero, item);
  }
  return best;
}

function headForMarket({ setup: { map }, block }: State): Move | undefined {
  const direction = map.wayToMarket(block);
  return direction && { verb: 'move', direction };
}

/** The reference bot: it fights the weakest monster, shops after each rise of the party's level, and wanders. */
export function greedy({ rules, map, catalogue, remedy }: Setup): Policy<State, Move> {
  const shop = shopper(catalogue.stock, remedy);
  const goShopping = (state: State): Move | undefined =>
    state.block === map.market ? shop(state) : headForMarket(state);

  return (state, random) => {
    if (state.battle) return fight(state, state.battle);
    const isShoppingDue = rules['bot.shops'] === 1 && meanLevel(state.heroes) > state.shoppedAtLevel;
    const shopping = isShoppingDue ? goShopping(state) : undefined;
    return shopping ?? { verb: 'move', direction: random.pick(map.exits(state.block)) };
  };
}
