import { closestMatch } from 'leven';
import { InputError } from '../../../core/input-error.ts';
import {
  growingTable,
  ruleTable,
  toSettings,
  type Rule,
  type RuleValues,
  type Setting,
} from '../../../core/rule-table.ts';
import { nearMiss, quote } from '../../../core/wording.ts';
import { AMOUNTS, STANDARD_KINDS, VERBS, type AngelKind } from '../angels.ts';
import { HERO_CLASSES } from '../vocabulary.ts';
import {
  buildGiftRules,
  toAngelKind,
  listAngels,
  LOGS_KEY,
  toKeyName,
  type AngelKey,
} from './angel-rules.ts';
import { RULES } from './standard.ts';

const MOST_ADDED = 100;
/** A new name within this many edits of one of the course's angels is taken for a typo. */
const TYPO_DISTANCE = 2;

const ANGEL_KEY = new RegExp(
  `^angel\\.([a-z][a-z0-9_]*)\\.(logs|(${HERO_CLASSES.join('|')})\\.(${AMOUNTS.join('|')}))$`,
);

const NOTHING = HERO_CLASSES.map(() => 0);
const STANDARD_NAMES = STANDARD_KINDS.map(toKeyName);

const findSimilarStandard = (name: string): string | undefined =>
  closestMatch(name, STANDARD_NAMES, { maxDistance: TYPO_DISTANCE });

/** The name of the angel that a setting adds, as keys spell it. */
function readAddedName({ key, place }: Setting): string | undefined {
  if (!LOGS_KEY.test(key.trim().toLowerCase())) return undefined;
  const typed = key.split('.')[1]!;
  const name = typed.toLowerCase();
  const refuse = (reason: string): never => {
    throw new InputError(`${quote(typed)} cannot name a new angel: ${reason}`, place);
  };
  const near = findSimilarStandard(name);
  if (near === name) refuse("it is one of the course's, whose verbs are fixed");
  if (near !== undefined) refuse(`it is too like the course's "${near}"`);
  if (/[a-z][A-Z]/.test(typed) || !/^[a-z][a-z\d_]*$/.test(name) || toKeyName(toAngelKind(name)) !== name)
    refuse('write words of two letters or more, joined by _, as "storm_bringer" for StormBringer');
  return name;
}

/** Refuses a key of an angel that no setting adds. A near miss is left to the table, which suggests the right key. */
function refuseUnknownAngel({ key, place }: Setting, known: readonly string[]): void {
  const name = ANGEL_KEY.exec(key.trim().toLowerCase())?.[1];
  if (name === undefined || known.includes(name) || nearMiss(name, known)) return;
  const reason = `unknown rule ${quote(key)}; to add this angel, also set angel.${name}.logs to helped or hit`;
  throw new InputError(reason, place);
}

/** Inputs ignore letter case, so `war_lord` (WarLord) and `warlord` (Warlord) would be one angel. */
function refuseSameSpelling(name: string, names: readonly string[]): void {
  const spelling = toAngelKind(name).toLowerCase();
  const twin = names.find((other) => other !== name && toAngelKind(other).toLowerCase() === spelling);
  if (twin !== undefined)
    throw new InputError(`an input could not tell the angels ${name} and ${twin} apart`);
}

/** The names of the angels that settings add, sorted. */
function listAddedNames(settings: readonly Setting[]): string[] {
  const angelSettings = settings.filter(({ key }) => /^\s*angel\./i.test(key));
  const names = [...new Set(angelSettings.flatMap((setting) => readAddedName(setting) ?? []))].sort();
  if (names.length > MOST_ADDED) throw new InputError(`at most ${MOST_ADDED} angels can be added`);
  for (const setting of angelSettings) refuseUnknownAngel(setting, [...STANDARD_NAMES, ...names]);
  for (const name of names) refuseSameSpelling(name, names);
  return names;
}

function buildAddedAngelRules(name: string): Record<string, Rule> {
  const kind = toAngelKind(name);
  return {
    // Reports store only the changed rules, so the key that adds the angel has a default that no setting equals.
    [`angel.${name}.logs`]: {
      kind: 'choice',
      default: '',
      choices: VERBS,
      description: `The verb with which ${kind}'s visits are logged`,
    },
    ...buildGiftRules(kind, { verb: 'helped', shift: NOTHING, hp: NOTHING, xp: NOTHING }),
  };
}

const STANDARD = ruleTable(RULES);

/** League's rule table: the standard rules, and those of any angels that a run's settings add. */
export const LEAGUE_RULES = growingTable(ANGEL_KEY, ({ settings }) => {
  const added = listAddedNames(settings).flatMap((name) => Object.entries(buildAddedAngelRules(name)));
  return added.length > 0
    ? (ruleTable({ ...RULES, ...Object.fromEntries(added) }) as typeof STANDARD)
    : STANDARD;
});

export type LeagueRules = typeof LEAGUE_RULES.defaults & Readonly<Partial<Record<AngelKey, number>>>;

export const listAngelKinds = (changes?: RuleValues): AngelKind[] => [
  ...listAngels(LEAGUE_RULES.resolve(toSettings(changes))).keys(),
];
