// A bot that never makes a move would lose every game. That would raise all other ratings and widen their intervals.
import { setImmediate } from 'node:timers/promises';
import { toSettings } from '../../core/rule-table.ts';
import type { Bot } from '../../turns/bots.ts';
import type { Policy } from '../../turns/contract.ts';
import type { TurnDescriptor } from '../../turns/descriptor.ts';
import type { CodeFault } from '../../turns/match.ts';
import { Referee, TRIAL_GAMES } from '../../turns/referee.ts';
import { buildRuleTable, createStoredHost, type Experiment } from '../experiment/experiment.ts';
import type { Absence } from './standings.ts';
import { withoutLeadIn } from './tables.ts';

function explainFault({ reason }: CodeFault): Absence {
  const [first, ...rest] = reason.split('\n');
  return {
    verdict: 'no-move',
    reason: `It made no move in ${TRIAL_GAMES} trial games. In the first, ${withoutLeadIn(first!)}.`,
    log: rest.join('\n'),
  };
}

/** Tells why a bot cannot play in a tournament, if it fails at its first turn in every trial game. */
export async function checkStart(tournament: Experiment, bot: Bot): Promise<Absence | undefined> {
  const { game, variants, files, seed } = tournament;
  const { set, options } = variants[0]!;
  const rules = buildRuleTable(tournament, variants[0]!).resolve(toSettings(set));
  const config = { rules, options, placeOf: () => undefined };
  const referee = new Referee((game as TurnDescriptor).turns, config, createStoredHost(files));

  let moves = 0;
  const policies = referee.enter(bot).policies.map((policy): Policy => (state, random) => {
    const move = policy(state, random);
    moves++;
    return move;
  });
  let first: CodeFault | undefined;
  for (const { fault } of referee.playTrials({ bot, policies }, seed)) {
    // A game blocks the thread, which must hear of a Ctrl-C in between.
    await setImmediate();
    if (moves > 0) return undefined;
    first ??= fault;
  }
  return first && explainFault(first);
}
