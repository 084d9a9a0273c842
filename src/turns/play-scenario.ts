import type { Host } from '../core/game-input.ts';
import { changesIn, type RuleValues } from '../core/rule-table.ts';
import { counted } from '../core/wording.ts';
import type { Policy, TurnGame } from './contract.ts';
import { playMatch, setUpMatch } from './match.ts';
import type { Scenario } from './scenario.ts';
import { readMove } from './written-move.ts';

/** A scenario that has been played as far as it goes. */
export interface PlayedGame {
  readonly game: TurnGame;
  readonly scenario: Scenario;
  /** The rules that differ from the defaults. */
  readonly changes: RuleValues;
  readonly state: unknown;
  /** One list a seat, scripted and chosen moves alike. */
  readonly moves: readonly (readonly string[])[];
  readonly story: readonly string[];
}

function warnOfUnplayedMoves({ game, scenario, state, moves }: PlayedGame, host: Host): void {
  const ended = game.outcome(state) ? 'ended' : 'stopped';
  scenario.seats.forEach(({ name, moves: script }, seat) => {
    const played = moves[seat]!.length;
    if (played >= script.length) return;
    const unplayed = counted(script.length - played, 'move');
    host.warn(`the game ${ended} with ${unplayed} of ${name} unplayed`, scenario.placeOfMove(seat, played));
  });
}

export function playScenario(game: TurnGame, scenario: Scenario, host: Host): PlayedGame {
  const { seed, settings, options, seats, placeOf } = scenario;
  const table = game.rules.forRun({ settings, options, host });
  const rules = table.resolve(settings);
  const setup = setUpMatch(game, { rules, options, seats: seats.map(({ name }) => name), placeOf }, host);
  const moves = seats.map((): string[] => []);

  const policies = seats.map(({ name, moves: script, bot }, seat): Policy => {
    const botPolicy = bot?.policy(game, setup);
    const record = moves[seat]!;
    return (state, random) => {
      const text = script[record.length];
      const move =
        text === undefined
          ? botPolicy?.(state, random)
          : readMove(game, state, text, name, () => scenario.placeOfMove(seat, record.length));
      if (move !== undefined) record.push(game.print(state, move));
      return move;
    };
  });

  const story: string[] = [];
  const { state } = playMatch(game, setup, policies, seed, (line) => story.push(line));
  const played = { game, scenario, changes: changesIn(table, rules), state, moves, story };
  warnOfUnplayedMoves(played, host);
  return played;
}
