import type { Random } from '../../../core/random.ts';
import { listed } from '../../../core/wording.ts';
import type { Narrator } from '../../../turns/contract.ts';
import { isTwoHanded, type Gear, type Item } from '../content/items.ts';
import type { Direction, RunEnd } from '../vocabulary.ts';
import { endBattle } from './aftermath.ts';
import { capped, meanLevel, percentOf } from './arithmetic.ts';
import { cast, strike } from './attacks.ts';
import { finishTurn, startBattle } from './battle.ts';
import { createHero, drink, heroFigures, heroName, type Hero } from './hero.ts';
import type { Slot } from './inventory.ts';
import type { Move } from './move.ts';
import { countBattles, type Run, type Setup } from './state.ts';

export function startRun({ rules, map, catalogue, party }: Setup, random: Random, narrate?: Narrator): Run {
  const heroes = party.map((recruit, at) => createHero(recruit, at + 1, rules, random));
  const run: Run = {
    rules,
    map,
    catalogue,
    random,
    narrate,
    heroes,
    pastBattles: [],
    purchases: [],
    block: map.start,
    battle: undefined,
    steps: 0,
    shoppedAtLevel: 0,
    displaced: undefined,
  };
  for (const hero of heroes) narrate?.(`${heroName(hero)} sets out in ${map.name}: ${heroFigures(hero)}.`);
  enter(run, map.start);
  return run;
}

/** Plays one legal command, with all that follows from it up to the next decision. */
export function takeStep(run: Run, move: Move): void {
  const { battle } = run;
  run.steps++;
  run.displaced = undefined;
  if (move.verb !== 'flee') obey(run, move);
  if (!battle) return;
  const end = move.verb === 'flee' ? 'flight' : finishTurn(run, battle);
  if (end) endBattle(run, battle, end);
}

/** Undefined while the run goes on. */
export function endOf({ battle, heroes, steps, rules }: Run): RunEnd | undefined {
  if (!battle && heroes.every(({ level }) => level >= rules.goal_level)) return 'goal';
  return steps >= rules.step_cap ? 'step_cap' : undefined;
}

export const hasTooManyDefeats = (run: Run): boolean =>
  countBattles(run, 'defeat') > run.rules.allowed_defeats;

export const isWon = (run: Run): boolean => endOf(run) === 'goal' && !hasTooManyDefeats(run);

function obey(run: Run, move: Exclude<Move, { verb: 'flee' }>): void {
  const { heroes, battle } = run;
  switch (move.verb) {
    case 'move':
      walk(run, move.direction);
      break;
    case 'buy':
      buy(run, heroes[move.hero]!, move.item);
      break;
    case 'sell':
      sell(run, heroes[move.hero]!, move.item);
      break;
    case 'equip':
      equip(run, heroes[move.hero]!, move.item, move.slot);
      break;
    case 'drink':
      drink(heroes[move.hero]!, move.item, run.rules, run.narrate);
      break;
    case 'attack':
      strike(run, heroes[move.hero]!, battle!.monsters[move.monster]!);
      break;
    case 'cast':
      cast(run, battle!, heroes[move.hero]!, move.item, battle!.monsters[move.monster]!);
      break;
  }
}

function walk(run: Run, direction: Direction): void {
  if (run.block === run.map.market) run.shoppedAtLevel = meanLevel(run.heroes);
  enter(run, run.map.neighbour(run.block, direction)!);
}

function enter(run: Run, block: number): void {
  const isMarket = block === run.map.market;
  run.block = block;
  run.narrate?.(`The party enters ${isMarket ? 'the Market at ' : ''}${run.map.label(block)}.`);
  if (!isMarket && run.random.between(1, 100) <= run.rules['encounter.percent']) startBattle(run);
}

function buy(run: Run, hero: Hero, item: Item): void {
  hero.money -= item.price;
  hero.inventory = hero.inventory.with(item);
  run.purchases.push(item);
  run.narrate?.(`  ${heroName(hero)} buys ${item.id} for ${item.price} and has ${hero.money} money.`);
}

function sell(run: Run, hero: Hero, item: Item): void {
  const price = percentOf(item.price, run.rules['market.sell_percent']);
  hero.money = capped(hero.money + price);
  hero.inventory = hero.inventory.without(item);
  run.narrate?.(`  ${heroName(hero)} sells ${item.id} for ${price} and has ${hero.money} money.`);
}

function equip(run: Run, hero: Hero, gear: Gear, slot: Slot): void {
  const displaced = hero.inventory.displacedBy(gear, slot);
  hero.inventory = hero.inventory.equipping(gear, slot);
  run.displaced = displaced[0] && { hero: hero.number - 1, item: displaced[0] };
  run.narrate?.(`  ${heroName(hero)} equips ${describeSwap(gear, slot, displaced)}.`);
}

function describeSwap(gear: Gear, slot: Slot, displaced: readonly Gear[]): string {
  const ids = displaced.map(({ id }) => id);
  const where = isTwoHanded(gear) ? 'both slots' : `slot ${slot + 1}`;
  return `${gear.id} in ${where}${ids.length > 0 ? `, in place of ${listed(ids, 'and')}` : ''}`;
}
