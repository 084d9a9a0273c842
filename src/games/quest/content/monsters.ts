import {
  onceAFile,
  readEntries,
  readRowRules,
  type ContentRow,
  type NumberColumn,
} from '../../../core/content.ts';
import type { CsvCell } from '../../../core/csv.ts';
import { InputError } from '../../../core/input-error.ts';
import type { NumberRule, RuleSources } from '../../../core/rule-table.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { quote, toTitle } from '../../../core/wording.ts';
import monsters from './standard/monsters.csv?raw';

export const STANDARD_MONSTERS: TextFile = { name: 'monsters.csv', text: monsters };

const NAME = /^\P{Cc}{0,40}$/u;
const BONUS = { min: -1_000_000 };

const describeOne = (id: string): string => `${/^[aeiou]/.test(id) ? 'an' : 'a'} ${toTitle(id)}`;

const NUMBERS = {
  weight: {
    describe: (id) => `The odds that a monster is ${describeOne(id)}, against the other kinds`,
    max: 1000,
  },
  hp_bonus: { describe: (id) => `What ${describeOne(id)} adds to the HP for each level`, ...BONUS },
  damage_bonus: { describe: (id) => `What ${describeOne(id)} adds to the roll for damage`, ...BONUS },
  defence_bonus: { describe: (id) => `What ${describeOne(id)} adds to the roll for defence`, ...BONUS },
  agility_bonus: { describe: (id) => `What ${describeOne(id)} adds to the roll for agility`, ...BONUS },
} satisfies Record<string, NumberColumn>;

export type MonsterNumber = keyof typeof NUMBERS;
export const MONSTER_NUMBERS = Object.keys(NUMBERS) as readonly MonsterNumber[];
export const MONSTER_COLUMNS = ['id', 'name', ...MONSTER_NUMBERS] as const;

export interface MonsterRow extends ContentRow {
  /** What the story calls each one, before its number. */
  readonly name: string;
  readonly rules: Readonly<Record<string, NumberRule>>;
}

export type MonsterKind = Pick<MonsterRow, 'id' | 'name'> & Readonly<Record<MonsterNumber, number>>;

function readMonster(
  id: string,
  row: Record<'name' | MonsterNumber, CsvCell>,
): Omit<MonsterRow, keyof ContentRow> {
  const { text, place } = row.name;
  if (!NAME.test(text))
    throw new InputError(`name must be one line of up to 40 characters, not ${quote(text)}`, place);
  return { name: text.normalize() || toTitle(id), rules: readRowRules(id, row, MONSTER_NUMBERS, NUMBERS) };
}

/** Reads the kinds in the file's order, which the draw of a monster's kind depends on. */
export const readMonsters = onceAFile((file): readonly MonsterRow[] => {
  const entries = readEntries(
    file,
    MONSTER_COLUMNS,
    { holder: 'monster file', thing: 'monster' },
    readMonster,
  );
  if (entries.some(({ id, rules }) => rules[`${id}.weight`]!.default > 0)) return entries;
  throw new InputError('there is no monster with a weight above 0', { file: file.name });
});

export function buildKind(rules: Readonly<Record<string, number>>, { id, name }: MonsterRow): MonsterKind {
  const numbers = MONSTER_NUMBERS.map((column) => [column, rules[`${id}.${column}`]]);
  return { id, name, ...(Object.fromEntries(numbers) as Record<MonsterNumber, number>) };
}

export interface MonsterOptions {
  readonly monsters?: string | undefined;
}

export const loadMonsters = ({
  options,
  host,
}: Omit<RuleSources<MonsterOptions>, 'settings'>): readonly MonsterRow[] =>
  readMonsters(options.monsters === undefined ? STANDARD_MONSTERS : host.read(options.monsters));
