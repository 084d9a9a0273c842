import { expect, it } from 'vitest';
import { unlessRefused } from '../../../core/input-error.ts';
import { spread } from '../../../core/lists.ts';
import { LeagueReference } from '../assignment/reference.ts';
import { listCandidates } from './candidates.ts';
import { buildCatalogue } from './catalogue/catalogue.ts';
import { findTrigger, findTriggersIn } from './triggers.ts';

const right = new LeagueReference({});

/** Lists the keys that change a probe which lacks their trigger, and counts the plays that triggers spare. */
function checkTriggers(mostProbes: number) {
  const { readings, numbers } = listCandidates(right, { stage: 2 });
  const farthest = numbers.flatMap(({ key, shortSides }) =>
    shortSides.flatMap((side) => side.slice(-1).map((value) => ({ key, value }))),
  );
  const games = spread(buildCatalogue(right, 2).probes, mostProbes).map(({ script }) => ({
    script,
    output: right.play(script),
    has: findTriggersIn(right, script),
  }));
  let spared = 0;
  const missed = [...readings, ...farthest].filter(({ key, value }) => {
    const [wrong, trigger] = [right.withMistake({ [key]: value }), findTrigger(key)];
    const lacking = games.filter(({ has }) => !has(trigger));
    spared += lacking.length;
    return lacking.some(({ script, output }) => unlessRefused(() => wrong.play(script)) !== output);
  });
  return { missed, share: spared / games.length / (readings.length + farthest.length) };
}

it('plays a game the same under any value of a key whose trigger it lacks, which spares most plays', () => {
  const { missed, share } = checkTriggers(30);
  expect(missed).toEqual([]);
  expect(share).toBeGreaterThan(0.5);
});

it('does so in every probe', { tags: ['slow'] }, () => {
  expect(checkTriggers(10_000).missed).toEqual([]);
});
