import type { Fields } from '../../core/fields.ts';
import type { Host, Options } from '../../core/game-input.ts';
import type { Game } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { readNumber, type Written } from '../../core/numbers.ts';
import type { RuleValues, Setting } from '../../core/rule-table.ts';
import { findRateUnit, type Sampler } from '../../core/sampler.ts';
import type { TextFile } from '../../core/text-file.ts';
import { counted, grouped, quote } from '../../core/wording.ts';
import {
  buildSamplers,
  nameTunedVariant,
  REJECTED_VARIANT,
  type Experiment,
  type Variant,
} from './experiment.ts';
import {
  buildExperimentSchema,
  EXPERIMENT_OPTIONS,
  LIMITS,
  listKeyedValues,
  listTexts,
  readShare,
  type CommonFields,
} from './fields.ts';
import { readGoals, readTuning } from './goals.ts';
import { Baseline, isOption, readSensitivity, readSweep, type VariantChanges } from './variants.ts';

type NamedVariants = Readonly<Record<string, Options & { readonly rules?: RuleValues }>>;

const USUAL_GAMES = 2000;
/** Without `games`, a precision may take this many times the usual games. */
const PRECISION_CAP = 50;
const PRECISIONS = [0.00001, 0.25] as const;
const SCORE_PRECISIONS = { kind: 'fraction', min: PRECISIONS[0], max: 1e9 } as const;

function readNamedVariants(fields: Fields, named: NamedVariants): Map<string, VariantChanges> {
  const entries = Object.entries(named);
  if (entries.length > LIMITS.variants) {
    const reason = `there are more variants than the limit of ${grouped(LIMITS.variants)}`;
    throw new InputError(reason, fields.placeOf(['variants'], 'key'));
  }
  return new Map(
    entries.map(([name, { rules, ...options }]) => [
      name,
      {
        settings: fields.settingsAt(['variants', name, 'rules'], rules),
        options,
        placeOf: (path, part) => fields.placeOf(['variants', name, ...path], part),
      },
    ]),
  );
}

/** Variants inherit the baseline's options, so an option is refused only if no variant has a use for it. */
function refuseUselessFields(game: Game, fields: Fields, samplers: readonly Sampler[]): void {
  for (const [field, value] of Object.entries(fields.data as object)) {
    const reasons = samplers.flatMap(({ refusals }) => refusals?.get(field) ?? []);
    if (value !== undefined && reasons.length >= (isOption(game, field) ? samplers.length : 1))
      throw new InputError(reasons[0]!, fields.placeOf([field], 'key'));
  }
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
  const reason = `this experiment has no cards, items or the like whose strength can be measured${hint}`;
  throw new InputError(reason, fields.placeOf(['strength']));
}

type ExperimentSize = Pick<Experiment, 'games' | 'precision'> & { readonly searchGames: number };

const readPrecision = (written: Written, sampler: Sampler): number =>
  findRateUnit(sampler) === 'share'
    ? readShare(written, 'precision', ...PRECISIONS)
    : readNumber(written, 'precision, in points of score,', SCORE_PRECISIONS, '.');

function chooseSize(fields: Fields, samplers: readonly Sampler[], host: Host): ExperimentSize {
  const data = fields.data as CommonFields;
  const written = { text: String(data.precision), place: fields.placeOf(['precision']) };
  const precision = data.precision === undefined ? undefined : readPrecision(written, samplers[0]!);
  const fewest = Math.min(...samplers.map(({ exhaustive }) => exhaustive?.games ?? Infinity));
  if ((data.export ?? 0) > fewest)
    throw new InputError(`this experiment has only ${counted(fewest, 'game')}`, fields.placeOf(['export']));

  const sampled = samplers.filter(({ exhaustive }) => !exhaustive);
  if (sampled.length === 0) {
    for (const field of (['games', 'precision'] as const).filter((one) => data[one] !== undefined))
      host.warn(
        `${field} has no effect, since nothing in this experiment is random`,
        fields.placeOf([field]),
      );
    return { games: 0, searchGames: 0 };
  }
  const usual = Math.min(...sampled.map(({ usualGames = USUAL_GAMES }) => usualGames));
  const games = data.games ?? (precision === undefined ? usual : usual * PRECISION_CAP);
  return { games, precision, searchGames: precision === undefined ? games : Math.min(games, usual) };
}

/** Refuses all that can be refused before a game is played. `settings` win over the rules among the fields. */
export function checkExperiment(
  game: Game,
  fields: Fields,
  settings: readonly Setting[],
  host: Host,
): Experiment {
  fields.read(buildExperimentSchema(game));
  // The schema's output is not used: it fills in each variant's defaults, which would undo the baseline's options.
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
  const changes = readNamedVariants(fields, named);
  const own = [...changes].map(([name, change]) => baseline.vary(name, 'named', change));
  const sweep = readSweep(listKeyedValues(fields, 'sweep'), baseline);
  const sensitivity = readSensitivity(listTexts(fields, 'sensitivity', data.sensitivity), baseline, host);
  const generated = [...sweep.variants, ...sensitivity.variants];
  const variants = [data.strength ? withStrength(fields, baseline) : baseline.variant, ...own, ...generated];
  const samplers = buildSamplers({ game, variants, files: [...files] });
  refuseUselessFields(game, fields, samplers);
  const tuning = readTuning(fields, baseline, changes);
  const tuned = tuning ? [...tuning.variants.map(([name]) => nameTunedVariant(name)), REJECTED_VARIANT] : [];
  refuseTakenNames(fields, named, ['baseline', ...tuned, ...generated.map(({ name }) => name)]);

  const { searchGames, ...size } = chooseSize(fields, samplers, host);
  return {
    game,
    seed: data.seed ?? EXPERIMENT_OPTIONS.seed.default,
    ...size,
    variants,
    files: [...files],
    sweep: sweep.axes,
    nudges: sensitivity.nudges,
    goals: readGoals(fields, variants.slice(0, tuning?.variants.length), samplers),
    tuning: tuning && { ...tuning, games: searchGames },
    export: data.export,
    workers: data.workers,
  };
}
