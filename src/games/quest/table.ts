import type { Host } from '../../core/game.ts';
import type { Table } from '../../turns/contract.ts';
import { greedyBot } from './bot/greedy.ts';
import type { Move } from './engine/move.ts';
import { startRun } from './engine/run.ts';
import { questMeasures } from './measures.ts';
import { settle, type QuestOrder } from './options.ts';
import { QuestPosition } from './position.ts';
import { RUN_ENDS } from './vocabulary.ts';

export function setTable(order: QuestOrder, host: Host): Table<Move, QuestPosition> {
  const { setup, remedy } = settle(order, host);
  const choose = greedyBot(setup.catalogue, remedy);
  const figures = questMeasures(setup.catalogue.stock);
  return {
    ends: RUN_ENDS,
    start: (random, narrate) => new QuestPosition(startRun(setup, random, narrate)),
    greedy: (_seat, random) => (position) => choose(position.run, random),
    measures: figures.measures,
    measure: (position, tally) => figures.add(position.run, tally),
  };
}
