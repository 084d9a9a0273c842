import { together } from '../engine/events.ts';
import type { Rulebook } from '../engine/rulebook.ts';
import { playScript } from '../engine/script.ts';
import { resultLine } from '../output/writer.ts';
import { stageOf, type LeagueInput } from '../vocabulary.ts';
import { HeroLog } from './hero-log.ts';
import { refuseBeyond } from './limits.ts';
import type { Recording } from './recording.ts';
import { SceneLog } from './scene-log.ts';

function refuseHugeInput({ terrain, heroes, moves, angels = [] }: LeagueInput): void {
  refuseBeyond('rows', terrain.length);
  refuseBeyond('columns', terrain[0]!.length);
  refuseBeyond('heroes', heroes.length);
  refuseBeyond('rounds', moves.length);
  refuseBeyond('moves (heroes x rounds)', heroes.length * moves.length);
  for (const round of angels) refuseBeyond('angels in a round', round.length);
}

/** Plays an input and keeps all that the replay page shows. */
export function record(input: LeagueInput, rulebook: Rulebook): Recording {
  refuseHugeInput(input);
  const starters = playScript({ ...input, moves: [] }, rulebook);
  const sceneLog = new SceneLog();
  const heroLog = new HeroLog(starters, (hero) => sceneLog.causeOfEffectOn(hero));
  const finishers = playScript(input, rulebook, together(heroLog.observer, sceneLog.observer));
  return {
    stage: stageOf(input),
    terrain: input.terrain,
    heroes: heroLog.records,
    scenes: sceneLog.rounds,
    results: finishers.map(resultLine),
  };
}
