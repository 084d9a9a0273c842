import type { Game } from '../core/game.ts';
import { toSettings, type RuleValues } from '../core/rule-table.ts';
import { memoryHost } from './host.ts';

/** One variant of an experiment, whose games can be summed or averaged by `table/row/column`. */
export function samplerOf(
  game: Game,
  options = {},
  rules: RuleValues = {},
  files: Record<string, string> = {},
) {
  const settings = toSettings(rules);
  const config = {
    rules: game.rules.forRun({ settings, options, host: memoryHost(files) }).resolve(settings),
    options: game.experimentOptions.parse(options),
    placeOf: (option: string) => ({ file: option }),
  };
  const sampler = game.sampler(config, memoryHost(files));

  function sums(first: number, last = first) {
    const totals = sampler.measures.map((measure) => ({ measure, amount: 0, base: 0 }));
    for (let number = first; number <= last; number++) {
      const played = sampler.play(1, number);
      for (const total of totals) {
        const [amount, base] = total.measure.count(played);
        total.amount += amount;
        total.base += base;
      }
    }
    return Object.fromEntries(
      totals.map(({ measure: { table, row, column }, ...sum }) => [`${table}/${row}/${column}`, sum]),
    );
  }

  const means = (first: number, last = first) =>
    Object.fromEntries(
      Object.entries(sums(first, last)).map(([name, { amount, base }]) => [name, amount / base]),
    );

  return { sampler, sums, means };
}
