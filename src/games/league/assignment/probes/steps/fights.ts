import { sumOf } from '../../../../../core/lists.ts';
import type { Tag } from '../../../../../core/probing.ts';
import { capitalised } from '../../../../../core/wording.ts';
import type { Hit, Observer } from '../../../engine/events.ts';
import type { Hero } from '../../../engine/hero.ts';
import { terrainAt } from '../../../engine/script.ts';
import type { Step } from '../../../engine/worksheet.ts';
import { showFloat } from '../../../output/explainer.ts';
import { nameOf } from '../../../output/great-magician.ts';
import type { LeagueInput, Terrain } from '../../../vocabulary.ts';
import { classOf, type Condition, type Journal } from './journal.ts';

const DAMAGE: Tag = {
  words: 'An attack deals the wrong damage',
  rule: 'Both attacks are worked out from the state before the fight, each as the sum of its two abilities.',
};
const EXECUTE: Tag = {
  words: "Execute's outright kill goes wrong",
  rule: "Execute kills outright below its limit: a share of the victim's maximum HP, which grows with the Knight's level up to a cap.",
};
const SHIFT_RULE =
  "Strategies and angels add their shift to each of a hero's modifiers, for the rest of the game.";
const ROUNDING_RULE =
  'Each product is a float, and is rounded to the nearest whole number, with halves going up.';

const NAMED_OPERANDS = new Set(['level', 'land', 'mod', 'taken']);

/** As in `Slam: base = 100 + 40 x level 1 = 140, plain = round(140 x land 1.15) = 161, ...`. */
function showHit({ ability, steps }: Hit, keeps: (step: Step) => boolean): string {
  const shown = steps.filter(keeps).map(({ name, formula, operands, result }) => {
    const filled = formula.replace(
      /\{(\w+)\}/g,
      (_, operand: string) =>
        `${NAMED_OPERANDS.has(operand) ? `${operand} ` : ''}${showFloat(operands[operand]!)}`,
    );
    return `${name} = ${filled} = ${showFloat(result)}`;
  });
  return `${capitalised(ability)}: ${shown.join(', ')}`;
}

const isOfLimit = ({ ability }: Hit, { name }: Step): boolean =>
  ability === 'execute' && (name === 'share' || name === 'limit');
const isOfDamage = (hit: Hit, step: Step): boolean =>
  !isOfLimit(hit, step) &&
  hit.steps.indexOf(step) <= hit.steps.findIndex(({ name }) => name === 'damage') &&
  !(step.name === 'plain' && step.operands.land === 1);

const isCritical = ({ operands }: Step): boolean => 'critical' in operands;
const isCapped = ({ operands: { cap, start, growth, level } }: Step): boolean =>
  cap !== undefined && start! + growth! * level! > cap + 1e-6;

function arithmeticOf(hits: readonly Hit[]): Condition[] {
  const steps = hits.flatMap((hit) => hit.steps.filter((step) => isOfDamage(hit, step)));
  const fractions = (name: string): number[] =>
    steps.flatMap((step) => (step.name === name && step.unrounded !== undefined ? step.unrounded % 1 : []));
  const all = [...fractions('plain'), ...fractions('damage')];
  const rounding = (words: string): Tag => ({ words, rule: ROUNDING_RULE });
  return [
    steps.some(isCritical) && {
      words: 'the Backstab is critical',
      rule: 'A Rogue counts all its fights, on any terrain, and its critical hits fall only in woods.',
    },
    steps.some(({ name, operands, result }) => name === 'pool' && result === operands.hp) &&
      "Drain's pool is the victim's own HP",
    steps.some(isCapped) && "Deflect's share is at its cap",
    steps.some(({ operands: { mod } }) => mod !== undefined && mod <= 0) && 'a modifier is 0 or less',
    steps.some(({ operands: { mod } }) => mod === 1) && 'a modifier is exactly 1',
    all.some((part) => part >= 0.5) && rounding('a product should be rounded up'),
    all.some((part) => Math.abs(part - 0.5) < 0.001) && rounding('a product ends in a half'),
    fractions('damage').some((part) => part >= 0.5) && rounding('a hit should be rounded up'),
    fractions('plain').some((part) => part !== 0) && rounding('the land bonus leaves a fraction'),
  ];
}

