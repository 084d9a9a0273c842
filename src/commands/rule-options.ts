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

/** The rule changes that the options spell out, without those of a rule file. */
export const listInlineSettings = ({ rules, set = [] }: RuleOptions): Setting[] => [
  ...(typeof rules === 'string' ? [] : toSettings(rules)),
  ...set.map(parseSetting),
];

/** All the rule changes that the options ask for. Later ones win. */
export const readSettings = (options: RuleOptions): Setting[] => [
  ...given(findRuleFile(options)).flatMap((path) => readRuleFile(readText(path))),
  ...listInlineSettings(options),
];

/** The flags that give these changes to another `sim` command. */
export const formatRuleFlags = (ruleFile: string | undefined, settings: readonly Setting[]): string[] => [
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
