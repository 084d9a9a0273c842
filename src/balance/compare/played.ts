// What a comparison tells of the two runs, before any figure.
import { isDeepStrictEqual } from 'node:util';
import { distinct, given } from '../../core/lists.ts';
import { RATES, type MeasureName } from '../../core/sampler.ts';
import { capitalised, counted, grouped, listed } from '../../core/wording.ts';
import type { Table } from '../report/tables.ts';
import { fewOf, valueText } from '../results/naming.ts';
import { SPREAD_NAME } from '../statistics/figure-names.ts';
import { groupOf, variantNamed, type Comparison, type VariantComparison } from './compare.ts';
import type { SavedRun, SavedVariant } from './saved-run.ts';
import type { SettingChange } from './settings.ts';

export const SIDES = ['before', 'after'] as const;

export type Runs = Readonly<Record<(typeof SIDES)[number], SavedRun>>;

export const nameOf = ({ before, after }: VariantComparison): string =>
  distinct([before.name, after.name]).join(' to ');

export function labelOf(figure: MeasureName, sides: readonly SavedVariant[] = []): string {
  const { table, row, column } = figure;
  if (groupOf(figure) === 'tables')
    return `${table.replaceAll('_', ' ')}: ${row}, ${column.replaceAll('_', ' ')}`;
  if (table === SPREAD_NAME.table) return column;
  const labels = distinct(sides.map(({ labels: own }) => (own && Object.hasOwn(own, row) ? own[row]! : row)));
  return table === RATES && labels.length === 1 ? labels[0]! : row;
}

function explainUnpaired(sharedGames: number, runs: Runs): string {
  const unreproducible = SIDES.filter((side) => !runs[side].variants[0]!.isReproducible);
  if (unreproducible.length > 0)
    return `${listed(distinct(unreproducible.map((side) => runs[side].folder)), 'and')} cannot be reproduced: a bot answered the same turn differently`;
  if (sharedGames === 0) return 'the runs share no games';
  return runs.before.record && runs.after.record
    ? 'the games are too few'
    : 'that takes compare.json in both folders';
}

function pairingText({ exact, before, after, sharedGames, figures }: VariantComparison, runs: Runs): string {
  if (exact) return 'Nothing is random, so every figure is exact.';
  const isAll = sharedGames === Math.max(before.games, after.games);
  const reason = explainUnpaired(sharedGames, runs);
  const pairing = figures.some(({ paired }) => paired)
    ? `Paired, since ${isAll ? 'the games' : `${grouped(sharedGames)} of the games`} are the same.`
    : `Not paired, since ${reason}.`;
  return `${pairing} Each ± spans a 95% interval.`;
}

export function playedText({ game, variants, unmatched, notes }: Comparison, runs: Runs): string[] {
  const main = variants.find(({ exact }) => !exact) ?? variants[0]!;
  const descriptions = SIDES.map((side) => variantNamed(runs[side], main[side].name).description);
  const isOneSetup = descriptions[0] === descriptions[1];
  const sideText = (side: keyof Runs, at: number): string => {
    const { name, games, seed } = main[side];
    const parts = given(
      runs[side].folder,
      variantNamed(runs[side]).changes ? undefined : 'by sim 0.1',
      name === 'baseline' ? undefined : `variant ${name}`,
      counted(games, 'game'),
      main.exact ? undefined : `seed ${seed}`,
      isOneSetup ? undefined : descriptions[at],
    );
    return `${capitalised(side)}: ${parts.join(', ')}.`;
  };
  const exact = variants.filter((variant) => variant.exact && !main.exact).map(nameOf);
  const lone = distinct(variants.flatMap((variant) => variant.unmatched.map((name) => labelOf(name))));
  return [
    `Played: ${given(game, isOneSetup ? descriptions[0] : undefined).join(', ')}.`,
    ...SIDES.map(sideText),
    pairingText(main, runs),
    ...(exact.length > 0 ? [`Nothing is random in ${fewOf(exact)}, where every figure is exact.`] : []),
    ...SIDES.filter((side) => unmatched[side].length > 0).map(
      (side) =>
        `Variants of ${runs[side].folder} with no counterpart: ${fewOf(unmatched[side])}. --${side}-variant picks one.`,
    ),
    ...(lone.length > 0
      ? [`Figures that only one side has: ${fewOf(lone.map((label) => `"${label}"`))}.`]
      : []),
    ...notes,
  ];
}

export function settingTable({ variants }: Comparison): Table {
  const isEverywhere = (change: SettingChange): boolean =>
    variants.every(({ settings }) => settings.some((other) => isDeepStrictEqual(other, change)));
  const common = variants[0]!.settings.filter(isEverywhere);
  const cells = ({ key, before, after }: SettingChange, where = ''): string[] => [
    key + where,
    ...[before, after].map((value) => (value === undefined ? 'default' : valueText(value))),
  ];
  const own = variants.flatMap((variant) =>
    variant.settings
      .filter(({ key }) => common.every((other) => other.key !== key))
      .map((change) => cells(change, ` in ${nameOf(variant)}`)),
  );
  return {
    title: 'Rules and options that differ',
    header: ['', ...SIDES],
    rows: [...common.map((change) => cells(change)), ...own],
  };
}
