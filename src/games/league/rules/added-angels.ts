import { closestMatch } from 'leven';
import { InputError } from '../../../core/input-error.ts';
import type { Rule, Setting } from '../../../core/rule-table.ts';
import { nearMiss, quote } from '../../../core/wording.ts';
import { AMOUNTS, STANDARD_KINDS, VERBS } from '../angels.ts';
import { HERO_CLASSES } from '../vocabulary.ts';
import { giftRules, keyNameOf, kindNamed, LOGS_KEY } from './angel-rules.ts';

const MOST_ADDED = 100;
/** A name this few edits from one of the course's is taken for a slip. */
const SLIP = 2;

export const ANGEL_KEY = new RegExp(
  `^angel\\.([a-z][a-z0-9_]*)\\.(logs|(${HERO_CLASSES.join('|')})\\.(${AMOUNTS.join('|')}))$`,
);

const NOTHING = HERO_CLASSES.map(() => 0);
const STANDARD_NAMES = STANDARD_KINDS.map(keyNameOf);

const standardNear = (name: string): string | undefined =>
  closestMatch(name, STANDARD_NAMES, { maxDistance: SLIP });

/** The name of the angel that a setting adds, as keys spell it. */
function nameIn({ key, place }: Setting): string | undefined {
  if (!LOGS_KEY.test(key.trim().toLowerCase())) return undefined;
  const typed = key.split('.')[1]!;
  const name = typed.toLowerCase();
  const refuse = (reason: string): never => {
    throw new InputError(`${quote(typed)} cannot name a new angel: ${reason}`, place);
  };
  const near = standardNear(name);
  if (near === name) refuse("it is one of the course's, whose verbs are fixed");
  if (near !== undefined) refuse(`it is too like the course's "${near}"`);
  if (/[a-z][A-Z]/.test(typed) || !/^[a-z][a-z\d_]*$/.test(name) || keyNameOf(kindNamed(name)) !== name)
    refuse('write words of two letters or more, joined by _, as "storm_bringer" for StormBringer');
  return name;
}

/** The rules of the angels that settings add, in the order of their names. */
export function addedAngelRules(settings: readonly Setting[]): Record<string, Rule> | undefined {
  const ofAngels = settings.filter(({ key }) => /^\s*angel\./i.test(key));
  const names = [...new Set(ofAngels.flatMap((setting) => nameIn(setting) ?? []))].sort();
  if (names.length > MOST_ADDED) throw new InputError(`at most ${MOST_ADDED} angels can be added`);
  const known = [...STANDARD_NAMES, ...names];
  for (const { key, place } of ofAngels) {
    const name = ANGEL_KEY.exec(key.trim().toLowerCase())?.[1];
    if (name !== undefined && !known.includes(name) && !nearMiss(name, known))
      throw new InputError(
        `unknown rule ${quote(key)}; to add this angel, also set angel.${name}.logs to helped or hit`,
        place,
      );
  }
  if (names.length === 0) return undefined;

  const rules: Record<string, Rule> = {};
  for (const name of names) {
    const kind = kindNamed(name);
    const twin = names.find(
      (other) => other !== name && kindNamed(other).toLowerCase() === kind.toLowerCase(),
    );
    if (twin !== undefined)
      throw new InputError(`an input could not tell the angels ${name} and ${twin} apart`);
    // Only changes are stored, so the key that adds the angel has a default that no setting equals.
    rules[`angel.${name}.logs`] = {
      kind: 'choice',
      default: '',
      choices: VERBS,
      description: `The verb with which ${kind}'s visits are logged`,
    };
    Object.assign(rules, giftRules(kind, { verb: 'helped', shift: NOTHING, hp: NOTHING, xp: NOTHING }));
  }
  return rules;
}
