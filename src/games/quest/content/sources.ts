import type { RuleSources } from '../../../core/rule-table.ts';
import type { CatalogueFiles } from './catalogue.ts';
import { ITEM_KINDS, type ItemKind } from './items.ts';
import { readMonsters, STANDARD_MONSTERS, type MonsterRow } from './monster-file.ts';

/** The options that name files of items and monsters. */
export type ContentOptions = Readonly<
  Partial<Record<`${ItemKind}s`, string | readonly string[] | undefined>>
> & {
  readonly monsters?: string | undefined;
};

type Sources = Omit<RuleSources<ContentOptions>, 'settings'>;

export function openCatalogueFiles({ options, host }: Sources): CatalogueFiles {
  const named = ITEM_KINDS.flatMap((kind) => {
    const paths = options[`${kind}s`];
    return paths === undefined ? [] : [[kind, [paths].flat().map((path) => host.read(path))] as const];
  });
  return Object.fromEntries(named);
}

export const loadMonsters = ({ options, host }: Sources): readonly MonsterRow[] =>
  readMonsters(options.monsters === undefined ? STANDARD_MONSTERS : host.read(options.monsters));
