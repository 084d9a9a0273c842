import type { Observer } from '../../engine/events.ts';
import type { Hero } from '../../engine/hero.ts';
import type { Rulebook } from '../../engine/rulebook.ts';
import type { LeagueRules } from '../../rules/table.ts';
import type { LeagueInput } from '../../vocabulary.ts';

/**
 * A situation counts only if a mistake in it would reach the output. So each is noted with where that would be: in
 * the log, in the line of a hero that lives to the end, or in its HP or XP, if nothing overwrites them before then.
 */
export interface WatcherContext {
  readonly input: LeagueInput;
  readonly rules: LeagueRules;
  readonly rulebook: Rulebook;
  /** The round being played. */
  readonly round: number;
  inLog(situation: string): void;
  inResult(situation: string, hero: Hero): void;
  inHp(situation: string, hero: Hero): void;
  inXp(situation: string, hero: Hero): void;
}

/** Looks out for the situations of one part of the game. */
export type Watcher = (context: WatcherContext) => Observer;

/** An angel's kind as it stands in a file's name. */
export const dashed = (kind: string): string => kind.replace(/\B(?=[A-Z][a-z])/g, '-').toLowerCase();
