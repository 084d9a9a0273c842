import type { Host } from '../core/game.ts';
import type { RuleValues } from '../core/rule-table.ts';
import { counted } from '../core/wording.ts';
import type { AnyPosition, AnyTurnGame } from './contract.ts';
import { botStream, gameStream, playMatch, type Player } from './match.ts';
import type { Scenario } from './scenario.ts';
import { setTable } from './seating.ts';
import { readMove } from './written-move.ts';

/** A scenario that has been played as far as it goes. */
export interface PlayedGame {
  readonly game: AnyTurnGame;
  readonly scenario: Scenario;
  readonly rules: RuleValues;
  readonly position: AnyPosition;
  /** One list a seat, scripted and chosen moves alike. */
  readonly moves: readonly (readonly string[])[];
  readonly story: readonly string[];
}

function warnOfUnplayedMoves({ scenario, position, moves }: PlayedGame, host: Host): void {
  const ended = position.outcome() ? 'ended' : 'stopped';
  scenario.seats.forEach(({ name, moves: script }, seat) => {
    const played = moves[seat]!.length;
    if (played >= script.length) return;
    const unplayed = counted(script.length - played, 'move');
    host.warn(`the game ${ended} with ${unplayed} of ${name} unplayed`, scenario.placeOfMove(seat, played));
  });
}

export function playScenario(game: AnyTurnGame, scenario: Scenario, host: Host): PlayedGame {
  const { seed, settings, options, seats } = scenario;
  const rules = game.rules.resolve(settings);
  const names = seats.map(({ name }) => name);
  const table = setTable(
    game,
    { rules, options, seats: names, placeOf: (option, entry) => scenario.placeOf(option, entry) },
    host,
  );
  const moves = seats.map((): string[] => []);

  const players = seats.map(({ name, moves: script, bot }, seat): Player => {
    const strategy = bot?.sit(table, seat, botStream(seed, seat));
    const record = moves[seat]!;
    return (position) => {
      const text = script[record.length];
      const move =
        text === undefined
          ? strategy?.(position)
          : readMove(position, text, name, () => scenario.placeOfMove(seat, record.length));
      if (move !== undefined) record.push(position.print(move));
      return move;
    };
  });

  const story: string[] = [];
  const position = table.start(gameStream(seed), (line) => story.push(line));
  playMatch(position, players);
  const played = { game, scenario, rules, position, moves, story };
  warnOfUnplayedMoves(played, host);
  return played;
}
