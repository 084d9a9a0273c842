import { InputError } from '../../../core/input-error.ts';
import { grouped } from '../../../core/wording.ts';

/** What a browser still shows without a long wait. */
export const REPLAY_LIMITS = {
  rows: 500,
  columns: 500,
  heroes: 2000,
  rounds: 10_000,
  'moves (heroes x rounds)': 1_000_000,
  'angels in a round': 2000,
  'lines of events': 500_000,
} as const;

export function refuseBeyond(what: keyof typeof REPLAY_LIMITS, count: number): void {
  if (count <= REPLAY_LIMITS[what]) return;
  throw new InputError(
    `this game is too large for a replay page, which holds at most ${grouped(REPLAY_LIMITS[what])} ${what}; use --explain with --format text or json`,
  );
}
