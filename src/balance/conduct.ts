import type { Plan } from './plan/plan.ts';
import type { TuningGoal } from './plan/tuning-goal.ts';
import { withCrew, type Play } from './play/crew.ts';
import { sizeOf, type GameRange } from './play/play-games.ts';
import { FIRST_BATCH, gamesNeeded, nextStop, widestMargin } from './precision.ts';
import { measure, type Measurements, type TuningResult } from './results.ts';
import { Estimates } from './statistics/estimates.ts';
import type { WholeSums } from './statistics/whole-sums.ts';
import { ledgerOf, type Study, type VariantSpec } from './study.ts';
import { searchSize } from './tuning/search.ts';
import { tune } from './tuning/tune.ts';

/** Counts the games of all variants. The total is a forecast, and may change. */
export type ProgressListener = (played: number, total: number) => void;

/** Says how many more games there are to play. */
type Forecast = (games: number) => void;

function withProgress<Result>(
  { study: { game, seed, files }, workers }: Plan,
  onProgress: ProgressListener | undefined,
  job: (play: Play, forecast: Forecast) => Promise<Result>,
): Promise<Result> {
  let [played, total] = [0, 0];
  const onPlayed = (games: number): void => {
    played += games;
    onProgress?.(played, total);
  };
  const forecast: Forecast = (games) => {
    total = played + games;
    onPlayed(0);
  };
  return withCrew({ game, seed, files }, workers, onPlayed, (play) => job(play, forecast));
}

/** Plays a study's games, or as many of them as the precision needs, from the one after `skipped`. */
async function sample(
  study: Study,
  skipped: number,
  precision: number | undefined,
  play: Play,
  forecast: Forecast,
): Promise<Measurements> {
  const { variants, games: cap } = study;
  const ledger = ledgerOf(study);
  const sums = ledger.emptySums();
  const estimates = new Estimates(ledger, sums);
  let games = 0;
  const playUpTo = async (stop: number, expected = stop): Promise<void> => {
    forecast((Math.min(expected, cap) - games) * variants.length);
    await play(variants, { first: skipped + games + 1, last: skipped + Math.min(stop, cap) }, sums);
    games = Math.min(stop, cap);
  };
  await playUpTo(precision === undefined ? cap : FIRST_BATCH);
  if (precision === undefined) return measure(study, estimates);

  let reached;
  while ((reached = widestMargin(estimates)) > precision && games < cap) {
    const needed = gamesNeeded(games, reached, precision);
    await playUpTo(nextStop(games, needed), needed);
  }
  return {
    ...measure({ ...study, games }, estimates),
    precision: { asked: precision, reached, met: reached <= precision },
  };
}

const tuningResult = (
  { knobs, aims }: TuningGoal,
  { set }: VariantSpec,
  searchGames: number,
): TuningResult => ({
  searchGames,
  aims: Object.fromEntries(aims),
  rules: knobs.map(({ key, today, low, high }) => ({ key, from: today, to: Number(set[key]), low, high })),
});

/** Carries out a whole plan. The study that it returns includes the tuned variant. */
export function conduct(
  plan: Plan,
  onProgress?: ProgressListener,
): Promise<{ study: Study; measurements: Measurements }> {
  const { study, tuning, precision, searchGames } = plan;
  return withProgress(plan, onProgress, async (play, forecast) => {
    if (!tuning) return { study, measurements: await sample(study, 0, precision, play, forecast) };
    forecast((searchSize(tuning.knobs) + study.variants.length + 1) * searchGames);
    const tuned = await tune(plan, tuning, play);
    const confirmation = { ...study, variants: study.variants.toSpliced(1, 0, tuned) };
    const confirmed = await sample(confirmation, searchGames, precision, play, forecast);
    return {
      study: confirmation,
      measurements: { ...confirmed, tuning: tuningResult(tuning, tuned, searchGames) },
    };
  });
}

/** Plays only some of a plan's games, for a shard. */
export function conductPart(plan: Plan, range: GameRange, onProgress?: ProgressListener): Promise<WholeSums> {
  const { variants } = plan.study;
  return withProgress(plan, onProgress, async (play, forecast) => {
    const sums = ledgerOf(plan.study).emptySums();
    forecast(sizeOf(range) * variants.length);
    await play(variants, range, sums);
    return sums;
  });
}
