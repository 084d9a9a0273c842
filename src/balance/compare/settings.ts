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
    const which = earlier
      ? 'The after folder has no'
      : later
        ? 'The before folder has no'
        : 'Neither folder has a';
    return [
      `${which} compare.json, which sim 0.1 did not write. So defaults, side files and bots may differ unseen.`,
    ];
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
