import type { Table } from '../../turns/contract.ts';
import { greedyMove } from './bot.ts';
import { magicMeasures, measureMagics } from './magic-measures.ts';
import { measureMonsters, monsterMeasures } from './monster-measures.ts';
import type { Move } from './moves.ts';
import { ENDS } from './outcome.ts';
import { DuelPosition } from './position.ts';
import { startState, type Content } from './state.ts';

export function duelTable(content: Content): Table<Move, DuelPosition> {
  const magics = magicMeasures(content.deck);
  return {
    ends: ENDS,
    start: (random, narrate) => new DuelPosition(startState(content, random, narrate)),
    greedy: (_seat, random) => (position) => greedyMove(position.state, random),
    measures: [...magics, ...monsterMeasures(content.monsters)],
    // Enough to know a card's edge to about two points a cast.
    usualGames: 50_000,
    measure(position, tally) {
      const { results } = position.outcome()!;
      measureMagics(position.state, results, tally);
      measureMonsters(position.state, results, {
        add: (measure, amount, base) => tally.add(magics.length + measure, amount, base),
      });
    },
  };
}
