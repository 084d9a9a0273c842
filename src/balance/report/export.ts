import { extname } from 'node:path';
import { given } from '../../core/lists.ts';
import { listChanges } from '../../core/rule-table.ts';
import type { TextFile } from '../../core/text-file.ts';
import { formatRules } from '../../reports/rule-sheet.ts';
import {
  originalOf,
  renameFiles,
  samplerOf,
  storedHost,
  tableOf,
  type Experiment,
} from '../experiment/experiment.ts';

/** One variant's game as files that stand together in one folder. */
export interface Export {
  readonly variant: string;
  readonly input: TextFile;
  /** For `--rules`, where the input cannot carry its changed rules. */
  readonly rules: TextFile | undefined;
  readonly sideFiles: readonly TextFile[];
}

export const filesOf = ({ input, rules, sideFiles }: Export): TextFile[] => given(input, rules, ...sideFiles);

/** The game that the experiment names, under each variant of its results. */
export function exportGames(experiment: Experiment, results: Pick<Experiment, 'variants'>): Export[] {
  const { game, seed, files, export: number } = experiment;
  if (number === undefined) return [];
  return results.variants.map((variant, at) => {
    const own = originalOf(experiment, variant).options;
    // A variant's name may be anything, so its place in the results names the files.
    const stem = at === 0 ? `game-${number}` : `game-${number}-variant-${at}`;
    const copies: TextFile[] = [];
    const options = renameFiles(own, files, (file, option, entry) => {
      const kind = game.sideFiles.find((side) => side.option === option);
      if (!kind) return undefined;
      const parts = given<string | number>(
        stem,
        option,
        entry === undefined ? entry : entry + 1,
        kind.meaningOfName?.(file),
      );
      copies.push({ name: `_${parts.join('-')}${extname(file.name)}`, text: file.text });
      return copies.at(-1)!.name;
    });
    const withCopies = [...files, ...copies.map((copy) => [copy.name, copy] as const)];
    const exported = { ...variant, options };
    const { extension, text, rules } = samplerOf(game, exported, storedHost(withCopies)).export(seed, number);
    const table = tableOf({ game, files: withCopies }, exported);
    const changes = listChanges(table, rules ?? {});
    return {
      variant: variant.name,
      input: { name: `${stem}.${extension}`, text },
      rules:
        Object.keys(changes).length > 0
          ? { name: `${stem}-rules.csv`, text: formatRules(table, changes) }
          : undefined,
      sideFiles: copies,
    };
  });
}
