import { isSameCell, repeated } from '../../assignment/scripts.ts';
import type { Hero } from '../../engine/hero.ts';
import { HERO_CLASSES, TERRAIN_LETTERS, type HeroClass, type LeagueInput } from '../../vocabulary.ts';
import type { Drafts, VisitedHero, ProbeGames } from './drafts.ts';

const PAIRS = HERO_CLASSES.flatMap((first) => HERO_CLASSES.map((second) => [first, second] as const));

const MOST_ROUNDS = 9;
/** A hero shows the damage that it takes only if it lives, so most victims are at this level. */
export const STURDY = 14;

/** A hero that any attack kills. */
const FRAIL: VisitedHero = ['wizard', ...repeated(19, 'DarkAngel')];

/** Each pair on each terrain, until one dies. */
export function* firstFights(drafts: Drafts): ProbeGames {
  for (const [first, second] of PAIRS) {
    for (const terrain of TERRAIN_LETTERS) {
      let game = drafts.duel(terrain, [first], [second]);
      while (game.moves.length < 4 && drafts.playHeroes(game).every(({ alive }) => alive))
        game = drafts.next(game, '__');
      yield game;
    }
    const [home, away] = drafts.pickTerrains(first);
    for (const terrain of [home + away, away + home])
      yield drafts.next(drafts.start([terrain], [first, 0, 0], [second, 0, 1]), 'R_');
  }
}

/** The heroes part as soon as they can, and their effects run out. A stunned one tries to move only in a last round. */
export function* parted(drafts: Drafts, duel: LeagueInput): ProbeGames {
  const victim = drafts.playHeroes(duel)[1]!;
  let game = duel;
  for (let isOver = false; !isOver && game.moves.length < MOST_ROUNDS;) {
    const heroes = drafts.playHeroes(game);
    const lettersIf = (leaves: (hero: Hero) => boolean): string =>
      heroes
        .map((hero) => (hero.alive && isSameCell(hero, victim) && leaves(hero) ? 'DR'[hero.id] : '_'))
        .join('');
    const left = heroes.map(({ effect, effectRoundsLeft }) => (effect?.stuns ? effectRoundsLeft : 0));
    if (left.includes(1) || game === duel)
      yield drafts.next(
        game,
        lettersIf(() => true),
      );
    game = drafts.next(
      game,
      lettersIf(({ id }) => left[id] === 0),
    );
    isOver = heroes.every(({ alive, effectRoundsLeft }) => !alive || effectRoundsLeft === 0);
  }
  yield game;
}

export function* effects(drafts: Drafts): ProbeGames {
  for (const [attacker, victim] of PAIRS.filter(([name]) => name !== 'wizard')) {
    for (const terrain of drafts.pickTerrains(attacker)) {
      yield* parted(drafts, drafts.duel(terrain, [attacker], [victim]));
      if (drafts.stage === 2)
        yield* parted(
          drafts,
          drafts.duel(terrain, drafts.atLevel(attacker, 2), drafts.atLevel(victim, STURDY)),
        );
    }
  }
}

/** A hero fights a second one, so that one effect meets another, or a count of fights goes on elsewhere. */
export function* secondFights(drafts: Drafts): ProbeGames {
  const sturdy = (name: HeroClass): VisitedHero =>
    drafts.stage === 2 ? drafts.atLevel(name, STURDY) : [name];
  // The target neither dies nor stuns, and does little harm.
  const target: VisitedHero =
    drafts.stage === 2 ? [...drafts.atLevel('wizard', 30), 'Dracula', 'Dracula'] : ['wizard'];
  for (const [first, second] of PAIRS.filter(([name]) => name !== 'wizard')) {
    const game = drafts.lineUp('DDD', [second], [first], target);
    yield drafts.next(drafts.visit(drafts.next(game, 'RR_', 'RD_'), 2, ...repeated(6, 'LifeGiver')), 'D_R');
    yield drafts.next(game, 'RR_', 'RD_', 'D__', '___', '__R');
  }
  for (const terrain of ['LLW', 'WWW', 'WWL']) {
    for (const fights of [1, 2, 3]) {
      const rogue: VisitedHero =
        drafts.stage === 2 ? [...sturdy('rogue'), ...repeated(3, 'Dracula')] : ['rogue'];
      const game = drafts.lineUp(terrain, rogue, target, sturdy('knight'));
      yield drafts.next(game, 'R__', ...Array.from({ length: fights - 1 }, () => '___'), 'R__');
    }
  }
  if (drafts.stage === 1) return;
  // These stun each other, so neither applies a strategy, and LifeGiver keeps both alive.
  for (const other of ['rogue', 'knight'] as const) {
    let long = drafts.duel('W', ['rogue'], [other]);
    while (long.moves.length < 7)
      long = drafts.next(drafts.visit(long, 0, ...repeated(5, 'LifeGiver')), '__');
    yield long;
  }
}

