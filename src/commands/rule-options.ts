// The options that every game has or declares. The quick start of `sim run` needs them, so they load no library.
import { readText } from '../core/files.ts';
import type { GameOption } from '../core/game.ts';
import { InputError } from '../core/input-error.ts';
import { given } from '../core/lists.ts';
import {
  LIST,
  numberWithin,
  RULES,
  SWITCH,
  type Option,
  type OptionTable,
  type OptionValues,
} from '../core/options.ts';
import { readRuleFile } from '../core/rule-file.ts';
import { toSettings, type Setting } from '../core/rule-table.ts';
import { quote } from '../core/wording.ts';

export const RULE_OPTIONS = {
  rules: {
    type: RULES,
    help: 'A CSV file of key,value rows that change the rules',
    dataHelp: 'Changes to the rule table, by key',
  },
  set: { type: LIST, help: 'One rule change as key=value; wins over --rules', notInLibrary: true },
} as const satisfies OptionTable;

type RuleOptions = OptionValues<typeof RULE_OPTIONS>;

export const findRuleFile = ({ rules }: RuleOptions): string | undefined =>
  typeof rules === 'string' ? rules : undefined;

function parseSetting(text: string): Setting {
  const place = { file: '--set' };
  const at = text.indexOf('=');
  if (at < 1) throw new InputError(`expected key=value, but found ${quote(text)}`, place);
  return { key: text.slice(0, at), value: text.slice(at + 1), place };
}

/** Changes to the rules as they were given: those of a file that is not read yet, and those that are spelled out. */
interface RuleChanges {
  readonly ruleFile: string | undefined;
  readonly settings: readonly Setting[];
}

/** The options' changes, over those of a course file. The options' rule file replaces the course's. */
export function mergeRuleChanges(options: RuleOptions, course?: RuleChanges): RuleChanges {
  const { rules, set = [] } = options;
  const inline = [...(typeof rules === 'string' ? [] : toSettings(rules)), ...set.map(parseSetting)];
  return {
    ruleFile: findRuleFile(options) ?? course?.ruleFile,
    settings: [...(course?.settings ?? []), ...inline],
  };
}

/** Later settings win. */
export const readRuleChanges = ({ ruleFile, settings }: RuleChanges): Setting[] => [
  ...given(ruleFile).flatMap((path) => readRuleFile(readText(path))),
  ...settings,
];

export const readSettings = (options: RuleOptions): Setting[] => readRuleChanges(mergeRuleChanges(options));

/** The flags that give these changes to another `sim` command. */
export const formatRuleFlags = ({ ruleFile, settings }: RuleChanges): string[] => [
  ...given(ruleFile).flatMap((path) => ['--rules', path]),
  ...settings.flatMap(({ key, value }) => ['--set', `${key}=${value}`]),
];

/** The rows for the options that games declare in their descriptors. */
export const buildGameOptions = (
  declarations: readonly Readonly<Record<string, GameOption>>[],
): OptionTable =>
  Object.fromEntries(
    declarations
      .flatMap((declared) => Object.entries(declared))
      .map(([name, { description, range }]): [string, Option] => [
        name,
        { type: range ? numberWithin(range) : SWITCH, help: description },
      ]),
  );
