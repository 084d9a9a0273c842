import { validate } from '../../core/document.ts';
import type { Game, Host } from '../../core/game.ts';
import { InputError, type Place } from '../../core/input-error.ts';
import {
  changesIn,
  type Rule,
  type RuleTable,
  type RuleValues,
  type Setting,
} from '../../core/rule-table.ts';
import type { TextFile } from '../../core/text-file.ts';
import { quote, unknown } from '../../core/wording.ts';
import { prepareVariant, type Options, type SideFiles, type VariantSpec } from '../study.ts';
import type { Order } from './order.ts';

/** How a variant differs from the baseline. */
export interface Changes {
  readonly settings?: readonly Setting[];
  readonly options?: Options;
  /** Where one of those options, or a part of it, was given. */
  readonly placeOf?: (path: readonly PropertyKey[], part?: 'key' | 'value') => Place | undefined;
}

/** A rule by its key in any letter case, with the key as the table spells it. */
export function findRule(table: RuleTable, key: string): [string, Rule] | undefined {
  return [...table.rules].find(([known]) => known.toLowerCase() === key.trim().toLowerCase());
}

export function ruleNamed({ name, rules }: Game, key: string, place: Place | undefined): [string, Rule] {
  const found = findRule(rules, key);
  if (found) return found;
  throw new InputError(
    unknown('rule', key, [...rules.rules.keys()], `\`sim rules ${name}\` lists them`),
    place,
  );
}

/** Makes variants from changes to the baseline, and refuses any that cannot be played. */
export class Drafter {
  readonly game: Game;
  readonly baseline: VariantSpec;
  /** The baseline's value of every rule. */
  readonly rules: RuleValues;
  private readonly settings: readonly Setting[];
  private readonly options: Options;
  private readonly read = new Map<string, TextFile>();
  private readonly host: Host;
  private isExact: boolean | undefined;

  constructor(
    private readonly order: Order,
    host: Host,
  ) {
    const { game, fields, request } = order;
    this.game = game;
    this.host = {
      read: (path) => this.read.get(path) ?? this.read.set(path, host.read(path)).get(path)!,
      warn: (message, place) => host.warn(message, place),
    };
    this.settings = [...order.settingsAt(['rules'], fields.rules), ...request.settings];
    this.rules = this.resolve(this.settings);
    this.options = Object.fromEntries(Object.entries(fields).filter(([field]) => this.isOption(field)));
    this.baseline = this.draft('baseline', 'baseline', {});
  }

  /** The side files of all variants so far, each read once. */
  get files(): SideFiles {
    return [...this.read];
  }

  isOption(field: string): boolean {
    return Object.hasOwn(this.game.experiments.options.shape, field);
  }

  private resolve(settings: readonly Setting[]): RuleValues {
    const stray = settings.find(({ key }) => this.isOption(key) && !findRule(this.game.rules, key));
    if (!stray) return this.game.rules.resolve(settings);
    const reason = `${stray.key} is an option, not a rule; give it as a field of the experiment file, or sweep it`;
    throw new InputError(reason, stray.place);
  }

  draft(
    name: string,
    kind: VariantSpec['kind'],
    { settings = [], options = {}, placeOf }: Changes,
  ): VariantSpec {
    const { game, order } = this;
    const placeOfOption: Changes['placeOf'] = (path, part) =>
      Object.hasOwn(options, path[0] ?? '') ? placeOf?.(path, part) : order.placeOf(path, part);
    const rules = this.resolve([...this.settings, ...settings]);
    const own = settings.map(({ key }) => findRule(game.rules, key)![0]);
    const variant = {
      name,
      kind,
      set: { ...changesIn(game.rules, rules), ...Object.fromEntries(own.map((key) => [key, rules[key]!])) },
      options: validate(game.experiments.options, { ...this.options, ...options }, placeOfOption),
    };
    const { census } = prepareVariant(game, variant, this.host, (option, entry) =>
      placeOfOption(entry === undefined ? [option] : [option, entry]),
    );
    const isExact = census !== undefined;
    if (isExact !== (this.isExact ??= isExact)) {
      const reason = `of ${quote(name)} and the baseline, only one leaves anything to chance; run them apart`;
      throw new InputError(reason, placeOf?.([]));
    }
    return variant;
  }

  /** For changes that `sim` tries on its own: undefined where the game refuses them. */
  attempt(name: string, kind: VariantSpec['kind'], settings: readonly Setting[]): VariantSpec | undefined {
    try {
      return this.draft(name, kind, { settings });
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }
}
