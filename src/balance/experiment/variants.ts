import { Fields, type PlaceOf } from '../../core/fields.ts';
import type { Host, Options } from '../../core/game-input.ts';
import type { Game } from '../../core/game.ts';
import { InputError, unlessRefused } from '../../core/input-error.ts';
import {
  listChanges,
  normaliseKey,
  type Rule,
  type RuleTable,
  type RuleValues,
  type Setting,
} from '../../core/rule-table.ts';
import type { Sampler } from '../../core/sampler.ts';
import { quote } from '../../core/wording.ts';
import { samplerOf, type Variant } from './experiment.ts';

/** What a variant changes. `placeOf` tells where the user gave each option. */
export interface Changes {
  readonly settings: readonly Setting[];
  readonly options?: Options;
  readonly placeOf?: PlaceOf;
}

/** Finds a rule by its key in any letter case, and returns it with the key as the table spells it. */
export const findRule = ({ rules }: RuleTable, key: string): [string, Rule] | undefined =>
  [...rules].find(([known]) => known.toLowerCase() === key.trim().toLowerCase());

export const isOption = (game: Game, field: string): boolean =>
  Object.hasOwn(game.experimentOptions.shape, field);

function refuseOptionAsRule(game: Game, table: RuleTable, settings: readonly Setting[]): void {
  const stray = settings.find(({ key }) => isOption(game, key) && !findRule(table, key));
  if (!stray) return;
  const reason = `${stray.key} is an option, not a rule; give it as a field of the experiment file, or sweep it`;
  throw new InputError(reason, stray.place);
}

/** Refuses a variant whose side files lack a card, an item or the like that the baseline's settings name. */
function refuseLostRules(variant: string, table: RuleTable, settings: readonly Setting[]): void {
  const keys = new Set([...table.rules.keys()].map((key) => key.toLowerCase()));
  const lost = settings.find((setting) => !keys.has(normaliseKey(setting)));
  if (!lost) return;
  const reason = `the content of the variant ${quote(variant)} has no rule ${quote(lost.key)}; set it in a variant instead of the baseline`;
  throw new InputError(reason, lost.place);
}

/** The variant that all others are made from. It refuses to make a variant that cannot be played. */
export class Baseline {
  readonly variant: Variant;
  readonly table: RuleTable;
  /** The baseline's value of every rule. */
  readonly rules: RuleValues;
  /** What the baseline's rates count. */
  private rateMeaning: string | undefined;

  /** `own` holds the baseline's changes to the game's defaults. */
  constructor(
    readonly game: Game,
    private readonly own: Changes,
    private readonly host: Host,
  ) {
    this.variant = this.vary('baseline', 'baseline', { settings: [] });
    this.table = game.rules.forRun({ settings: own.settings, options: this.variant.options, host });
    this.rules = this.table.resolve(own.settings);
  }

  get sampler(): Sampler {
    return samplerOf(this.game, this.variant, this.host);
  }

  vary(name: string, kind: Variant['kind'], { settings, options = {}, placeOf }: Changes): Variant {
    const { game, own, host } = this;
    const placeOfOption: PlaceOf = (path, part) =>
      (Object.hasOwn(options, path[0] ?? '') ? placeOf : own.placeOf)?.(path, part);
    const allOptions = new Fields({ ...own.options, ...options }, placeOfOption).read(game.experimentOptions);
    const allSettings = [...own.settings, ...settings];
    const table = game.rules.forRun({ settings: allSettings, options: allOptions, host });
    refuseOptionAsRule(game, table, allSettings);
    if (kind !== 'baseline') refuseLostRules(name, table, own.settings);
    const rules = table.resolve(allSettings);
    const keys = settings.map(({ key }) => findRule(table, key)![0]);
    const variant = {
      name,
      kind,
      set: { ...listChanges(table, rules), ...Object.fromEntries(keys.map((key) => [key, rules[key]!])) },
      options: allOptions,
    };
    const { rateMeaning, refusals } = samplerOf(game, variant, host, (option, entry) =>
      placeOfOption(entry === undefined ? [option] : [option, entry]),
    );
    if (rateMeaning !== (this.rateMeaning ??= rateMeaning) && kind === 'sweep') {
      const reason = `the rates of ${quote(name)} count something else than the baseline's; make it a named variant`;
      throw new InputError(reason, placeOf?.([]));
    }
    const refused = Object.keys(options).find((option) => refusals?.has(option));
    if (refused !== undefined) throw new InputError(refusals!.get(refused)!, placeOf?.([refused], 'key'));
    return variant;
  }

  /** The baseline's table with one more setting, which may add rules to it. */
  buildTableWith(setting: Setting): RuleTable {
    const { game, own, variant, host } = this;
    return game.rules.forRun({ settings: [...own.settings, setting], options: variant.options, host });
  }

  /** Like `vary`, for a change that the user did not ask for: returns undefined if the game refuses it. */
  tryToVary(name: string, kind: Variant['kind'], settings: readonly Setting[]): Variant | undefined {
    return unlessRefused(() => this.vary(name, kind, { settings }));
  }
}
