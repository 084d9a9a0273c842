import { given } from '../../../../core/lists.ts';
import { capitalised, counted } from '../../../../core/wording.ts';
import { isSameCell } from '../../assignment/scripts.ts';
import { div } from '../../engine/arithmetic.ts';
import type { Events, Observer } from '../../engine/events.ts';
import type { Hero } from '../../engine/hero.ts';
import { formatHeroName } from '../../output/observers.ts';
import { detectStage, type Cell, type LeagueInput } from '../../vocabulary.ts';
import { REPLACED, REPLACING_RULE } from './fights.ts';
import { nameClass, toTags, type MaybeTag, type Recorder, type Tag } from './recorder.ts';

export const MOVE: Tag = {
  words: 'A hero ends on the wrong cell',
  rule: 'A living hero makes the move of its letter, unless it is stunned: then the move is lost.',
};
const EFFECT: Tag = {
  words: 'The damage over time is wrong',
  rule: "An effect's damage is worked out in its fight, and rounded like any hit. It is dealt at the start of each of its rounds, until a new effect replaces it.",
};
const STRATEGY: Tag = {
  words: 'A strategy goes wrong',
  rule: 'Before its move in each round, a hero that is not stunned attacks or defends if its HP is strictly within that range.',
  assumes: 'reading.strategy_when_stunned',
};
const AT_THRESHOLD: Tag = {
  words: 'its HP is exactly at a threshold',
  rule: 'Every comparison is strict: exactly at a threshold, a hero neither attacks nor defends.',
};

const FOLLOWS_DEAD: Tag = {
  words: 'a hero with a lower id is dead',
  rule: "A round's line of moves has a letter for every hero, dead or alive.",
  needsOwnMap: true,
};

const DIRECTIONS: Readonly<Record<string, string>> = { U: 'up', D: 'down', L: 'left', R: 'right' };

function edgeReached(move: string, { row, col }: Cell, { terrain }: LeagueInput): string | false {
  if (move === 'U' || move === 'L')
    return (move === 'U' ? row : col) === 0 && `${move === 'U' ? 'row' : 'column'} 0`;
  if (move === 'D') return row === terrain.length - 1 && 'the last row';
  return move === 'R' && col === terrain[0]!.length - 1 && 'the last column';
}

/** The thresholds of a hero's strategies, and what it makes of them. */
function strategyWorking(hero: Hero, hp: number, chosen: 'attack' | 'defend' | undefined): () => string[] {
  const { maxHp, hp: after, kind } = hero;
  const { attackAbove, attackBelow, attackCost, defendBelow, defendGain } = kind.strategies;
  const bound = (divisor: number): string => `${maxHp} div ${divisor} = ${div(maxHp, divisor)}`;
  const change = chosen === 'attack' ? `- ${hp} div ${attackCost}` : `+ ${hp} div ${defendGain}`;
  return () => [
    `${formatHeroName(hero)} attacks above ${bound(attackAbove)} and below ${bound(attackBelow)}, and defends below ${bound(defendBelow)}`,
    chosen ? `At HP ${hp} it ${chosen}s: ${hp} ${change} = ${after}` : `At HP ${hp} it does neither here`,
  ];
}

