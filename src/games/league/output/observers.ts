import { capitalised, counted } from '../../../core/wording.ts';
import type { WorksheetStep } from '../engine/arithmetic.ts';
import type { Observer } from '../engine/events.ts';
import type { Effect, Hero } from '../engine/hero.ts';

export const formatHeroName = (hero: Hero): string => `${hero.kind.title} ${hero.id}`;

/** The observer that keeps stage 2's log of events. */
export const greatMagician = (log: (line: string) => void): Observer => ({
  killedInFight: ({ hero, killer }) =>
    log(`Player ${formatHeroName(hero)} was killed by ${formatHeroName(killer)}`),
  levelReached: ({ hero }) => log(`${formatHeroName(hero)} reached level ${hero.level}`),
  angelSpawned: ({ kind, row, col }) => log(`Angel ${kind} was spawned at ${row} ${col}`),
  angelVisited: ({ kind, definition, hero }) => log(`${kind} ${definition.verb} ${formatHeroName(hero)}`),
  killedByAngel: ({ hero }) => log(`Player ${formatHeroName(hero)} was killed by an angel`),
  revived: ({ hero }) => log(`Player ${formatHeroName(hero)} was brought to life by an angel`),
});

const FLOAT_DIGITS = 9;

/** The shortest decimal that stands for this float, which is how Java prints it. */
export function formatFloat(value: number): string {
  for (let digits = 1; digits <= FLOAT_DIGITS && !Number.isInteger(value); digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(value);
}

const OPERAND_NAMES: Partial<Record<string, string>> = { hp: 'HP', maxHp: 'max HP' };

/** As in `plain = round(base 350 x land 1.25) = round(437.5) = 438`. */
export function formatStep({ name, formula, operands, unrounded, result }: WorksheetStep): string {
  const filled = formula.replace(
    /\{(\w+)\}/g,
    (_, operand: string) => `${OPERAND_NAMES[operand] ?? operand} ${formatFloat(operands[operand]!)}`,
  );
  const rounding =
    unrounded === undefined || unrounded === result ? '' : ` = round(${formatFloat(unrounded)})`;
  return `${name} = ${filled}${rounding} = ${formatFloat(result)}`;
}

const describeHero = (hero: Hero): string =>
  `${formatHeroName(hero)} (level ${hero.level}, HP ${hero.hp}/${hero.maxHp})`;
const describeHpChange = (hero: Hero, before: number): string => `HP ${Math.max(before, 0)} -> ${hero.hp}`;
const describeShift = (shift: number): string => `modifiers ${shift < 0 ? '' : '+'}${formatFloat(shift)}`;
export const describeHarm = ({ damage, stuns }: Effect): string =>
  `${damage} damage${stuns ? ' and a stun' : ''}`;

/** The observer that tells what the Great Magician leaves out. Its lines are indented, so they stand apart. */
export const explainer = (log: (line: string) => void): Observer => ({
  effectRan({ hero, effect, hpBefore }) {
    const outcome = `${describeHarm(effect)}, ${describeHpChange(hero, hpBefore)}, ${counted(hero.effectRoundsLeft, 'round')} left`;
    log(`  ${formatHeroName(hero)} suffers ${capitalised(effect.ability)}: ${outcome}`);
  },
  killedByEffect: ({ hero }) => log(`  ${formatHeroName(hero)} dies of it at ${hero.row} ${hero.col}`),
  strategyApplied({ hero, strategy, hpBefore, shift }) {
    log(
      `  ${formatHeroName(hero)} chooses to ${strategy}: ${describeHpChange(hero, hpBefore)} of ${hero.maxHp}, ${describeShift(shift)}`,
    );
  },
  fightStarted({ first, second, terrain }) {
    const ground = `${first.row} ${first.col}, ${terrain ? `on ${terrain}` : 'off the map'}`;
    log(`  ${describeHero(first)} meets ${describeHero(second)} at ${ground}`);
  },
  hit({ attacker, victim, ability, damage, steps }) {
    log(
      `    ${formatHeroName(attacker)} uses ${capitalised(ability)} on ${formatHeroName(victim)}: ${damage}`,
    );
    for (const step of steps) log(`      ${formatStep(step)}`);
  },
  wounded({ hero, hpBefore, effect }) {
    const left =
      effect &&
      `${capitalised(effect.ability)} leaves ${describeHarm(effect)} for ${counted(effect.rounds, 'round')}`;
    log(
      `    ${formatHeroName(hero)} takes ${hpBefore - hero.hp}: ${describeHpChange(hero, hpBefore)}${left ? `; ${left}` : ''}`,
    );
  },
  xpGained: ({ hero, amount }) =>
    log(`  ${formatHeroName(hero)} gains ${amount} XP: ${hero.xp - amount} -> ${hero.xp}`),
  levelReached({ hero }) {
    log(`  ${formatHeroName(hero)} ${hero.alive ? `has HP ${hero.hp}/${hero.maxHp}` : 'stays dead'}`);
  },
  angelVisited({ hero, hpBefore, shift }) {
    log(
      `  ${formatHeroName(hero)}: ${describeHpChange(hero, hpBefore)} of ${hero.maxHp}${shift === 0 ? '' : `, ${describeShift(shift)}`}`,
    );
  },
});