/** Writes down each attack. */
export function fights(input: LeagueInput, journal: Journal): Observer {
  let terrain: Terrain | undefined;
  let stepsBefore = 0;
  let hits: Hit[] = [];

  function shiftsOf(hero: Hero, role: string): Condition[] {
    const { shifts, shiftsFrom } = journal.pastOf(hero);
    return [
      shifts > 0 && `${role}'s modifiers have been shifted`,
      ...[...shiftsFrom].map((source) => `${role} has a shift from ${source}`),
      shifts > 1 && `${role} has several shifts`,
    ].map((words) => words && { words, rule: SHIFT_RULE });
  }

  function attack(attacker: Hero, victim: Hero): void {
    const [own, incoming] = [attacker, victim].map((hero) => hits.filter((hit) => hit.attacker === hero)) as [
      Hit[],
      Hit[],
    ];
    const { hp } = victim;
    const damage = sumOf(own, (hit) => hit.damage);
    // Deflect depends on the attack that the Wizard takes, which has just been written down.
    const deflects = attacker.kind.name === 'wizard' && victim.kind.name !== 'wizard';
    const source = { hero: attacker.id, steps: deflects ? journal.steps.length : stepsBefore };
    const ofAttacker = [
      ...journal.describe(attacker, 'the attacker'),
      ...shiftsOf(attacker, 'the attacker'),
      terrain === attacker.kind.home
        ? 'the attacker is on its home terrain'
        : 'the attacker is off its home terrain',
    ];
    const conditions = [
      ...ofAttacker,
      ...journal.describe(victim, 'the victim'),
      attacker.id < victim.id ? 'the attacker has the lower id' : 'the attacker has the higher id',
      attacker.fights > 0 ? 'the attacker has fought before' : "it is the attacker's first fight",
      attacker.kind.name === 'rogue' && `it is the Rogue's fight number ${attacker.fights + 1}`,
      terrain && `the terrain is ${terrain}`,
      terrain === victim.kind.home && 'the victim is on its home terrain',
      terrain !== terrainAt(input.terrain, input.heroes[attacker.id]!) &&
        'the attacker began on other terrain',
      sumOf(incoming, (hit) => hit.damage) >= attacker.hp && 'the attacker dies in the same fight',
      ...arithmeticOf(own),
      hp < victim.maxHp && 'the victim is wounded',
      victim.effectRoundsLeft > 0 && 'the victim is under an effect',
      attacker.effectRoundsLeft > 0 && 'the attacker is under an effect',
      ...(deflects ? deflected(victim, incoming) : []),
    ];
    const working = (): string[] => [
      ...own.map((hit) => showHit(hit, (step) => isOfDamage(hit, step))),
      `${nameOf(victim)}: HP ${hp} - ${own.map((hit) => hit.damage).join(' - ')} = ${hp - damage}`,
    ];
    if (own[0]!.ability === 'execute') execute(own as [Hit, Hit]);
    journal.add(victim, 'hp', DAMAGE, conditions, { source, working, isMasked: damage >= hp });
    if (attacker.kind.name === 'wizard') return;
    journal.pastOf(victim).effect = [
      terrain === 'woods' ? 'the effect began in woods' : 'the effect began outside woods',
      victim.effectRoundsLeft > 0 && 'the effect has replaced another',
      ...ofAttacker,
    ];
  }

  const deflected = (victim: Hero, incoming: readonly Hit[]): Condition[] => [
    incoming.some(({ steps }) => steps.some(isCritical)) && 'the Wizard takes a critical Backstab',
    incoming.some(({ steps }) => steps.at(-1)!.formula.startsWith('all of')) &&
      'Execute kills the Wizard outright',
    journal.pastOf(victim).shifts > 0 && "the victim's modifiers have been shifted",
    victim.fights > 0 && 'the victim has fought before',
  ];

  /** Only a victim that an ordinary attack would leave alive tells where the limit is. */
  function execute([hit, slam]: readonly [Hit, Hit]): void {
    const { attacker, victim, steps } = hit;
    const { hp } = victim;
    const resultOf = (name: string): number => steps.find((step) => step.name === name)!.result;
    const land = terrain === attacker.kind.home ? attacker.kind.landBonus : 1;
    const ordinary = Math.round(resultOf('base') * land * attacker.modifier(victim.kind.index)) + slam.damage;
    if (ordinary >= hp || hp > victim.maxHp * 0.6) return;
    const isOutright = hp < resultOf('limit');
    const conditions = [
      isOutright ? "the victim's HP is below the limit" : "the victim's HP is above the limit",
      ...journal.describe(attacker, 'the Knight').slice(1),
      steps.some(isCapped) ? 'the limit is at its cap' : 'the limit is short of its cap',
      ...journal.describe(victim, 'the victim'),
    ];
    const working = (): string[] => [
      showHit(hit, (step) => isOfLimit(hit, step)),
      `${nameOf(victim)} has HP ${hp}, so it ${isOutright ? 'dies' : `takes only ${ordinary}`}`,
    ];
    const source = { hero: attacker.id, steps: stepsBefore };
    journal.add(victim, 'hp', EXECUTE, conditions, { source, working, isLifeOrDeath: true });
  }

  return {
    fightStarted(event) {
      const { first, second } = event;
      terrain = event.terrain;
      stepsBefore = journal.steps.length;
      hits = [];
      for (const hero of [first, second]) journal.pastOf(hero).context.unshift('the hero fights');
      journal.note(
        'two heroes fight',
        `a ${classOf(first)} fights`,
        `a ${classOf(second)} fights`,
        `a ${classOf(first)} fights a ${classOf(second)}`,
      );
    },
    hit(hit) {
      // After the fourth, the attacks land and the state before the fight is gone.
      if (hits.push(hit) < 4) return;
      attack(hit.victim, hit.attacker);
      attack(hit.attacker, hit.victim);
    },
  };
}
