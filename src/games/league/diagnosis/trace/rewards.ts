import type { AngelKind } from '../../angels.ts';
import type { Observer } from '../../engine/events.ts';
import type { Hero } from '../../engine/hero.ts';
import type { Rulebook } from '../../engine/rulebook.ts';
import { formatHeroName } from '../../output/observers.ts';
import type { LeagueRules } from '../../rules/table.ts';
import { describeAngel, nameClass, type MaybeTag, type Recorder, type Tag } from './recorder.ts';

const KILL_XP: Tag = {
  words: 'A kill gives the wrong XP',
  rule: 'A kill gives less XP for each level that the killer is ahead and more for each that it is behind, but never below 0. A death by an effect gives none.',
};
const ANGEL_XP: Tag = {
  words: 'An angel gives the wrong XP',
  rule: 'XPAngel adds its amount to the XP. LevelUpAngel raises the XP to just what the next level takes.',
};
const LEVEL: Tag = {
  words: 'A gain of XP leads to the wrong level',
  rule: 'A hero rises at once through every level that its XP has reached, and the XP is not spent.',
};
const REFILL: Tag = {
  words: 'A new level brings the wrong HP',
  rule: "A new level sets a living hero's HP to its new maximum. A dead hero stays dead.",
  assumes: 'reading.mutual_kill',
};
const ANGEL_HP: Tag = {
  words: 'An angel leaves a hero with the wrong HP',
  rule: 'An angel visits every living hero on its cell. The amount goes by the class, and the HP stops at the maximum.',
  assumes: 'reading.heal_cap',
};
const REVIVAL: Tag = {
  words: 'A revival goes wrong',
  rule: 'Spawner revives every dead hero on its cell, with an HP that goes by the class.',
};
const RISEN_WHILE_DEAD: Tag = {
  words: 'the hero gained a level in the fight that killed it',
  rule: 'A level does not heal a dead hero, which stays dead until Spawner revives it.',
  assumes: 'reading.mutual_kill',
};
const EXACT_XP: Tag = {
  words: 'the XP is exactly what a level takes',
  rule: 'A hero rises as soon as its XP equals what the level takes.',
};

