import type { RuleValues } from '../core/rule-table.ts';
import { listed } from '../core/wording.ts';
import { printable } from '../reports/printable.ts';
import { formatSomeMoves, listLegalTexts } from './match.ts';
import type { PlayedGame } from './scenario.ts';

/** The end reason of a game that stopped at a seat with no move left and no bot. */
const SCRIPT_END = 'script_end';

export interface SeatReport {
  readonly name: string;
  readonly faction?: string;
  readonly bot?: string;
  readonly result: 'win' | 'draw' | 'loss' | 'unfinished';
  /** All that the seat played, scripted or not. */
  readonly moves: readonly string[];
}

export interface GameReport {
  readonly game: string;
  readonly seed: number;
  /** The rules that differ from the defaults. */
  readonly rules: RuleValues;
  /** The game's own fields of the scenario. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Why the game ended: one of the game's reasons, or `script_end`. */
  readonly end: string;
  /** Seat numbers, from 1. */
  readonly winners: readonly number[];
  /** One a seat, for a finished game with points. */
  readonly scores?: readonly number[];
  /** After `script_end`: the seat to move, from 1, and what it may play. */
  readonly next?: { readonly seat: number; readonly moves: readonly string[] };
  readonly seats: readonly SeatReport[];
  /** The final state, in the game's own fields. */
  readonly details: object;
}

export function buildGameReport({ game, scenario, deal, changes, state, moves }: PlayedGame): GameReport {
  const outcome = game.outcome(state);
  const next = game.turn(state);
  return {
    game: game.name,
    seed: scenario.seed,
    rules: changes,
    options: scenario.options,
    end: outcome?.end ?? SCRIPT_END,
    winners: outcome?.results.flatMap((result, seat) => (result === 'win' ? [seat + 1] : [])) ?? [],
    ...(outcome?.scores && { scores: outcome.scores }),
    ...(next !== undefined && { next: { seat: next + 1, moves: listLegalTexts(game, state) } }),
    seats: scenario.seats.map(({ name, bot }, seat) => ({
      name,
      ...(deal.factions.length > 0 && { faction: deal.factions[seat]! }),
      ...(bot && { bot: bot.name }),
      result: outcome?.results[seat] ?? 'unfinished',
      moves: moves[seat]!,
    })),
    details: game.details(state),
  };
}

function formatHeading({ game, scenario, deal, changes }: PlayedGame): string {
  const settings = Object.entries(changes).map(([key, value]) => `${key}=${value}`);
  const heading = `${game.title}, seed ${deal.seed}${settings.length > 0 ? `, with ${settings.join(', ')}` : ''}`;
  const sides = deal.factions.map((faction, seat) => `${scenario.seats[seat]!.name} plays ${faction}`);
  return sides.length > 0 ? `${heading}\n${listed(sides, 'and')}.` : heading;
}

function formatEnding({ game, scenario, state }: PlayedGame): string {
  const names = scenario.seats.map(({ name }) => name);
  const outcome = game.outcome(state);
  if (!outcome) {
    const stop = `Stopped (${SCRIPT_END}): ${names[game.turn(state)!]!} has no move left and no bot.`;
    return `${stop}\nLegal moves: ${formatSomeMoves(listLegalTexts(game, state))}`;
  }
  const winners = names.filter((_, seat) => outcome.results[seat] === 'win');
  const drawers = names.filter((_, seat) => outcome.results[seat] === 'draw');
  const over = `Game over (${outcome.end}):`;
  if (winners.length > 0) return `${over} ${listed(winners, 'and')} ${winners.length > 1 ? 'win' : 'wins'}.`;
  if (drawers.length > 0) return `${over} a draw between ${listed(drawers, 'and')}.`;
  return `${over} ${listed(names, 'and')} ${names.length > 1 ? 'lose' : 'loses'}.`;
}

/** The story of the game. It names no bot, so that a replay of its moves tells it in the same bytes. */
export function formatTextReport(played: PlayedGame): string {
  const parts = [
    formatHeading(played),
    played.story.join('\n'),
    played.game.summary(played.state),
    formatEnding(played),
  ];
  const paragraphs = parts.map((part) => part.replace(/^\n+/, '').trimEnd()).filter((part) => part !== '');
  return printable(`${paragraphs.join('\n\n')}\n`);
}
