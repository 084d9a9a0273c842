import type { Fields } from '../../core/fields.ts';
import type { Host, Options } from '../../core/game-input.ts';
import type { Game } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import type { RuleValues, Setting } from '../../core/rule-table.ts';
import type { Sampler } from '../../core/sampler.ts';
import type { TextFile } from '../../core/text-file.ts';
import { counted, grouped, quote } from '../../core/wording.ts';
import { samplersOf, type Experiment, type Variant } from './experiment.ts';
import { entriesOf, readShare, textsOf } from './fields.ts';
import { experimentSchema, LIMITS, type CommonFields } from './schema.ts';
import { sensitivityOf } from './sensitivity.ts';
import { sweepOf } from './sweep.ts';
import { tuningOf } from './tuning.ts';
import { Baseline, isOption } from './variants.ts';

type NamedVariants = Readonly<Record<string, Options & { readonly rules?: RuleValues }>>;

export const DEFAULT_SEED = 1;
const USUAL_GAMES = 2000;
/** Without `games`, a precision may take this many times the usual games. */
const PRECISION_CAP = 50;
const PRECISIONS = [0.00001, 0.25] as const;

function namedVariants(fields: Fields, named: NamedVariants, baseline: Baseline): Variant[] {
  const entries = Object.entries(named);
  if (entries.length > LIMITS.variants) {
    const reason = `there are more variants than the limit of ${grouped(LIMITS.variants)}`;
    throw new InputError(reason, fields.placeOf(['variants'], 'key'));
  }
  return entries.map(([name, { rules, ...options }]) =>
    baseline.vary(name, 'named', {
      settings: fields.settingsAt(['variants', name, 'rules'], rules),
      options,
      placeOf: (path, part) => fields.placeOf(['variants', name, ...path], part),
    }),
  );
}

function refuseTakenNames(fields: Fields, named: NamedVariants, taken: readonly string[]): void {
  const clash = taken.find((name) => Object.hasOwn(named, name));
  if (clash === undefined) return;
  const reason = `this experiment already has a variant called ${quote(clash)}; choose another name`;
  throw new InputError(reason, fields.placeOf(['variants', clash], 'key'));
}

function withStrength(fields: Fields, { game, variant, sampler }: Baseline): Variant {
  if (sampler.ablation?.components.length) return { ...variant, strength: true };
  const hint = game.userCode ? '; a game of your own lists them in `components`' : '';
  const reason = `this experiment has no cards, items or angels whose strength can be measured${hint}`;
  throw new InputError(reason, fields.placeOf(['strength']));
}

/** An exhaustive experiment has its own number of games, and no use for more. */
function exhaustiveSize(fields: Fields, samplers: readonly Sampler[], host: Host): number {
  const data = fields.data as CommonFields;
  const sizes = samplers.map(({ exhaustive }) => exhaustive!.games);
  for (const field of ['games', 'precision'] as const) {
    if (data[field] !== undefined)
      host.warn(
        `${field} has no effect, since nothing in this experiment is random`,
        fields.placeOf([field]),
      );
  }
  if ((data.export ?? 0) <= Math.min(...sizes)) return Math.max(...sizes);
  const reason = `this experiment has only ${counted(Math.min(...sizes), 'game')}`;
  throw new InputError(reason, fields.placeOf(['export']));
}

/** Refuses all that can be refused before a game is played. `settings` win over the rules among the fields. */
export function checkExperiment(
  game: Game,
  fields: Fields,
  settings: readonly Setting[],
  host: Host,
): Experiment {
  fields.read(experimentSchema(game));
  // The checked copy would not do: it fills in each variant's defaults, which would undo the baseline's options.
  const data = fields.data as CommonFields & { readonly variants?: NamedVariants };
  const { variants: named = {} } = data;

  const files = new Map<string, TextFile>();
  const baseline = new Baseline(
    game,
    {
      settings: [...fields.settingsAt(['rules'], data.rules), ...settings],
      options: Object.fromEntries(Object.entries(data).filter(([field]) => isOption(game, field))),
      placeOf: fields.placeOf,
    },
    { ...host, read: (path) => files.get(path) ?? files.set(path, host.read(path)).get(path)! },
  );
  const own = namedVariants(fields, named, baseline);
  const sweep = sweepOf(entriesOf(fields, 'sweep'), baseline);
  const sensitivity = sensitivityOf(textsOf(fields, 'sensitivity', data.sensitivity), baseline, host);
  const generated = [...sweep.variants, ...sensitivity.variants];
  const variants = [data.strength ? withStrength(fields, baseline) : baseline.variant, ...own, ...generated];
  const samplers = samplersOf({ game, variants, files: [...files] });
  const tuning = tuningOf(fields, baseline, samplers[0]!);
  const taken = ['baseline', ...(tuning ? ['tuned'] : []), ...generated.map(({ name }) => name)];
  refuseTakenNames(fields, named, taken);

  const written = { text: String(data.precision), place: fields.placeOf(['precision']) };
  const precision = data.precision === undefined ? undefined : readShare(written, 'precision', ...PRECISIONS);
  const usual = Math.min(...samplers.map(({ usualGames = USUAL_GAMES }) => usualGames));
  const games = data.games ?? (precision === undefined ? usual : usual * PRECISION_CAP);
  return {
    game,
    seed: data.seed ?? DEFAULT_SEED,
    ...(samplers[0]!.exhaustive ? { games: exhaustiveSize(fields, samplers, host) } : { games, precision }),
    variants,
    files: [...files],
    sweep: sweep.axes,
    nudges: sensitivity.nudges,
    tuning: tuning && { ...tuning, games: precision === undefined ? games : Math.min(games, usual) },
    export: data.export,
    workers: data.workers,
  };
}
