import type { Policy } from '../../../turns/contract.ts';
import { rawDamage } from '../engine/hero.ts';
import type { Monster } from '../engine/monster.ts';
import { isLegal, type Move } from '../engine/moves.ts';
import type { Setup } from '../engine/setup.ts';
import { isUp, type Battle, type State } from '../engine/state.ts';
import { createShopper } from './naive-shopping.ts';
import { walk } from './walking.ts';

function findWeakest(monsters: readonly Monster[]): number {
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

  const monster = findWeakest(monsters);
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

/** The reference bot: it fights the weakest monster, and shops from a fixed list. */
export function naive({ catalogue, remedy }: Setup): Policy<State, Move> {
  const shop = createShopper(catalogue.stock, remedy);
  return (state, random) => (state.battle ? fight(state, state.battle) : walk(state, shop, random));
}
