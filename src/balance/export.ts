import { extname } from 'node:path';
import { changesIn } from '../core/rule-table.ts';
import type { TextFile } from '../core/text-file.ts';
import { gameNamed } from '../games/registry.ts';
import { formatRules } from '../reports/rule-sheet.ts';
import { prepareVariant, renameFiles, storedHost, type Study } from './study.ts';

/** One variant's game as files that stand together in one folder. */
export interface Export {
  readonly variant: string;
  readonly input: TextFile;
  /** For `--rules`, where the input cannot carry its changed rules. */
  readonly rules: TextFile | undefined;
  readonly sideFiles: readonly TextFile[];
}

export const filesOf = ({ input, rules, sideFiles }: Export): TextFile[] => [
  input,
  ...(rules ? [rules] : []),
  ...sideFiles,
];

/** The game that the study names, under each of its variants. */
export function exportGames({ game: name, seed, variants, files, export: number }: Study): Export[] {
  if (number === undefined) return [];
  const game = gameNamed(name);
  return variants.map((variant, at) => {
    // A variant's name may be anything, so its place in the results names the files.
    const stem = at === 0 ? `game-${number}` : `game-${number}-variant-${at}`;
    const copies: TextFile[] = [];
    const options = renameFiles(variant.options, files, (file, option) => {
      if (!game.sideFiles.some((side) => side.option === option)) return variant.options[option];
      copies.push({ name: `_${stem}-${option}${extname(file.name)}`, text: file.text });
      return copies.at(-1)!.name;
    });
    const host = storedHost([...files, ...copies.map((copy) => [copy.name, copy] as const)]);
    const { extension, text, rules } = prepareVariant(game, { ...variant, options }, host).export(
      seed,
      number,
    );
    const changes = changesIn(game.rules, rules ?? {});
    return {
      variant: variant.name,
      input: { name: `${stem}.${extension}`, text },
      rules:
        Object.keys(changes).length > 0
          ? { name: `${stem}-rules.csv`, text: formatRules(game.rules, changes) }
          : undefined,
      sideFiles: copies,
    };
  });
}
