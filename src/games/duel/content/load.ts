import { declareRules } from '../../../core/content.ts';
import type { Host } from '../../../core/game-input.ts';
import { normaliseKey, type Rule, type RuleSources, type RuleValues } from '../../../core/rule-table.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { counted, grouped, quote } from '../../../core/wording.ts';
import { CardNumbers, checkCard, findHeader } from './cards/checker.ts';
import { parseCards } from './cards/parser.ts';
import type { Card } from './cards/syntax.ts';
import {
  buildStatRules,
  loadMonsters,
  readFixedStats,
  refuseUnknownStats,
  type MonsterLine,
  type Species,
} from './monsters.ts';
import { MAX_ENTRIES, SourceFile, toKeyName, UniqueNames } from './source-file.ts';
import standardMagics from './standard/magics.txt?raw';
import standardMonsters from './standard/monsters.txt?raw';

export const STANDARD_FILES = {
  monsters: { name: 'monsters.txt', text: standardMonsters },
  magics: { name: 'magics.txt', text: standardMagics },
} as const satisfies Record<string, TextFile>;

/** The options that name side files. */
export type ContentOptions = Readonly<Partial<Record<keyof typeof STANDARD_FILES, string | undefined>>>;

interface LoadedFiles {
  readonly deck: readonly Card[];
  readonly entries: readonly (MonsterLine & { readonly id: string })[];
}

/** Loads both files. Cards and monsters share one set of ids, since both have a key that ends in `.price`. */
function loadFiles(options: ContentOptions, host: Host, slots: number, values: RuleValues): LoadedFiles {
  const open = (option: keyof ContentOptions): SourceFile => {
    const path = options[option];
    return new SourceFile(path === undefined ? STANDARD_FILES[option] : host.read(path), host);
  };
  const ids = new UniqueNames();
  const entries = loadMonsters(open('monsters')).map((entry) => ({
    ...entry,
    id: ids.take(toKeyName(entry.name)),
  }));
  return { entries, deck: loadMagics(open('magics'), slots, values, ids) };
}

/** The rules of the monsters' fixed stats and of the cards' numbers. Warnings wait until the game is set up. */
export function buildContentRules({
  settings,
  options,
  host,
}: RuleSources<ContentOptions>): Record<'monsters' | 'magics', Record<string, Rule>> {
  const { entries, deck } = loadFiles(
    options,
    { read: (path) => host.read(path), warn: () => undefined },
    Infinity,
    {},
  );
  refuseUnknownStats(settings, new Set(entries.map(({ id }) => id)));
  const setKeys = new Set(settings.map(normaliseKey));
  const monsters = entries.map(({ id, name, stats = {} }) => ({
    rules: buildStatRules(id, name, stats, setKeys),
  }));
  return { monsters: declareRules(monsters), magics: declareRules(deck) };
}

/** The monsters and the cards, with the numbers that the rules give them. */
export function loadContent(
  rules: RuleValues & { readonly monsters_per_player: number },
  options: ContentOptions,
  host: Host,
): { monsters: Species[]; deck: readonly Card[] } {
  const { entries, deck } = loadFiles(options, host, rules.monsters_per_player, rules);
  const species = entries.map(({ id, name, description, image }) => ({
    name,
    description,
    image,
    fixed: readFixedStats(rules, id),
  }));
  return { monsters: species, deck };
}

/** Reads a deck for teams of `slots` monsters, and stops at the first error. `values` replace the numbers that are written. */
export function loadMagics(
  source: SourceFile,
  slots: number,
  values: RuleValues = {},
  ids = new UniqueNames(),
): Card[] {
  const deck: Card[] = [];
  const namedAt = new Map<string, number>();
  for (const syntax of parseCards(source)) {
    if (deck.length === MAX_ENTRIES)
      throw source.error(`more than the limit of ${grouped(MAX_ENTRIES)} cards`, syntax.at);
    const { text, at } = syntax.name;
    const name = source.normalise('name', text.trim(), at);
    if (name === '') throw source.error("the card's name is empty", at);
    const earlier = namedAt.get(name);
    if (earlier !== undefined)
      throw source.error(`line ${source.lineAt(earlier)} already has a card called ${quote(name)}`, at);
    namedAt.set(name, at);

    const id = ids.take(toKeyName(name));
    const numbers = new CardNumbers(source, { id, name }, values);
    const card = { id, name, ...checkCard(source, syntax, numbers) };
    if (card.position >= slots) {
      const reason = `a team of ${counted(slots, 'monster')} has no slot ${card.position}, so ${quote(name)} can never be cast`;
      source.warn(reason, findHeader(syntax, 'position')?.at ?? at);
    }
    deck.push(card);
  }
  return deck;
}