/** A Rogue fights in woods after a fight elsewhere, and in each of the first rounds. */
export function* criticals(drafts: Drafts): ProbeGames {
  for (const victim of HERO_CLASSES) {
    const sturdy = drafts.atLevel(victim, victim === 'wizard' ? 4 : 0);
    for (const terrain of ['LLW', 'WWW'])
      yield drafts.next(drafts.lineUp(terrain, ['rogue'], FRAIL, sturdy), 'R__', 'R__');
    for (const waits of [0, 1, 2])
      yield drafts.next(
        drafts.lineUp('WW', ['rogue'], sturdy),
        ...Array.from({ length: waits }, () => '__'),
        'R_',
      );
  }
}

/** A hero kills on its home terrain, and then fights off it. */
export function* fightsAfterHome(drafts: Drafts): ProbeGames {
  for (const [name, last] of PAIRS) {
    const [home, away] = drafts.pickTerrains(name);
    yield drafts.next(
      drafts.lineUp(away + home + away, [name], ['wizard', 'TheDoomer', 'Spawner'], [last]),
      'R__',
      'R__',
    );
  }
}

/** Each effect on top of each other, at levels that any program reaches. */
export function* replacedEffects(drafts: Drafts): ProbeGames {
  const heal = (game: LeagueInput): LeagueInput => drafts.visit(game, 2, ...repeated(6, 'LifeGiver'));
  for (const [first, second] of PAIRS.filter((pair) => !pair.includes('wizard'))) {
    const gamesWith = (target: VisitedHero): LeagueInput[] => {
      const game = drafts.lineUp('LLL', [second], [first], target);
      const struck = heal(drafts.next(heal(drafts.next(game, 'RR_')), 'RD_'));
      return [drafts.next(struck, 'DDR'), drafts.next(struck, 'DD_', '__R')];
    };
    for (const way of [0, 1])
      yield* (
        [0, -0.4, -0.8]
          .map((shift) => gamesWith(drafts.weakened('wizard', 10, shift)[way]!))
          .find((games) => games.every(drafts.isFair)) ?? []
      );
  }
}

/** Abilities at a level from each source. */
export function* levels(drafts: Drafts): ProbeGames {
  for (const [at, [name, victim]] of PAIRS.entries()) {
    const [home, away] = drafts.pickTerrains(name);
    const sturdy = drafts.atLevel(victim, STURDY);
    for (const terrain of [home, away]) {
      yield drafts.duel(terrain, [name], sturdy);
      yield drafts.duel(terrain, drafts.atLevel(name, terrain === home ? 1 : 3), sturdy);
    }
    yield drafts.duel(away, drafts.atLevel(name, 1), [victim]);
    yield drafts.duel(away, [victim, 'LevelUpAngel'], [name, ...repeated(2, 'LevelUpAngel')]);
    yield drafts.duel(home, [name, 'LevelUpAngel'], sturdy);
    yield drafts.duel(
      at % 2 ? home : away,
      drafts.atLevel(name, [7, 12, 17, 22][at % 4]!),
      drafts.atLevel(victim, 32),
    );

    const killer = drafts.lineUp(away.repeat(3), [name, 'XPAngel', 'XPAngel'], FRAIL, sturdy);
    yield drafts.next(killer, 'R__', 'R__');
  }
  for (const level of [16, 19, 26])
    for (const victim of ['knight', 'pyromancer', 'rogue'] as const)
      yield drafts.duel('L', drafts.atLevel('wizard', level), drafts.atLevel(victim, 20));
  for (const victim of ['knight', 'pyromancer', 'rogue'] as const)
    for (const wizard of drafts.weakened('wizard', 20, -0.8)) yield drafts.duel('L', wizard, [victim]);
}

/** Each angel's shift, on each ability and victim, and for longer than one fight. */
export function* shifts(drafts: Drafts): ProbeGames {
  for (const [kind, { definition }] of drafts.rulebook.angels) {
    for (const [name, victim] of PAIRS.filter(([name, victim]) => definition.shift ?? name === victim)) {
      const [home, away] = drafts.pickTerrains(name);
      // Healing past the maximum is an open rule.
      const wounds = repeated(definition.hp && definition.verb === 'helped' ? 4 : 0, 'DarkAngel');
      const sturdy = drafts.atLevel(victim, STURDY);
      const duel = drafts.duel(away, [name, ...wounds, kind], sturdy);
      if (victim === 'wizard') yield drafts.next(duel, name === 'wizard' ? '__' : 'R_');
      else yield duel;
      if (victim === 'pyromancer' && definition.shift)
        yield drafts.duel(
          home,
          [...drafts.atLevel(name, 4), ...wounds, ...wounds, kind, kind],
          drafts.atLevel(victim, 32),
        );
    }
  }
}

