import type { AngelKind } from '../../angels.ts';
import { MOST_IN_A_ROW, repeated } from '../../assignment/scripts.ts';
import type { Hero } from '../../engine/hero.ts';
import { playScript } from '../../engine/round-runner.ts';
import type { Rulebook } from '../../engine/rulebook.ts';
import { angelKey } from '../../rules/angel-rules.ts';
import type { LeagueRules } from '../../rules/table.ts';
import { toLetter, type Cell, type HeroClass, type LeagueInput, type Stage } from '../../vocabulary.ts';

/** A hero, and the angels that visit it before it meets anyone. */
export type VisitedHero = readonly [HeroClass, ...AngelKind[]];

export type ProbeGames = Generator<LeagueInput>;

/** Writes tiny games, a round at a time. */
export class Drafts {
  constructor(
    readonly stage: Stage,
    readonly rules: LeagueRules,
    readonly rulebook: Rulebook,
    readonly isFair: (script: LeagueInput) => boolean,
  ) {}

  playHeroes(script: LeagueInput): readonly Hero[] {
    return playScript(script, this.rulebook);
  }

  /** The letter of a class's home terrain, and that of another. */
  pickTerrains(name: HeroClass): [home: string, away: string] {
    const home = toLetter(this.rulebook.kinds[name].home);
    return [home, home === 'L' ? 'D' : 'L'];
  }

  /** A game of no rounds. */
  start(
    terrain: readonly string[],
    ...heroes: readonly (readonly [HeroClass, number, number])[]
  ): LeagueInput {
    const starts = heroes.map(([name, row, col]) => ({ class: name, row, col }));
    return { terrain, heroes: starts, moves: [], ...(this.stage === 2 && { angels: [] }) };
  }

  /** Adds rounds. The map grows until no move down or right can leave it, whoever a program takes to be stunned. */
  next(script: LeagueInput, ...rounds: readonly string[]): LeagueInput {
    const { terrain, heroes, angels } = script;
    const moves = [...script.moves, ...rounds];
    const reach = (axis: keyof Cell, letter: string): number =>
      Math.max(
        ...heroes.map(
          (hero, id) => hero[axis] + 1 + moves.filter((letters) => letters[id] === letter).length,
        ),
      );
    const rows = Array.from(
      { length: Math.max(terrain.length, reach('row', 'D')) },
      (_, row) => terrain[row] ?? terrain.at(-1)!,
    );
    return {
      terrain: rows.map((letters) => letters.padEnd(reach('col', 'R'), letters.at(-1))),
      heroes,
      moves,
      ...(angels && { angels: [...angels, ...rounds.map(() => [])] }),
    };
  }

  /** Adds angels to the last round, on the cell where a hero ends it. */
  visit(script: LeagueInput, id: number, ...kinds: readonly AngelKind[]): LeagueInput {
    const { angels } = script;
    if (!angels || kinds.length === 0) return script;
    const { row, col } = this.playHeroes(script)[id]!;
    return {
      ...script,
      angels: angels.with(-1, [...angels.at(-1)!, ...kinds.map((kind) => ({ kind, row, col }))]),
    };
  }

  /** One round, in which heroes stand in a row, on these letters of terrain, and their angels come. */
  lineUp(terrain: string, ...entrants: readonly VisitedHero[]): LeagueInput {
    const script = this.start([terrain], ...entrants.map(([name], col) => [name, 0, col] as const));
    const spawns = entrants.flatMap(([, ...kinds], col) => kinds.map((kind) => ({ kind, row: 0, col })));
    return { ...script, moves: ['_'.repeat(entrants.length)], ...(script.angels && { angels: [spawns] }) };
  }

  lone(...entrant: VisitedHero): LeagueInput {
    return this.lineUp('L', entrant);
  }

  /** Writes a game that ends with a fight of two heroes. */
  duel(terrain: string, first: VisitedHero, second: VisitedHero): LeagueInput {
    if (first.length + second.length > 2)
      return this.next(this.lineUp(terrain.repeat(2), first, second), 'R_');
    return this.next(this.start([terrain], ...[first, second].map(([name]) => [name, 0, 0] as const)), '__');
  }

  /** Gives a hero at a level, or just above. The levels come from XPAngel, which does not shift modifiers. */
  atLevel(name: HeroClass, level: number): VisitedHero {
    const xp = this.rulebook.experience.toReach(level);
    return [
      name,
      ...repeated(Math.ceil(xp / (this.rules[angelKey('XPAngel', name, 'xp')]! || 1)), 'XPAngel'),
    ];
  }

  /**
   * Gives a hero at a level by XPAngel, and one by LevelUpAngel, so that a mistake in one hides nothing. Draculas bring
   * its total shift near `shift`.
   */
  weakened(name: HeroClass, level: number, shift: number): VisitedHero[] {
    const findShift = (kind: AngelKind): number => this.rules[angelKey(kind, name, 'shift')]!;
    const draculas = (from: number): AngelKind[] =>
      repeated(Math.round((shift - from) / (findShift('Dracula') || 1)), 'Dracula');
    return [
      [...this.atLevel(name, level), ...draculas(0)],
      [name, ...repeated(level, 'LevelUpAngel'), ...draculas(level * findShift('LevelUpAngel'))],
    ];
  }

  /**
   * For each HP within reach, gives the hero with the fewest of these angels that leave it there. Each kind comes in
   * one run.
   */
  wounded(entrant: VisitedHero, ...kinds: readonly AngelKind[]): Map<number, VisitedHero> {
    const { hp, maxHp } = this.playHeroes(this.lone(...entrant))[0]!;
    const ways = new Map([[hp, entrant]]);
    for (const kind of kinds) {
      const gift = this.rules[angelKey(kind, entrant[0], 'hp')]!;
      for (const [from, way] of [...ways]) {
        for (
          let count = 1, to = from + gift;
          count <= MOST_IN_A_ROW && to > 0 && to < maxHp;
          count++, to += gift
        )
          if (way.length + count < (ways.get(to)?.length ?? Infinity))
            ways.set(to, [...way, ...repeated(count, kind)]);
      }
    }
    return ways;
  }

  /** The hero with as little HP as DarkAngels can leave it. */
  nearlyDead(entrant: VisitedHero): VisitedHero {
    const ways = this.wounded(entrant, 'DarkAngel');
    return ways.get(Math.min(...ways.keys()))!;
  }

  /**
   * Gives the first fair game that `gameOf` makes, trying the HP nearest to `target` first. The list is empty if there
   * is none.
   */
  nearest(
    ways: ReadonlyMap<number, VisitedHero>,
    target: number,
    gameOf: (entrant: VisitedHero, hp: number) => LeagueInput | false,
  ): LeagueInput[] {
    for (const [hp, entrant] of [...ways].sort(([a], [b]) => Math.abs(a - target) - Math.abs(b - target))) {
      const game = gameOf(entrant, hp);
      if (game && this.isFair(game)) return [game];
    }
    return [];
  }
}
