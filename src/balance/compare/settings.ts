// What two runs played differently.
import { isDeepStrictEqual } from 'node:util';
import { distinct } from '../../core/lists.ts';
import type { SavedRun, SavedVariant } from './saved-run.ts';

/** A rule or an option. A side is null where it has no such key, and absent where it is at a default that is unknown. */
export interface SettingChange {
  readonly key: string;
  readonly before?: unknown;
  readonly after?: unknown;
}

const NO_RECORD = 'Without compare.json in both folders, changes of defaults, side files or code go unseen.';
const FIRST_RELEASE =
  "sim 0.1 kept no record of defaults or side files, so changes of those go unseen, and its bots were not today's.";

type Values = Readonly<Record<string, unknown>>;

const valuesOf = ({ options, defaults, set }: SavedVariant): Values => ({ ...options, ...defaults, ...set });

/** Those that may be off their defaults. The first release did not say which of its options are. */
const chosenKeys = ({ changes, options, set }: SavedVariant): string[] =>
  changes?.map(({ key }) => key) ?? Object.keys({ ...options, ...set });

export function settingChanges(before: SavedVariant, after: SavedVariant): SettingChange[] {
  const [earlier, later] = [valuesOf(before), valuesOf(after)];
  const knowsAll = before.defaults !== undefined && after.defaults !== undefined;
  const keys = knowsAll
    ? Object.keys({ ...earlier, ...later })
    : distinct([before, after].flatMap(chosenKeys));
  const valueIn = ({ defaults }: SavedVariant, values: Values, key: string): unknown =>
    Object.hasOwn(values, key) ? values[key] : defaults && null;
  return keys
    .map((key) => ({ key, before: valueIn(before, earlier, key), after: valueIn(after, later, key) }))
    .filter((change) => !isDeepStrictEqual(change.before, change.after));
}

/** What may set the runs apart beside their rules and options, a sentence for each. */
export function otherChanges(before: SavedRun, after: SavedRun): string[] {
  const [earlier, later] = [before.record, after.record];
  if (!earlier || !later) {
    return distinct(
      [before, after]
        .filter(({ record }) => !record)
        .map(({ variants }) => (variants[0]!.changes ? NO_RECORD : FIRST_RELEASE)),
    );
  }
  const files = Object.keys(earlier.files).filter(
    (name) => Object.hasOwn(later.files, name) && later.files[name] !== earlier.files[name],
  );
  return [
    ...files.map((name) => `The content of ${name} differs.`),
    ...(earlier.code === later.code ? [] : ['The code of your own game or bots differs.']),
    ...(earlier.version === later.version
      ? []
      : [`They were played by sim ${earlier.version} and ${later.version}, whose bots may differ.`]),
  ];
}
