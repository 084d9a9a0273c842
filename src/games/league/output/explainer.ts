import { capitalised, counted } from '../../../core/wording.ts';
import type { Observer } from '../engine/events.ts';
import type { Effect, Hero } from '../engine/hero.ts';
import type { Step } from '../engine/worksheet.ts';
import { nameOf } from './great-magician.ts';

const FLOAT_DIGITS = 9;

/** The shortest decimal that stands for this float, which is how Java prints it. */
export function showFloat(value: number): string {
  for (let digits = 1; digits <= FLOAT_DIGITS && !Number.isInteger(value); digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(value);
}

const OPERAND_NAMES: Partial<Record<string, string>> = { hp: 'HP', maxHp: 'max HP' };

/** As in `plain = round(base 350 x land 1.25) = round(437.5) = 438`. */
export function formatStep({ name, formula, operands, unrounded, result }: Step): string {
  const filled = formula.replace(
    /\{(\w+)\}/g,
    (_, operand: string) => `${OPERAND_NAMES[operand] ?? operand} ${showFloat(operands[operand]!)}`,
  );
  const rounding = unrounded === undefined || unrounded === result ? '' : ` = round(${showFloat(unrounded)})`;
  return `${name} = ${filled}${rounding} = ${showFloat(result)}`;
}

const describeHero = (hero: Hero): string =>
  `${nameOf(hero)} (level ${hero.level}, HP ${hero.hp}/${hero.maxHp})`;
const describeHpChange = (hero: Hero, before: number): string => `HP ${Math.max(before, 0)} -> ${hero.hp}`;
const describeShift = (shift: number): string => `modifiers ${shift < 0 ? '' : '+'}${showFloat(shift)}`;
export const describeHarm = ({ damage, stuns }: Effect): string =>
  `${damage} damage${stuns ? ' and a stun' : ''}`;

/** The observer that tells what the Great Magician leaves out. Its lines are indented, so they stand apart. */
export const explainer = (log: (line: string) => void): Observer => ({
  effectRan({ hero, effect, hpBefore }) {
    const outcome = `${describeHarm(effect)}, ${describeHpChange(hero, hpBefore)}, ${counted(hero.effectRoundsLeft, 'round')} left`;
    log(`  ${nameOf(hero)} suffers ${capitalised(effect.ability)}: ${outcome}`);
  },
  killedByEffect: ({ hero }) => log(`  ${nameOf(hero)} dies of it at ${hero.row} ${hero.col}`),
  strategyApplied({ hero, strategy, hpBefore, shift }) {
    log(
      `  ${nameOf(hero)} chooses to ${strategy}: ${describeHpChange(hero, hpBefore)} of ${hero.maxHp}, ${describeShift(shift)}`,
    );
  },
  fightStarted({ first, second, terrain }) {
    const ground = `${first.row} ${first.col}, ${terrain ? `on ${terrain}` : 'off the map'}`;
    log(`  ${describeHero(first)} meets ${describeHero(second)} at ${ground}`);
  },
  hit({ attacker, victim, ability, damage, steps }) {
    log(`    ${nameOf(attacker)} uses ${capitalised(ability)} on ${nameOf(victim)}: ${damage}`);
    for (const step of steps) log(`      ${formatStep(step)}`);
  },
  wounded({ hero, hpBefore, effect }) {
    const left =
      effect &&
      `${capitalised(effect.ability)} leaves ${describeHarm(effect)} for ${counted(effect.rounds, 'round')}`;
    log(
      `    ${nameOf(hero)} takes ${hpBefore - hero.hp}: ${describeHpChange(hero, hpBefore)}${left ? `; ${left}` : ''}`,
    );
  },
  xpGained: ({ hero, amount }) =>
    log(`  ${nameOf(hero)} gains ${amount} XP: ${hero.xp - amount} -> ${hero.xp}`),
  levelReached({ hero }) {
    log(`  ${nameOf(hero)} ${hero.alive ? `has HP ${hero.hp}/${hero.maxHp}` : 'stays dead'}`);
  },
  angelVisited({ hero, hpBefore, shift }) {
    log(
      `  ${nameOf(hero)}: ${describeHpChange(hero, hpBefore)} of ${hero.maxHp}${shift === 0 ? '' : `, ${describeShift(shift)}`}`,
    );
  },
});
