import { repeated } from '../../generator/scripts.ts';
import { type Drafts, type Entrant, type Games } from './drafts.ts';

const executeShare = ({ rules }: Drafts, level: number): number =>
  Math.min(
    rules['knight.execute.limit'] + rules['knight.execute.limit_per_level'] * level,
    rules['knight.execute.limit_cap'],
  );

/** Victims on both sides of Execute's limit, which an ordinary attack would not kill. */
export function* executions(drafts: Drafts): Games {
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
    const knight: Entrant = [...drafts.atLevel('knight', level), ...repeated(draculas, 'Dracula')];
    const sturdy = drafts.atLevel(victim, victimLevel);
    const { maxHp, kind } = drafts.heroesOf(drafts.lone(...sturdy))[0]!;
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
}

/** The same for a victim that a Rogue has stunned. It applies no strategy, so a mistake in those hides nothing. */
export function* executionsOfStunned(drafts: Drafts): Games {
  const victims = drafts.weakened('wizard', 16, -0.8);
  const wound = -drafts.rules['angel.dark_angel.wizard.hp']!;
  for (const level of [0, 5, 30]) {
    for (const [way, knight] of drafts.weakened('knight', level, -0.8).entries()) {
      const game = drafts.next(
        drafts.lineUp('VVV', ['rogue'], [...victims[way]!, ...repeated(2, 'LifeGiver')], knight),
        'R__',
        'D__',
      );
      const { hp, maxHp } = drafts.heroesOf(drafts.next(game, '___'))[1]!;
      const toLimit = Math.round((hp - maxHp * executeShare(drafts, level)) / wound);
      for (const more of [-3, -2, -1, 0, 1])
        yield drafts.next(drafts.visit(game, 1, ...repeated(toLimit + more, 'DarkAngel')), '__L');
    }
  }
}
