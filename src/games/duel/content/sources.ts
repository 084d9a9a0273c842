import { declareRules } from '../../../core/content.ts';
import type { Host } from '../../../core/game-input.ts';
import { normaliseKey, type Rule, type RuleSources, type RuleValues } from '../../../core/rule-table.ts';
import type { TextFile } from '../../../core/text-file.ts';
import type { Card } from './cards/card.ts';
import { loadMagics } from './cards/magic-file.ts';
import { refuseUnknownStats, buildStatRules, readFixedStats } from './fixed-stats.ts';
import { toKeyName, UniqueNames } from './key-names.ts';
import { loadMonsters, type MonsterLine } from './monster-file.ts';
import type { Species } from './monsters.ts';
import { SourceFile } from './source-file.ts';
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

/** A card and a monster both have a price, so no two of either share the name that starts their keys. */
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
