import * as z from 'zod';
import { DataFile, validate, type Path } from '../../core/document.ts';
import { readText } from '../../core/files.ts';
import type { Game } from '../../core/game.ts';
import { InputError, type Place } from '../../core/input-error.ts';
import { readNumber, type Written } from '../../core/numbers.ts';
import type { RuleValue, RuleValues, Setting } from '../../core/rule-table.ts';
import { quote } from '../../core/wording.ts';
import { gameNamed, MAIN_GAME } from '../../games/registry.ts';
import type { Options } from '../study.ts';
import { experimentSchema, type CommonFields } from './schema.ts';

/** What the user asked for, before any check. */
export interface Request {
  /** The path of an experiment file. */
  readonly file?: string | undefined;
  /** Fields that replace the file's. An undefined one is not given. */
  readonly fields: Options;
  /** True when those fields came as flags of the same names. */
  readonly fromFlags?: boolean;
  /** Rule changes that win over the file's. */
  readonly settings: readonly Setting[];
}

export interface VariantFields extends Options {
  readonly rules?: RuleValues | undefined;
}

type Fields = CommonFields & Options & { readonly variants?: Readonly<Record<string, VariantFields>> };

/** What a `sweep`, `tune` or `aim` gives for one key. */
export interface Assignment {
  readonly key: string;
  readonly value: RuleValue | readonly RuleValue[];
  readonly place: Place | undefined;
  readonly valuePlace: Place | undefined;
}

/** An experiment's fields, from its file and its flags, which knows where each was given. */
export class Order {
  readonly game: Game;
  readonly fields: Fields;
  private readonly file: DataFile | undefined;
  private readonly given: Options;

  constructor(readonly request: Request) {
    this.file = request.file === undefined ? undefined : new DataFile(readText(request.file));
    this.given = Object.fromEntries(
      Object.entries(request.fields).filter(([, value]) => value !== undefined),
    );
    if (this.file?.file.text.trim() === '')
      throw new InputError('the file is empty; expected the fields of an experiment', this.file.placeOf([]));
    this.file?.read(z.object({}));
    if (Object.hasOwn(this.file?.data ?? {}, 'seats')) {
      const reason =
        'this is a scenario, which `sim run` plays; an experiment has `bots` in place of `seats`';
      throw new InputError(reason, this.placeOf(['seats'], 'key'));
    }
    const data = { ...(this.file?.data as Options | undefined), ...this.given };

    const { game = MAIN_GAME.name } = this.check(z.object({ game: z.string().optional() }), data);
    this.game = gameNamed(game, this.placeOf(['game']));
    const schema = experimentSchema(this.game);
    const stray = Object.keys(this.given).find((field) => !Object.hasOwn(schema.shape, field));
    if (request.fromFlags && stray !== undefined)
      throw new InputError(`${this.game.title} takes no --${stray}`);
    this.check(schema, data);
    // The checked copy would not do: it fills in each variant's defaults, which would undo the baseline's options.
    this.fields = data;
  }

  placeOf(path: Path, part?: 'key' | 'value'): Place | undefined {
    const field = String(path[0]);
    if (!Object.hasOwn(this.given, field)) return this.file?.placeOf(path, part);
    return this.request.fromFlags ? { file: `--${field}` } : undefined;
  }

  settingsAt(path: Path, values: RuleValues = {}): Setting[] {
    return Object.entries(values).map(([key, value]) => ({ key, value, ...this.placesOf([...path, key]) }));
  }

  assignments(field: 'sweep' | 'tune' | 'aim'): Assignment[] {
    const given = this.fields[field] ?? [];
    if (typeof given === 'object' && !Array.isArray(given))
      return Object.entries(given).map(([key, value]) => ({ key, value, ...this.placesOf([field, key]) }));
    return this.texts(field, given).map(({ text, place }) => {
      const at = text.indexOf('=');
      if (at < 1) throw new InputError(`expected a key, "=" and its values, but found ${quote(text)}`, place);
      return { key: text.slice(0, at).trim(), value: text.slice(at + 1), place, valuePlace: place };
    });
  }

  /** A field that is one text or a list of them. */
  texts(field: string, given: string | readonly string[]): Written[] {
    return [given].flat().map((text, at) => ({ text, place: this.placeOf([field, at]) }));
  }

  private placesOf(path: Path): Pick<Assignment, 'place' | 'valuePlace'> {
    return { place: this.placeOf(path, 'key'), valuePlace: this.placeOf(path) };
  }

  private check<Value>(schema: z.ZodType<Value>, data: unknown): Value {
    return validate(schema, data, (path, part) => this.placeOf(path, part));
  }
}

/** Reads a share, written as a fraction or as a percentage. */
export function readShare({ text, place }: Written, what: string, min: number, max: number): number {
  const number = text.replace(/%\s*$/, '');
  const scale = number === text ? 1 : 100;
  const range = { kind: 'fraction', min: min * scale, max: max * scale } as const;
  return (
    readNumber(
      { text: number, place },
      `${what}, as ${scale === 1 ? 'a fraction' : 'a percentage'},`,
      range,
    ) / scale
  );
}

/** Refuses a key that stands twice among a field's assignments. */
export function refuseRepeats(keys: readonly string[], assignments: readonly Assignment[]): void {
  const at = keys.findIndex((key, index) => keys.indexOf(key) < index);
  if (at !== -1) throw new InputError(`${keys[at]!} is given twice`, assignments[at]!.place);
}
