import { counted } from '../core/wording.ts';
import type { Bot } from '../turns/bots.ts';
import { Stall } from '../turns/faults.ts';
import { ownBot } from '../turns/own-bot.ts';
import type { BotFunction, Turn } from '../turns/turn.ts';
import { withMathRandom } from './math-random.ts';
import { TIMED_OUT, runWithinSeconds } from './time-limit.ts';
import { toCodeFault } from './user-error.ts';

/** One limit serves all the bots of a game. Of two that ran out together, the inner would cancel the outer. */
let isGameTimed = false;

/**
 * A bot from a JavaScript function, which has `seconds` for each move. Timing a call costs as much as a short game,
 * so whole games are timed until one takes that long. It is then played again, and each move is timed from there on.
 */
export function createModuleBot(name: string, choose: BotFunction, file: string, seconds: number): Bot {
  const who = `the bot ${name}`;
  let timing: 'games' | 'moves' = 'games';

  function answer(turn: Turn): unknown {
    const ask = (): unknown => withMathRandom(turn.random, () => choose(turn));
    let move;
    try {
      move = isGameTimed ? ask() : runWithinSeconds(seconds, ask);
    } catch (error) {
      throw toCodeFault(error, who, file, turn.seat - 1);
    }
    if (move !== TIMED_OUT) return move;
    throw new Stall(`${who} gave no move within ${counted(seconds, 'second')}`, { file }, turn.seat - 1);
  }

  return {
    ...ownBot(name, answer, { file }),
    watch(playGame) {
      if (isGameTimed || timing === 'moves') return playGame();
      isGameTimed = true;
      try {
        const played = runWithinSeconds(seconds, playGame);
        if (played !== TIMED_OUT) return played;
      } finally {
        isGameTimed = false;
      }
      timing = 'moves';
      return playGame();
    },
  };
}
