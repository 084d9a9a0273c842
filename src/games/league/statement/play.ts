// The parts of the statement that hold the numbers and the readings of a rule table.
import { capitalised, counted } from '../../../core/wording.ts';
import { AMOUNTS, type AngelDefinition, type AngelKind } from '../angels.ts';
import { Rulebook } from '../engine/rulebook.ts';
import { angelKey, listAngels } from '../rules/angel-rules.ts';
import type { LeagueRules } from '../rules/table.ts';
import { HERO_CLASSES, type HeroClass } from '../vocabulary.ts';
import {
  bullets,
  CLASS_TITLES,
  code,
  codeBlock,
  numbered,
  sentences,
  signed,
  table,
  type MarkdownBlocks,
  type StatementScope,
} from './markdown.ts';

/** A key that grows with the level by the key of its name and `_per_level`. */
type GrowingKey<Key = keyof LeagueRules> = Key extends `${infer Start}_per_level`
  ? Start & keyof LeagueRules
  : never;

const formatGrowth = (rules: LeagueRules, key: GrowingKey): string =>
  `${rules[key]} + ${rules[`${key}_per_level`]} × level`;

function describeHeroes({ rules, stages }: StatementScope): MarkdownBlocks {
  const { kinds } = new Rulebook(rules);
  const nextLevel = `${rules['xp.first_level']} + ${rules['xp.per_level']} × level`;
  return [
    '## Heroes',
    table(
      ['Class', 'Maximum HP', 'Home terrain', 'Bonus at home'],
      ...HERO_CLASSES.map((name) => [
        capitalised(name),
        formatGrowth(rules, `${name}.hp`),
        kinds[name].home,
        String(rules[`${name}.land_bonus`]),
      ]),
    ),
    `Everyone begins at level 0, with no XP and full HP. At 0 HP or less a hero is dead${
      stages.includes(2) ? '; it stays on its cell, and keeps everything else in case it is revived' : ''
    }.`,
    `Whenever its XP is at least ${code(nextLevel)}, a hero gains a level and is healed to its new maximum. This repeats until its XP is too low for another level. The XP is not used up, and the hero's effect goes on.`,
  ];
}

function describeRound({ rules, stages }: StatementScope): MarkdownBlocks {
  const [hasStage2, hasBoth] = [stages.includes(2), stages.length > 1];
  const strategy =
    hasStage2 &&
    `${hasBoth ? 'In stage 2, it' : 'It'} applies its strategy, ${
      rules['reading.strategy_when_stunned'] === 'apply' ? 'even if' : 'unless'
    } it is stunned.`;
  const effect = `If its effect has rounds left, it uses one up and takes the effect's damage. If that kills it, its turn is over${
    hasStage2 ? '; nothing is logged' : ','
  } and nobody gains XP.`;
  const turn = numbered(
    ...(rules['reading.strategy_order'] === 'before_effect' ? [strategy, effect] : [effect, strategy]),
    "It moves. If it is stunned, this round's move is lost instead. A hero that has lost moves may walk off the map. That is allowed; there is no terrain outside.",
  );
  return [
    '## A round',
    'A hero is **stunned** for a whole turn if, as the turn begins, it has an effect that stuns and has rounds left.',
    numbered(
      `**Turns.** Each living hero, by rising id:\n${turn}`,
      '**Fights.** List the pairs `a < b` of living heroes that share a cell, sorted by `a` and then by `b`, across the whole map. Each pair fights in that order, unless one of the two has died by then.',
      hasStage2 && `**Angels**, ${hasBoth ? 'in stage 2, ' : ''}in the order of the input.`,
    ),
  ];
}

const MUTUAL_KILLS = {
  xp: 'If both die, both still gain XP and levels, but neither comes back to life.',
  no_xp: 'If both die, neither gains XP.',
  revives:
    'If both die, both still gain XP and levels, and one that gains a level is healed and so lives on.',
};