/** Writes down what angels and kills bring: HP, XP and levels. */
export function rewards(rules: LeagueRules, { experience }: Rulebook, recorder: Recorder): Observer {
  const victims = new Map<Hero, { readonly hero: Hero; readonly level: number }>();
  let angel: AngelKind | undefined;
  let visited = 0;
  let angelsInRound = 0;

  const describeVisit = (hero: Hero): MaybeTag[] => [
    describeAngel(angel!),
    ...recorder.describe(hero),
    visited > 1 && 'the angel has already visited another hero',
    angelsInRound > 1 && "it is not the round's first angel",
  ];

  function kill(hero: Hero, amount: number): void {
    const { level, xp } = hero;
    const victim = victims.get(hero)!;
    const conditions = [
      !hero.alive && 'both heroes die',
      level !== victim.level && 'the levels differ',
      level > victim.level && 'the killer has the higher level',
      level < victim.level && 'the killer has the lower level',
      amount === 0 && 'the kill is worth no XP',
      hero.id < victim.hero.id ? 'the killer has the lower id' : 'the killer has the higher id',
      xp > amount && 'the killer already has XP',
      ...recorder.describe(hero, 'the killer'),
      ...recorder.describe(victim.hero, 'the victim'),
    ];
    const formula = `max(0, ${rules['xp.kill']} - ${rules['xp.kill_per_level']} x (level ${level} - level ${victim.level}))`;
    recorder.add(hero, 'xp', KILL_XP, conditions, {
      source: { hero: victim.hero.id, steps: recorder.steps.length },
      working: () => [`${formatHeroName(hero)}: XP ${xp - amount} + ${formula} = ${xp}`],
    });
  }

  function rise(hero: Hero): void {
    const { xp, level: before, kind } = hero;
    let level = before;
    while (xp >= experience.toLeave(level)) level++;
    const isExact = level > before && xp === experience.toReach(level);
    const source = angel ?? 'a kill';
    const conditions = [
      level > before
        ? 'the XP is enough for a level'
        : { words: 'it gains XP but no level', rule: 'XP refills the HP only when it brings a level.' },
      `the XP comes from ${source}`,
      level > before + 1 && 'the XP is enough for several levels',
      isExact && EXACT_XP,
      isExact &&
        level === 1 && { ...EXACT_XP, words: 'the XP is exactly what level 1 takes', broader: EXACT_XP },
      !hero.alive && 'both heroes of the fight die',
      ...recorder.describe(hero),
    ];
    recorder.findPast(hero).context.unshift(...conditions.slice(0, 6));
    const listNeeds = (): string[] =>
      [level, level + 1]
        .filter((next) => next > 0)
        .map((next) => `level ${next} takes ${experience.toReach(next)}`);
    recorder.add(hero, 'level', LEVEL, conditions, {
      working: () => [`${formatHeroName(hero)} has XP ${xp}; ${listNeeds().join(', and ')}`],
    });
    if (level === before) return;
    recorder.add(hero, 'refill', REFILL, conditions, {
      working: () => [`${formatHeroName(hero)}: HP ${kind.hp} + ${kind.hpPerLevel} x level ${level}`],
    });
    const past = recorder.findPast(hero);
    past.levelsFrom.add(source);
    past.hasRisenWhileDead = !hero.alive;
    if (hero.effectRoundsLeft > 0)
      past.effect.unshift({
        words: 'the hero has gained a level under the effect',
        rule: 'A new level does not end an effect.',
      });
    recorder.note(
      'a hero gains a level',
      ...(level > before + 1 ? ['a hero gains several levels'] : []),
      `${source} gives a level`,
    );
  }

  return {
    roundStarted() {
      angel = undefined;
      angelsInRound = 0;
    },
    killedInFight({ hero, killer }) {
      victims.set(killer, { hero, level: hero.level });
      if (!killer.alive) recorder.findPast(hero).killedBy = 'a mutual kill';
      if (!killer.alive) recorder.findPast(hero).context.unshift('both heroes of the fight die');
      recorder.note('a hero dies in a fight', ...(killer.alive ? [] : ['both heroes of a fight die']));
    },
    xpGained({ hero, amount }) {
      const { xp } = hero;
      const working = (): string[] => [`${formatHeroName(hero)}: XP ${xp - amount} + ${amount} = ${xp}`];
      if (angel)
        recorder.add(
          hero,
          'xp',
          ANGEL_XP,
          [...describeVisit(hero), xp > amount && 'the hero already has XP'],
          {
            working,
          },
        );
      else kill(hero, amount);
      rise(hero);
    },
    levelReached: ({ hero }) => recorder.note(`a hero reaches level ${hero.level}`),
    angelSpawned({ kind }) {
      angel = kind;
      visited = 0;
      angelsInRound++;
    },
    angelVisited({ kind, definition, hero, hpBefore, shift }) {
      visited++;
      const { hp, maxHp } = hero;
      const { power, hp: gifts } = definition;
      const past = recorder.findPast(hero);
      const outcome = [
        !hero.alive && 'the visit should kill',
        hp >= maxHp && gifts && 'the healing reaches the maximum',
        power === 'revive' &&
          past.hasLostMoves && {
            words: 'the hero had a move to make while dead',
            rule: 'A dead hero stays on its cell, where Spawner finds it.',
          },
        power === 'revive' && past.hasRisenWhileDead && RISEN_WHILE_DEAD,
        power === 'revive' && `the hero was killed by ${past.killedBy!}`,
        visited > 1 && 'the angel has already visited another hero',
      ];
      past.context = [
        {
          words: power === 'revive' ? 'Spawner revives the hero' : `${kind} visits the hero`,
          hasOwnCode: true,
        },
        ...outcome,
      ];
      const change = `HP ${Math.max(0, hpBefore)} to ${hp}, of at most ${maxHp}`;
      if (gifts ?? power === 'kill')
        recorder.add(
          hero,
          'hp',
          power === 'revive' ? REVIVAL : ANGEL_HP,
          power === 'revive' ? [...outcome, ...describeVisit(hero)] : [...describeVisit(hero), ...outcome],
          {
            working: () => [`${kind} takes ${formatHeroName(hero)} from ${change}`],
          },
        );
      if (shift !== 0) {
        past.shifts.push(shift);
        past.shiftsFrom.add('an angel').add(kind);
      }
      if (!hero.alive) past.killedBy = 'an angel';
      past.wasRevived ||= power === 'revive';
      past.hasRisenWhileDead = false;
      recorder.note(
        'an angel visits a hero',
        `${kind} visits a hero`,
        ...(hero.alive ? [] : ['an angel kills a hero', `${kind} kills a hero`]),
        ...(visited > 1 ? ['an angel visits two heroes'] : []),
        `${kind} visits a ${nameClass(hero)}`,
      );
    },
  };
}
