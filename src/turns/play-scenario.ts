import type { Host } from '../core/game-input.ts';
import { listChanges, type RuleValues } from '../core/rule-table.ts';
import { counted } from '../core/wording.ts';
import { countEarlierSeats } from './bots.ts';
import type { Policy, TurnGame } from './contract.ts';
import { traced } from './faults.ts';
import { playMatch, setUpMatch } from './match.ts';
import { formatScenario, type Scenario } from './scenario.ts';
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
  /** The moves of all seats, in the order of play. */
  readonly log: readonly string[];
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
  const names = seats.map(({ name }) => name);
  const setup = setUpMatch(game, { rules, options, seats: names, placeOf }, host);
  const moves = seats.map((): string[] => []);
  const changes = listChanges(table, rules);
  const scenarioSoFar = (): string =>
    formatScenario(game, {
      seed,
      rules: changes,
      ...options,
      seats: seats.map(({ name, bot }, seat) => ({ name, moves: moves[seat], bot: bot?.name })),
    });

  const bots = seats.map(({ bot }) => bot);
  const policies = seats.map(({ name, moves: script, bot }, seat): Policy => {
    const botPolicy = bot?.policy(game, setup, {
      rules,
      names,
      scenarioSoFar,
      earlierSeats: countEarlierSeats(bots, seat),
    });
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
  const log: string[] = [];
  const narrate = (line: string): void => void story.push(line);
  const { state } = traced(seed, log, () => playMatch(game, setup, policies, seed, { narrate, log }));
  const played = { game, scenario, changes, state, moves, log, story };
  traced(seed, log, () => warnOfUnplayedMoves(played, host));
  return played;
}