/** Writes down each hero's effect, strategy and move. */
export function turns(input: LeagueInput, recorder: Recorder): Observer {
  const effects = new Map<Hero, Events['effectRan']>();
  const strategies = new Map<Hero, Events['strategyApplied']>();
  let round = 0;
  let letters = '';

  function suffer(hero: Hero, { effect, hpBefore }: Events['effectRan']): void {
    const name = capitalised(effect.ability);
    const turn = effect.rounds - hero.effectRoundsLeft;
    const conditions = [
      effect.damage === 0 && { words: `${name} has replaced another effect`, rule: REPLACING_RULE },
      { words: `the effect is that of ${name}`, bearsOnRounding: true, hasOwnCode: true },
      hero.hp === 0 && 'the effect leaves exactly 0 HP',
      !hero.alive && 'the effect should kill',
      ...recorder.findPast(hero).effect,
      turn > 1 && 'the effect is past its first round',
      hero.effectRoundsLeft === 0 && 'the effect is in its last round',
      `the effect is in its round ${turn}`,
      ...recorder.describe(hero),
    ];
    recorder.note(...(hero.alive ? [] : ['an effect kills a hero']), `a hero suffers ${name}'s effect`);
    // A bare stun has no damage to get wrong, unless an older effect's goes on.
    if (effect.damage === 0 && !conditions.includes(REPLACED)) return;
    const { effectWorking } = recorder.findPast(hero);
    recorder.add(hero, 'hp', EFFECT, conditions, {
      working: () => [
        ...given(effectWorking?.()),
        `${name}, round ${turn} of ${effect.rounds}: HP ${hpBefore} - ${effect.damage} = ${hpBefore - effect.damage}`,
      ],
    });
  }

  function choose(hero: Hero, isStunned: boolean, meets: boolean): void {
    const applied = strategies.get(hero);
    const hp = applied?.hpBefore ?? hero.hp;
    const { attackAbove, attackBelow, defendBelow, defendGain } = hero.kind.strategies;
    const past = recorder.findPast(hero);
    const chosen = applied && {
      words: `the hero should ${applied.strategy}`,
      bearsOnRounding: true,
      hasOwnCode: true,
    };
    const isAt = (divisor: number): boolean => hp === div(hero.maxHp, divisor);
    const edge =
      !isStunned && (isAt(attackBelow) ? 'upper' : [attackAbove, defendBelow].some(isAt) && 'lower');
    const conditions: MaybeTag[] = [
      isStunned && {
        words: 'the hero is stunned',
        rule: 'A stunned hero applies no strategy, not even its last one.',
        assumes: 'reading.strategy_when_stunned',
      },
      applied?.strategy === 'attack' &&
        hero.hp < div(hero.maxHp, defendBelow) && {
          words: "the attack's cost takes the HP into the range of defence",
          rule: 'A hero applies at most one strategy in a round.',
          broader: chosen,
        },
      ...toTags(effects.has(hero) ? past.effect : []).filter(({ rule }) => rule === REPLACING_RULE),
      edge && AT_THRESHOLD,
      edge && { ...AT_THRESHOLD, words: `its HP is exactly at the ${edge} threshold`, broader: AT_THRESHOLD },
      applied ? 'the hero should attack or defend' : 'the hero should neither attack nor defend',
      chosen,
      applied?.strategy === 'defend' &&
        hp % defendGain !== 0 && {
          words: 'the gain is not a whole number',
          rule: 'The gain is a whole-number division, which drops the fraction.',
          bearsOnRounding: true,
        },
      // A hero's class and level affect which strategy it chooses, but not whether a stun stops it.
      ...(isStunned ? [] : recorder.describe(hero)),
      meets ? 'a fight follows' : 'no fight follows',
      letters[hero.id] === '_' ? 'the hero stays on its cell' : 'the hero has a move to make',
      effects.has(hero) && 'an effect has just run',
      !effects.has(hero) && hero.effect && 'its effect has run out',
      past.shiftsFrom.has('a strategy') && 'the hero has applied a strategy before',
    ];
    recorder.add(hero, 'hp', STRATEGY, conditions, {
      working: strategyWorking(hero, hp, applied?.strategy),
      isIdle: !applied && !(isStunned && past.shiftsFrom.has('a strategy')),
    });
    if (!applied) return;
    past.shifts.push(applied.shift);
    past.firstStrategyRound = Math.min(past.firstStrategyRound, round);
    past.shiftsFrom.add('a strategy').add(`its strategy to ${applied.strategy}`);
    recorder.note('a hero applies a strategy', `a ${nameClass(hero)} chooses to ${applied.strategy}`);
  }

  function move(hero: Hero, isStunned: boolean, followsDead: boolean): void {
    const letter = letters[hero.id]!;
    const direction = DIRECTIONS[letter];
    if (!direction) return;
    const ability = hero.effect && capitalised(hero.effect.ability);
    const edge = !isStunned && edgeReached(letter, hero, input);
    const conditions: MaybeTag[] = [
      followsDead && FOLLOWS_DEAD,
      isStunned ? 'the hero is stunned' : 'the hero is free to move',
      ability && (effects.has(hero) ? `${ability}'s effect is on it` : `${ability}'s effect has run out`),
      !effects.has(hero) && hero.effect && 'its effect has run out',
      effects.has(hero) && hero.effectRoundsLeft === 0 && 'the effect is in its last round',
      ...(hero.effect ? recorder.findPast(hero).effect : []),
      hero.effect?.stuns &&
        !isStunned &&
        hero.id === input.heroes.length - 1 && {
          words: 'the last hero of the input has been stunned',
          rule: "Every hero's stun ends with its effect.",
          needsOwnMap: true,
        },
      edge && { words: `the hero moves ${direction} to ${edge}`, needsOwnMap: true },
      edge && { words: 'the hero moves to the edge of the map', needsOwnMap: true },
      `the move is ${direction}`,
      strategies.has(hero) && 'the hero has just applied a strategy',
      ...recorder.describe(hero),
    ];
    const { effect, effectRoundsLeft } = hero;
    const working = (): string[] =>
      effect
        ? [
            `${ability!} lasts ${counted(effect.rounds, 'round')}, with ${effectRoundsLeft} left after this one`,
          ]
        : [];
    recorder.add(hero, 'cell', MOVE, conditions, { working });
    if (!isStunned)
      recorder.note(
        'a hero moves',
        `a hero moves ${direction}`,
        ...(edge ? [`a hero moves ${direction} to ${edge}`] : []),
      );
  }

  return {
    roundStarted(event) {
      round = event.round;
      letters = input.moves[round - 1]!;
      effects.clear();
      strategies.clear();
    },
    effectRan: (event) => void effects.set(event.hero, event),
    strategyApplied: (event) => void strategies.set(event.hero, event),
    killedByEffect: ({ hero }) => void (recorder.findPast(hero).killedBy = 'an effect'),
    moved({ heroes }) {
      const firstDead = heroes.find(({ alive }) => !alive);
      for (const hero of heroes) {
        const followsDead = firstDead !== undefined && firstDead.id < hero.id;
        const suffered = effects.get(hero);
        const isStunned = suffered?.effect.stuns ?? false;
        const others = heroes.filter((other) => other !== hero && isSameCell(other, hero));
        recorder.findPast(hero).context = [
          !hero.alive && !suffered && 'the hero is dead',
          !suffered && hero.effect && `${capitalised(hero.effect.ability)}'s effect should be over`,
          !suffered && hero.effect && 'its effect should be over',
          others.some(({ alive }) => !alive) && 'a dead hero lies on its cell',
          followsDead && FOLLOWS_DEAD,
          heroes.some((other) => !other.alive && effects.has(other)) && 'an effect kills a hero',
          ...(hero.effect ? recorder.findPast(hero).effect : []),
        ];
        if (suffered) suffer(hero, suffered);
        if (!hero.alive && !suffered && letters[hero.id] !== '_') recorder.findPast(hero).hasLostMoves = true;
        if (!hero.alive) continue;
        if (detectStage(input) === 2 && hero.hp < hero.maxHp)
          choose(
            hero,
            isStunned,
            others.some(({ alive }) => alive),
          );
        move(hero, isStunned, followsDead);
      }
    },
  };
}