/** Kills across levels, by one hero and by both. */
export function* kills(drafts: Drafts): ProbeGames {
  const weak = (name: HeroClass, level: number): VisitedHero =>
    drafts.nearlyDead(drafts.atLevel(name, level));
  for (const [first, second] of PAIRS) yield drafts.duel('D', weak(first, 0), weak(second, 0));
  for (const name of HERO_CLASSES) {
    for (const [level, victimLevel] of [
      [0, 0],
      [1, 0],
      [0, 1],
      [2, 2],
      [3, 1],
      [1, 4],
      [5, 0],
      [7, 0],
    ] as const) {
      const pair = [drafts.atLevel(name, level), weak(level % 2 ? 'wizard' : 'knight', victimLevel)] as const;
      yield (level + victimLevel) % 3 ? drafts.duel('V', ...pair) : drafts.duel('V', pair[1], pair[0]);
    }
    for (const [level, otherLevel] of [
      [0, 0],
      [1, 1],
      [0, 2],
      [3, 1],
    ] as const) {
      const last = (hero: HeroClass, at: number): VisitedHero => [
        ...drafts.atLevel(hero, at),
        'TheDoomer',
        'Spawner',
      ];
      const duel = drafts.duel('D', last(name, level), last('pyromancer', otherLevel));
      yield drafts.next(drafts.visit(duel, 0, 'Spawner'), 'R_');
    }
    yield drafts.visit(
      drafts.duel('V', ['pyromancer', 'XPAngel'], [name, 'XPAngel', 'XPAngel', ...repeated(6, 'DarkAngel')]),
      0,
      'Spawner',
    );
  }
}

const executeShare = ({ rules }: Drafts, level: number): number =>
  Math.min(
    rules['knight.execute.limit'] + rules['knight.execute.limit_per_level'] * level,
    rules['knight.execute.limit_cap'],
  );

/** Victims on both sides of Execute's limit, which an ordinary attack would not kill. */
export function* executions(drafts: Drafts): ProbeGames {
  for (const [level, victim, victimLevel, draculas] of [
    [0, 'knight', 16, 0],
    [1, 'knight', 24, 0],
    [0, 'pyromancer', 0, 4],
    [0, 'wizard', 10, 4],
    [0, 'pyromancer', 10, 4],
    [3, 'wizard', 14, 4],
    [6, 'pyromancer', 20, 4],
    [12, 'pyromancer', 8, 4],
    [19, 'pyromancer', 20, 4],
    [21, 'pyromancer', 24, 4],
    [30, 'pyromancer', 30, 4],
  ] as const) {
    const knight: VisitedHero = [...drafts.atLevel('knight', level), ...repeated(draculas, 'Dracula')];
    const sturdy = drafts.atLevel(victim, victimLevel);
    const { maxHp, kind } = drafts.playHeroes(drafts.lone(...sturdy))[0]!;
    const limit = maxHp * executeShare(drafts, level);
    const { attackAbove, attackBelow, attackCost, defendBelow, defendGain } = kind.strategies;
    const afterStrategy = (hp: number): number =>
      hp < maxHp / defendBelow
        ? hp + hp / defendGain
        : hp > maxHp / attackAbove && hp < maxHp / attackBelow
          ? hp - hp / attackCost
          : hp;
    const ways = new Map(
      [...drafts.wounded(sturdy, 'DarkAngel', 'SmallAngel')].map(([hp, way]) => [afterStrategy(hp), way]),
    );
    for (const factor of [0.85, 0.995, 1.005, 1.2]) {
      const isOnSide = (hp: number): boolean => hp < limit === factor < 1;
      yield* drafts.nearest(ways, limit * factor, (way, hp) => isOnSide(hp) && drafts.duel('D', knight, way));
    }
  }
  // A revived hero is close to the limit already, so these games need few angels.
  for (const wounds of [0, 1, 2, 3, 4])
    for (const victim of ['pyromancer', 'wizard'] as const)
      yield drafts.duel(
        'D',
        ['knight', ...repeated(4, 'Dracula')],
        [victim, 'TheDoomer', 'Spawner', ...repeated(wounds, 'DarkAngel')],
      );
}

/**
 * Victims near Execute's limit that a Rogue has stunned. They apply no strategy, so a mistake in strategies hides
 * nothing.
 */
export function* executionsOfStunned(drafts: Drafts): ProbeGames {
  const victims = drafts.weakened('wizard', 16, -0.8);
  const wound = -drafts.rules['angel.dark_angel.wizard.hp']!;
  for (const level of [0, 5, 30]) {
    for (const [way, knight] of drafts.weakened('knight', level, -0.8).entries()) {
      const game = drafts.next(
        drafts.lineUp('VVV', ['rogue'], [...victims[way]!, ...repeated(2, 'LifeGiver')], knight),
        'R__',
        'D__',
      );
      const { hp, maxHp } = drafts.playHeroes(drafts.next(game, '___'))[1]!;
      const toLimit = Math.round((hp - maxHp * executeShare(drafts, level)) / wound);
      for (const more of [-3, -2, -1, 0, 1])
        yield drafts.next(drafts.visit(game, 1, ...repeated(toLimit + more, 'DarkAngel')), '__L');
    }
  }
}
