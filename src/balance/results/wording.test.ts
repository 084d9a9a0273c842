import { expect, it } from 'vitest';
import { balance } from '../../commands/balance.ts';
import { describePlayed } from './wording.ts';

const played = async (options: Parameters<typeof balance>[0]) =>
  describePlayed('It', await balance({ games: 2, workers: 1, ...options })).join('\n');

it('lists each changed rule and option with its default, and not one that is set to it', async () => {
  expect(await played({ heroes: 8, rules: { 'knight.hp': 800, 'rogue.hp': 600 } })).toContain(
    '\nChanged: heroes=8 (default 48), knight.hp=800 (default 900).\n',
  );
  expect(await played({})).toContain('\nEvery rule and option is at its default.\n');
});

it('names the bots, and what sets a variant apart from the baseline', async () => {
  const variants = { lax: { rules: { must_capture: 0 } } };
  const text = await played({ game: 'koltsina', bots: ['random', 'first'], variants });
  expect(text).toMatch(/^Played: It, .*random.*first/);
  expect(text).toContain('Variant lax: must_capture=0 (default 1).');
});