function tabulateAbilities(rules: LeagueRules): string {
  const { abilities } = new Rulebook(rules);
  const numbers: Partial<Record<string, number | string>> = rules;
  const rows = HERO_CLASSES.flatMap((hero, at) =>
    abilities[at]!.map(({ name }) => {
      const damage = `${hero}.${name}.damage`;
      const base = damage in rules ? formatGrowth(rules, damage as GrowingKey) : '';
      const modifiers = HERO_CLASSES.map((victim) => String(numbers[`${hero}.${name}.vs.${victim}`] ?? ''));
      return [capitalised(hero), capitalised(name), base, ...modifiers];
    }),
  );
  const [first, ...others] = CLASS_TITLES;
  return table(['Class', 'Ability', 'Base damage', `Modifier against ${first!}`, ...others], ...rows);
}

function describeAbilities(rules: LeagueRules): string {
  const every = rules['rogue.backstab.critical_every'];
  const first = rules['reading.first_critical'] === 'first_fight' ? 0 : every - 1;
  const limit = `round(min(${rules['knight.execute.limit_cap']}, ${formatGrowth(rules, 'knight.execute.limit')}) × victim's maximum HP)`;
  const drain = `round((${formatGrowth(rules, 'wizard.drain.share')}) × mod × land × min(${rules['wizard.drain.pool']} × victim's maximum HP, victim's HP))`;
  const deflect = `round(min(${rules['wizard.deflect.share_cap']}, ${formatGrowth(rules, 'wizard.deflect.share')}) × taken × land × mod)`;
  return bullets(
    `**Execute.** If the victim's HP is below ${code(limit)}, the damage is that HP.`,
    `**Slam** leaves an effect: a stun for ${counted(rules['knight.slam.rounds'], 'round')}, with no damage.`,
    `**Ignite** leaves an effect: damage each round, for ${counted(rules['pyromancer.ignite.rounds'], 'round')}. It is worked out during this fight, by the formula above, from a base of ${code(formatGrowth(rules, 'pyromancer.ignite.burn'))}.`,
    `**Backstab.** Count a Rogue's fights from 0, on all terrains. In those numbered ${[0, 1, 2].map((at) => first + at * every).join(', ')} and so on, the base is multiplied by ${rules['rogue.backstab.critical_factor']} if the fight is in woods, and is not rounded.`,
    `**Paralysis** leaves an effect: a stun and the same damage again each round, for ${counted(rules['rogue.paralysis.rounds'], 'round')}, or ${rules['rogue.paralysis.woods_rounds']} if the fight is in woods.`,
    `**Drain.** The damage is ${code(drain)}.`,
    sentences(
      `**Deflect.** The damage is ${code(deflect)}, and 0 against a Wizard.`,
      "`taken` adds up the `plain` of the opponent's two abilities in this fight, a critical Backstab included.",
      rules['reading.deflected_execute'] === 'ordinary'
        ? 'An Execute that kills outright counts with its usual `plain`.'
        : "An Execute that kills outright counts as the Wizard's HP.",
    ),
  );
}

function describeFight({ rules, stages }: StatementScope): MarkdownBlocks {
  const xp = `max(0, ${rules['xp.kill']} - ${rules['xp.kill_per_level']} × (own level - victim's level))`;
  const roundsOnce = rules['reading.rounding'] === 'once';
  return [
    '## A fight',
    'Each hero uses both of its abilities on the other. Work out all four from the state before the fight, then subtract the damage.',
    sentences(
      `A killer gains ${code(xp)} XP, with both levels taken from before the fight.`,
      MUTUAL_KILLS[rules['reading.mutual_kill']],
      stages.includes(2) &&
        'Log the death of `b`, the death of `a`, the levels of `a` and the levels of `b`, in that order.',
    ),
    tabulateAbilities(rules),
    sentences(
      "`level` is always the attacker's, `land` is its bonus if the fight is on its home terrain and 1 otherwise, and `mod` is its present modifier against the victim's class.",
      roundsOnce ? 'Damage is rounded once, and only Deflect uses `plain`:' : 'Damage is rounded twice:',
    ),
    codeBlock(`plain  = round(base × land)\ndamage = round(${roundsOnce ? 'base × land' : 'plain'} × mod)\n`),
    describeAbilities(rules),
    "A hero has one effect at most. A new one takes the old one's place, even if the fight kills the hero. A Wizard's attack leaves the effect as it is.",
  ];
}

