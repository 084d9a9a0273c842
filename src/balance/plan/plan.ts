import { availableParallelism } from 'node:os';
import type { Experiment } from '../../core/experiment.ts';
import type { Host } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { counted, grouped, quote } from '../../core/wording.ts';
import { ledgerOf, type Study, type VariantSpec } from '../study.ts';
import { Drafter } from './drafter.ts';
import { readShare, type Order } from './order.ts';
import { LIMITS } from './schema.ts';
import { planSensitivity } from './sensitivity.ts';
import { planSweep } from './sweep.ts';
import { planTuning, type TuningGoal } from './tuning-goal.ts';

/** A checked experiment. Nothing has been played yet. */
export interface Plan {
  /** With a precision, its `games` is the cap. */
  readonly study: Study;
  readonly workers: number;
  readonly precision: number | undefined;
  readonly tuning: TuningGoal | undefined;
  /** The games that the search of a tuning plays with each candidate. */
  readonly searchGames: number;
  readonly drafter: Drafter;
}

const DEFAULT_SEED = 1;
const USUAL_GAMES = 2000;
/** Without `games`, a precision may take this many times the usual games. */
const PRECISION_CAP = 50;
const PRECISIONS = [0.00001, 0.25] as const;

function namedVariants(order: Order, drafter: Drafter): VariantSpec[] {
  const entries = Object.entries(order.fields.variants ?? {});
  if (entries.length > LIMITS.variants) {
    const reason = `there are more variants than the limit of ${grouped(LIMITS.variants)}`;
    throw new InputError(reason, order.placeOf(['variants'], 'key'));
  }
  return entries.map(([name, { rules, ...options }]) =>
    drafter.draft(name, 'named', {
      settings: order.settingsAt(['variants', name, 'rules'], rules),
      options,
      placeOf: (path, part) => order.placeOf(['variants', name, ...path], part),
    }),
  );
}

function refuseTakenNames(order: Order, taken: readonly string[]): void {
  const clash = taken.find((name) => Object.hasOwn(order.fields.variants ?? {}, name));
  if (clash === undefined) return;
  const reason = `this experiment already has a variant called ${quote(clash)}; choose another name`;
  throw new InputError(reason, order.placeOf(['variants', clash], 'key'));
}

/** An exact experiment has its own number of games, and no use for more. */
function censusSize(order: Order, experiments: readonly Experiment[], host: Host): number {
  const sizes = experiments.map(({ census }) => census!.games);
  for (const field of ['games', 'precision'] as const) {
    if (order.fields[field] !== undefined)
      host.warn(`${field} has no effect, since nothing in this experiment is random`, order.placeOf([field]));
  }
  if ((order.fields.export ?? 0) > Math.min(...sizes))
    throw new InputError(
      `this experiment has only ${counted(Math.min(...sizes), 'game')}`,
      order.placeOf(['export']),
    );
  return Math.max(...sizes);
}

export function makePlan(order: Order, host: Host): Plan {
  const { game, fields } = order;
  const drafter = new Drafter(order, host);
  const named = namedVariants(order, drafter);
  const sweep = planSweep(order.assignments('sweep'), drafter);
  const patterns = order.texts('sensitivity', fields.sensitivity ?? []);
  const sensitivity = planSensitivity(patterns, drafter, (message) => host.warn(message));
  const generated = [...sweep.variants, ...sensitivity.variants];
  const variants = [drafter.baseline, ...named, ...generated];
  const { experiments } = ledgerOf({ game: game.name, variants, files: drafter.files });
  const tuning = planTuning(order, drafter, experiments[0]!);
  refuseTakenNames(order, ['baseline', ...(tuning ? ['tuned'] : []), ...generated.map(({ name }) => name)]);

  const isExact = experiments[0]!.census !== undefined;
  const written = { text: String(fields.precision), place: order.placeOf(['precision']) };
  const precision =
    fields.precision === undefined ? undefined : readShare(written, 'precision', ...PRECISIONS);
  const usual = Math.min(...experiments.map(({ usualGames = USUAL_GAMES }) => usualGames));
  const games = fields.games ?? (precision === undefined ? usual : usual * PRECISION_CAP);
  return {
    study: {
      game: game.name,
      seed: fields.seed ?? DEFAULT_SEED,
      games: isExact ? censusSize(order, experiments, host) : games,
      variants,
      sweep: sweep.axes,
      nudges: sensitivity.nudges,
      files: drafter.files,
      export: fields.export,
    },
    workers: fields.workers ?? Math.min(availableParallelism(), LIMITS.workers),
    precision: isExact ? undefined : precision,
    tuning,
    searchGames: precision === undefined ? games : Math.min(games, usual),
    drafter,
  };
}
