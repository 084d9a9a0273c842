import type { RuleValues } from '../../../core/rule-table.ts';
import type { Sampler } from '../../../core/sampler.ts';
import { playRound } from '../engine/round-runner.ts';
import { Rulebook } from '../engine/rulebook.ts';
import { World } from '../engine/world.ts';
import { printInput } from '../input/printer.ts';
import type { LeagueRules } from '../rules/table.ts';
import { HERO_CLASSES, letterOf, type AngelSpawn, type LeagueInput } from '../vocabulary.ts';
import { ArenaDraws, STAY, type ArenaLayout } from './arena-draws.ts';
import { ARENA_MEASURES, ArenaCounter, type ArenaTotals } from './arena-measures.ts';

const USUAL_GAMES = 20_000;
/** Larger arenas get fewer games, so as to stay within this many moves and angels. */
const USUAL_STEPS = 32_000_000;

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
      moveOf: (id, row, col) => (made[id] = round.moveOf(id, row, col)),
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
export function arena(rules: LeagueRules, layout: ArenaLayout): Sampler<ArenaTotals> {
  const rulebook = new Rulebook(rules);
  const draws = new ArenaDraws(layout, rulebook.angelKinds);
  const counter = new ArenaCounter();
  const world = new World(draws, rulebook, counter);
  const steps = (layout.heroes + layout.angels) * layout.rounds;
  return {
    measures: ARENA_MEASURES,
    rateMeaning: 'heroes alive at the end',
    rivals: HERO_CLASSES,
    usualGames: Math.min(USUAL_GAMES, Math.ceil(USUAL_STEPS / steps / 100) * 100),
    play(seed, number) {
      draws.startGame(seed, number);
      world.restart();
      while (draws.number < layout.rounds) playRound(world, draws.nextRound());
      return counter.endGame(world.heroes);
    },
    export(seed, number) {
      draws.startGame(seed, number);
      const text = printInput(transcribe(draws, layout, rulebook));
      return { extension: 'in', text, rules: rules as RuleValues };
    },
  };
}