const describeShifts = (rules: LeagueRules): MarkdownBlocks => [
  '### Shifts',
  sentences(
    `Strategies and angels **shift** a hero: they add an amount to each of its modifiers, ${
      rules['reading.execute_on_knight'] === 'fixed'
        ? `except that of Execute against a Knight, which stays ${rules['knight.execute.vs.knight']}`
        : 'that of Execute against a Knight included'
    }.`,
    "Add each shift to the modifiers when it happens, because adding up the shifts first rounds differently. A modifier can fall below 0. Its damage is then negative and raises the victim's HP, past the maximum if need be.",
  ),
];

const describeStrategies = (rules: LeagueRules): MarkdownBlocks => [
  '## Strategies',
  "`max` is the hero's maximum HP. A hero that attacks does not also defend. At a threshold exactly, nothing happens.",
  table(
    ['Class', 'Attacks when', 'Loses', 'Shift', 'Defends when', 'Gains', 'Shift'],
    ...HERO_CLASSES.map((name) => [
      capitalised(name),
      `max div ${rules[`${name}.attack.above_divisor`]} < HP < max div ${rules[`${name}.attack.below_divisor`]}`,
      `HP div ${rules[`${name}.attack.cost_divisor`]}`,
      signed(rules[`${name}.attack.shift`]),
      `HP < max div ${rules[`${name}.defend.below_divisor`]}`,
      `HP div ${rules[`${name}.defend.gain_divisor`]}`,
      signed(rules[`${name}.defend.shift`]),
    ]),
  ),
];

const AMOUNT_TITLES = { shift: 'shift', hp: 'HP', xp: 'XP' };

function describeGift(kind: AngelKind, angel: AngelDefinition, rules: LeagueRules): string[] {
  const { verb, power } = angel;
  const amounts = AMOUNTS.filter((amount) => angel[amount]);
  const titles = amounts.map((amount) => AMOUNT_TITLES[amount]).join(', ');
  const powers = {
    kill: 'kills',
    revive: 'revives with this HP',
    promote: `just the XP for the next level; ${titles}`,
  };
  const format = power === 'revive' ? String : signed;
  const formatAmounts = (hero: HeroClass): string =>
    amounts.map((amount) => format(rules[angelKey(kind, hero, amount)]!)).join(', ');
  return [kind, verb, power ? powers[power] : titles || 'nothing', ...HERO_CLASSES.map(formatAmounts)];
}

const describeAngels = (rules: LeagueRules): MarkdownBlocks => [
  '## Angels',
  sentences(
    'An angel visits the living heroes on its cell, by rising id; Spawner visits the dead ones instead.',
    rules['reading.angel_cell'] === 'col_row' &&
      'Its cell has the row and the column swapped: `LifeGiver,0,1` is logged at `0 1`, and visits row 1, column 0.',
    rules['reading.revival'] === 'keeps_effect'
      ? 'A revived hero keeps its effect, with the rounds that were left.'
      : 'A revived hero has no effect.',
  ),
  sentences(
    rules['reading.heal_cap'] === 'capped'
      ? "Whenever an angel changes a hero's HP, up or down, the result is cut to the maximum."
      : "An angel may raise a hero's HP past the maximum.",
    'XP from an angel comes last, goes only to a hero that is still alive, and brings its levels at once.',
  ),
  table(
    ['Angel', 'Logs', 'Gift', ...CLASS_TITLES],
    ...Array.from(listAngels(rules), ([kind, angel]) => describeGift(kind, angel, rules)),
  ),
];

export function describePlay(subject: StatementScope): MarkdownBlocks {
  const { rules, stages } = subject;
  return [
    ...describeHeroes(subject),
    ...describeRound(subject),
    ...describeFight(subject),
    ...(stages.includes(2)
      ? [...describeShifts(rules), ...describeStrategies(rules), ...describeAngels(rules)]
      : []),
  ];
}
