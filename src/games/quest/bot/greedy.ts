import type { Random } from '../../../core/random.ts';
import type { Catalogue } from '../content/catalogue.ts';
import type { Potion } from '../content/items.ts';
import { meanLevel } from '../engine/arithmetic.ts';
import { rawDamage } from '../engine/hero.ts';
import { isLegal } from '../engine/legality.ts';
import type { Monster } from '../engine/monster.ts';
import type { Move } from '../engine/move.ts';
import { isUp, type Battle, type Run } from '../engine/state.ts';
import { shopper } from './shopping.ts';

function weakestOf(monsters: readonly Monster[]): number {
  let weakest = monsters.findIndex(isUp);
  for (let at = weakest + 1; at < monsters.length; at++) {
    const monster = monsters[at]!;
    if (isUp(monster) && monster.hp < monsters[weakest]!.hp) weakest = at;
  }
  return weakest;
}

function fight(run: Run, { actor, monsters }: Battle, remedy: Potion | undefined): Move {
  const hero = run.heroes[actor]!;
  const isInDanger = hero.hp * 100 < hero.maxHp * run.rules['bot.heal_below_percent'];
  if (isInDanger && remedy && hero.inventory.carries(remedy))
    return { verb: 'drink', hero: actor, item: remedy };

  const monster = weakestOf(monsters);
  let best: Move = { verb: 'attack', hero: actor, monster };
  let mostDamage = rawDamage(hero);
  for (const item of hero.inventory.bags) {
    if (item.kind !== 'spell' || rawDamage(hero, item) <= mostDamage) continue;
    const cast: Move = { verb: 'cast', hero: actor, item, monster };
    if (!isLegal(run, cast)) continue;
    best = cast;
    mostDamage = rawDamage(hero, item);
  }
  return best;
}

function headForMarket({ map, block }: Run): Move | undefined {
  const direction = map.wayToMarket(block);
  return direction && { verb: 'move', direction };
}

/** The reference bot: it fights the weakest monster, shops after each rise of the party's level, and wanders. */
export function greedyBot(
  { stock }: Catalogue,
  remedy: Potion | undefined,
): (run: Run, random: Random) => Move {
  const shop = shopper(stock, remedy);
  const goShopping = (run: Run): Move | undefined =>
    run.block === run.map.market ? shop(run) : headForMarket(run);

  return (run, random) => {
    if (run.battle) return fight(run, run.battle, remedy);
    const isShoppingDue = run.rules['bot.shops'] === 1 && meanLevel(run.heroes) > run.shoppedAtLevel;
    const errand = isShoppingDue ? goShopping(run) : undefined;
    return errand ?? { verb: 'move', direction: random.pick(run.map.exits(run.block)) };
  };
}
