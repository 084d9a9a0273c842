import { rate, type Experiment, type Measure, type Tally } from '../../../core/experiment.ts';
import type { RuleValues } from '../../../core/rule-table.ts';
import type { Observer } from '../engine/events.ts';
import type { Hero } from '../engine/hero.ts';
import { playRound } from '../engine/round-runner.ts';
import { Rulebook } from '../engine/rulebook.ts';
import { World } from '../engine/world.ts';
import { printInput } from '../input/printer.ts';
import type { LeagueRules } from '../rules/table.ts';
import { HERO_CLASSES, letterOf, type AngelSpawn, type LeagueInput } from '../vocabulary.ts';
import { ArenaDraws, STAY, type ArenaLayout } from './arena-draws.ts';

const CAUSES = ['fight', 'effect', 'angel'];

/** Each class has these measures, in this order. */
const [ALIVE, KILLS, LEVEL, FIRST_CAUSE] = [0, 1, 2, 3];
const PER_CLASS = FIRST_CAUSE + CAUSES.length;
const MEASURES = HERO_CLASSES.flatMap((row): Measure[] => [
  rate(row),
  { table: 'per_hero', row, column: 'kills', unit: 'mean' },
  { table: 'per_hero', row, column: 'level', unit: 'mean' },
  ...CAUSES.map((column): Measure => ({ table: 'causes_of_death', row, column, unit: 'share' })),
]);

const USUAL_GAMES = 20_000;
/** Larger arenas get fewer games, so as to stay within this many moves and angels. */
const USUAL_STEPS = 32_000_000;

function measuresOf({ kind }: Hero): number {
  let at = 0;
  while (HERO_CLASSES[at] !== kind.name) at++;
  return at * PER_CLASS;
}

function deathCounter(tally: Tally): Observer {
  const countDeath = (hero: Hero, cause: number): void => {
    const first = measuresOf(hero) + FIRST_CAUSE;
    for (let at = 0; at < CAUSES.length; at++) tally.add(first + at, at === cause ? 1 : 0, 1);
  };
  return {
    killedInFight({ hero, killer }) {
      countDeath(hero, 0);
      tally.add(measuresOf(killer) + KILLS, 1, 0);
    },
    killedByEffect: ({ hero }) => countDeath(hero, 1),
    killedByAngel: ({ hero }) => countDeath(hero, 2),
  };
}

/** Whether a move leaves the map depends on where the hero stands, so the game is played to write it down. */
function transcribe(draws: ArenaDraws, layout: ArenaLayout, rulebook: Rulebook): LeagueInput {
  const world = new World(draws, rulebook);
  const moves: string[] = [];
  const angels: AngelSpawn[][] = [];
  while (draws.number < layout.rounds) {
    const round = draws.nextRound();
    const made = draws.heroes.map(() => STAY);
    playRound(world, {
      number: round.number,
      angels: round.angels,
      moveOf: (hero) => (made[hero.id] = round.moveOf(hero)),
    });
    moves.push(String.fromCharCode(...made));
    angels.push(round.angels.map((angel) => ({ ...angel })));
  }
  const terrain = Array.from({ length: layout.rows }, (_, row) =>
    Array.from({ length: layout.cols }, (_, col) => letterOf(draws.terrainAt({ row, col })!)).join(''),
  );
  return { terrain, heroes: draws.heroes, moves, angels };
}

/** A crowd of all classes on random walks, among random angels. */
export function arena(rules: LeagueRules, layout: ArenaLayout): Experiment {
  const rulebook = new Rulebook(rules);
  const draws = new ArenaDraws(layout);
  const steps = (layout.heroes + layout.angels) * layout.rounds;
  return {
    measures: MEASURES,
    rateMeaning: 'heroes alive at the end',
    rivals: HERO_CLASSES,
    usualGames: Math.min(USUAL_GAMES, Math.ceil(USUAL_STEPS / steps / 100) * 100),
    play(seed, number, tally) {
      draws.startGame(seed, number);
      const world = new World(draws, rulebook, deathCounter(tally));
      while (draws.number < layout.rounds) playRound(world, draws.nextRound());
      for (const hero of world.heroes) {
        const first = measuresOf(hero);
        tally.add(first + ALIVE, hero.alive ? 1 : 0, 1);
        tally.add(first + KILLS, 0, 1);
        tally.add(first + LEVEL, hero.level, 1);
      }
    },
    export(seed, number) {
      draws.startGame(seed, number);
      const text = printInput(transcribe(draws, layout, rulebook));
      return { extension: 'in', text, rules: rules as RuleValues };
    },
  };
}
