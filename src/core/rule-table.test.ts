import { describe, expect, it } from 'vitest';
import { memoryHost } from '../testing/host.ts';
import {
  listChanges,
  choice,
  fraction,
  growingTable,
  ruleTable,
  toSettings,
  whole,
  type RuleSources,
} from './rule-table.ts';

const TABLE = ruleTable(
  { low: whole(1, ''), high_2C: whole(5, ''), share: fraction(0.5, ''), mode: choice(['fast', 'slow'], '') },
  ({ low, high_2C }) =>
    low > high_2C ? { keys: ['low', 'high_2C'], reason: 'low is above high' } : undefined,
);
const resolve = (values: Record<string, string | number>) =>
  TABLE.resolve(toSettings(values, { file: '--set' }));

describe('a rule table', () => {
  it('takes keys and choices in any letter case, and lets the later setting win', () => {
    expect(listChanges(TABLE, resolve({ high_2c: 7, HIGH_2C: '9', mode: 'Slow' }))).toEqual({
      high_2C: 9,
      mode: 'slow',
    });
  });

  it.each([
    [{ constructor: 1 }, '--set: unknown rule "constructor"'],
    [{ low: 1.5 }, 'low must be a whole number from 0 to 1,000,000, not "1.5"'],
    [{ low: '0x10' }, 'low must be a whole number'],
    [{ share: 'Infinity' }, 'share must be a number from 0 to 100'],
    [{ mode: 'sloe' }, 'unknown mode "sloe"; did you mean "slow"?'],
    [{ low: 6 }, '--set: low is above high'],
  ])('refuses %o', (values, message) => {
    expect(() => resolve(values)).toThrow(message);
  });
});

describe('a growing table', () => {
  // A file holds the size of a deck, and setting `<name>.on` brings in `<name>.size`.
  const table = growingTable(/\.(on|size)$/, ({ settings, options, host }: RuleSources<{ deck: string }>) => {
    const names = settings.flatMap(({ key }) => /^(\w+)\.on$/.exec(key)?.[1] ?? []);
    return ruleTable({
      'deck.size': whole(options.deck === undefined ? 52 : Number(host.read(options.deck).text), ''),
      ...Object.fromEntries(
        names.flatMap((name) => ['on', 'size'].map((key) => [`${name}.${key}`, whole(0, '')])),
      ),
    });
  });

  it('takes its defaults from the standard content, or from the files of a run', () => {
    const own = table.forRun({ options: { deck: 'd' }, host: memoryHost({ d: '32' }) });
    expect([table.defaults, own.defaults]).toEqual([{ 'deck.size': 52 }, { 'deck.size': 32 }]);
    expect(listChanges(own, own.resolve(toSettings({ 'deck.size': 52 })))).toEqual({ 'deck.size': 52 });
  });

  it('has the keys that settings bring, in whatever order they come, and only for that run', () => {
    expect(table.resolve(toSettings({ 'pile.size': 3, 'pile.on': 1 }))).toMatchObject({ 'pile.size': 3 });
    expect(() => table.resolve(toSettings({ 'pile.size': 3 }))).toThrow('unknown rule "pile.size"');
    expect(() => table.resolve(toSettings({ 'pile.on': 1, 'pile.sise': 3 }))).toThrow(
      'did you mean "pile.size"?',
    );
  });
});
