import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Results } from '../balance/results/results.ts';
import { ROOT, workspace } from '../testing/command.ts';
import type { GameModule } from './game-module.ts';

const EXAMPLE = join(ROOT, 'examples/pig');

export const { default: pig } = (await import(join(EXAMPLE, 'pig.mjs'))) as { default: GameModule };

/** A folder with the files of the example, and a scenario of two bots. */
export function pigFolder(files: Record<string, string> = {}) {
  const example = readdirSync(EXAMPLE).map(
    (name) => [name, readFileSync(join(EXAMPLE, name), 'utf8')] as const,
  );
  const place = workspace({
    ...Object.fromEntries(example),
    'bots.yaml': 'game: pig\nseed: 3\nseats: [{ bot: random }, { bot: greedy }]\n',
    ...files,
  });
  return {
    ...place,
    pig: (...args: string[]) => place.sim(...args, '--game', './pig.mjs'),
    rates: (out: string) => (JSON.parse(place.read(`${out}/results.json`)) as Results).variants[0]!.rates,
  };
}
