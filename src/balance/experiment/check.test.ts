import { describe, expect, it } from 'vitest';
import { Fields } from '../../core/fields.ts';
import { readGameField } from '../../games/registry.ts';
import { workspace } from '../../testing/command.ts';
import { memoryHost } from '../../testing/host.ts';
import { readSweptValue } from '../results/results.ts';
import { checkFlags } from '../testing.ts';
import { checkExperiment } from './check.ts';
import { readExperimentFields } from './fields.ts';

function checkFile(text: string, given = {}, settings = [] as { key: string; value: number }[]) {
  const fields = readExperimentFields(workspace({ 'e.yaml': text }).path('e.yaml'), new Fields(given));
  return checkExperiment(readGameField(fields), fields, settings, memoryHost({ 'map.txt': 'LV\nDW\n' }));
}

describe('variants', () => {
  it("change the baseline's rules and options, and keep the rest", () => {
    const text =
      'heroes: 8\nrules: { knight.hp: 1, rogue.hp: 2 }\nvariants: { v: { rows: 3, rules: { Knight.HP: 4 } } }';
    const [baseline, variant] = checkFile(text, { heroes: 12 }, [
      { key: 'knight.hp', value: 5 },
      { key: 'rogue.hp', value: 6 },
    ]).variants;
    expect(baseline!.set).toEqual({ 'knight.hp': 5, 'rogue.hp': 6 });
    expect(variant).toMatchObject({
      set: { 'knight.hp': 4, 'rogue.hp': 6 },
      options: { heroes: 12, rows: 3 },
    });
  });

  it('count their changes from the defaults of their own side files', () => {
    const host = memoryHost({ 'w.csv': 'id,price,level,damage,hands\ntwig,0,1,4,1' });
    const flags = { game: 'quest', rules: { 'twig.damage': 1 }, variants: { v: { weapons: 'w.csv' } } };
    expect(checkFlags(flags, host).variants.map(({ set }) => set)).toEqual([{}, { 'twig.damage': 1 }]);
  });

  it("must have the content that the baseline's rules name", () => {
    const host = memoryHost({ 'w.csv': 'id,price,level,damage,hands\ntwig,0,1,4,1' });
    const flags = { game: 'quest', rules: { 'yew_arc.price': 1 }, variants: { v: { weapons: 'w.csv' } } };
    expect(() => checkFlags(flags, host)).toThrow(
      'the content of the variant "v" has no rule "yew_arc.price"',
    );
  });

  it('may sweep a key that only a setting brings in, which has no value to tune from', () => {
    expect(checkFlags({ game: 'duel', sweep: 'Slate_Ram.hp=80' }).variants[1]!.set).toEqual({
      'slate_ram.hp': 80,
    });
    expect(() => checkFlags({ game: 'duel', tune: 'slate_ram.hp=80:90' })).toThrow(
      'has no value for tuning to start from',
    );
  });

  it('may have any name', () => {
    const { variants } = checkFile('variants: { __proto__: {}, constructor: {} }');
    expect(variants.map(({ name }) => name)).toEqual(['baseline', '__proto__', 'constructor']);
  });

  it('read a side file once between them', () => {
    const host = memoryHost({ 'map.txt': 'LV\n' });
    const reads: string[] = [];
    const counting = { ...host, read: (path: string) => (reads.push(path), host.read(path)) };
    checkFlags({ platform: 'map.txt', sweep: 'knight.hp=1,2' }, counting);
    expect(reads).toEqual(['map.txt']);
  });
});

describe('a sweep', () => {
  it.each([
    ['knight.hp=700:900:100', [700, 800, 900]],
    ['knight.hp=900:750:-100', [900, 800]],
    ['knight.land_bonus=0.1:0.3:0.1', [0.1, 0.2, 0.3]],
    ['knight.land_bonus=1.125, 2,2', [1.125, 2]],
    ['reading.mutual_kill=XP,no_xp', ['xp', 'no_xp']],
    ['heroes=8:16:8', [8, 16]],
  ])('reads %s', (sweep, values) => {
    expect(checkFlags({ sweep }).sweep[0]!.values).toEqual(values);
  });

  it('gives an option that takes a list one entry at a time', () => {
    const [, ...points] = checkFlags({ game: 'koltsina', sweep: 'bots=random,search:8' }).variants;
    expect(points.map(({ options }) => options.bots)).toEqual([['random'], ['search:8']]);
    expect(points.map((point) => readSweptValue(point, 'bots'))).toEqual(['random', 'search:8']);
  });

  it('of several keys is their grid', () => {
    const { variants } = checkFile('sweep: { knight.hp: [1, 2], rounds: 3:4:1 }');
    expect(variants.slice(1).map(({ set, options }) => [set['knight.hp'], options.rounds])).toEqual([
      [1, 3],
      [1, 4],
      [2, 3],
      [2, 4],
    ]);
  });
});

it('nudges a number a tenth up, or down where it must, and tries each other choice', () => {
  const sensitivity = ['K*.hp', 'knight.attack.*ove_divisor', 'rogue.hp', 'reading.mutual_kill'];
  const { nudges } = checkFile('rules: { rogue.hp: 1000000 }', { sensitivity });
  expect(nudges.map(({ from, to }) => [from, to])).toEqual([
    [900, 990],
    [3, 4],
    [1_000_000, 900_000],
    ['xp', 'no_xp'],
    ['xp', 'revives'],
  ]);
});

it('reads a precision as a fraction or as a percentage', () => {
  expect([checkFlags({ precision: '0.5%' }).precision, checkFlags({ precision: 0.005 }).precision]).toEqual([
    0.005, 0.005,
  ]);
});

it('tunes a game of one seat towards winning half of its games', () => {
  expect(checkFlags({ game: 'quest', tune: 'goal_level=2:9' }).tuning!.aims).toEqual([['seat1', 0.5]]);
});

it('warns that an exact experiment has its own number of games', () => {
  const host = memoryHost();
  checkFlags({ setup: 'matchups', levels: [0], games: 5 }, host);
  expect(host.warnings).toEqual(['--games: games has no effect, since nothing in this experiment is random']);
});

it.each([
  ['seeed: 5', ':1:1: unknown field "seeed"; did you mean "seed"?'],
  ['', ':1:1: the file is empty'],
  ['- 5', ':1:1: the file must be a set of `name: value` fields, not a list'],
  ['game: leage', ':1:7: unknown game "leage"; did you mean "league"?'],
  ['game: rings\nbots: [greedy, serch]', ':2:16: unknown bot "serch"'],
  ['game: rings\nseats: [{}, {}]', ':2:1: this is a scenario, which `sim run` plays'],
  ['rules: { heroes: 8 }', ':1:10: heroes is an option, not a rule'],
  ['games: 0', ':1:8: games must be at least 1, not 0'],
  ['precision: 0.5', ':1:12: precision, as a fraction, must be a number from'],
  ['rules: { __proto__: 1 }', ':1:10: unknown rule "__proto__"'],
  ['variants:\n  v: { heros: 3 }', ':2:8: unknown field "heros"; did you mean "heroes"?'],
  ['variants:\n  v: { rules: { knight.hp: 0 } }', ':2:28: knight.hp must be a whole number from 1'],
  ['variants:\n  baseline: {}', ':2:3: this experiment already has a variant called "baseline"'],
  ['sweep:\n  knight.hq: [1]', ':2:3: unknown rule or option "knight.hq"; did you mean "knight.hp"?'],
  ['sweep:\n  knight.hp: 1:9:0', ':2:14: "1:9:0" has a step of 0'],
  ['sweep:\n  knight.hp: 9:1:1', ':2:14: "9:1:1" is an empty range'],
  ['sweep:\n  knight.hp: []', ':2:14: the list of values is empty'],
  ['sweep:\n  knight.hp: true', ':2:14: knight.hp cannot be true'],
  ['sweep:\n  knight.hp: 1:9', ':2:14: "1:9" must be from:to:step'],
  ['sweep:\n  knight.hp: 1:2:0.5', ':2:14: knight.hp must be a whole number'],
  ['sweep:\n  heroes: [0]', ':2:11: heroes must be at least 1, not 0'],
  ['sweep:\n  knight.hp: 1:1000000:1', ':2:14: the sweep has 1,000,000 points, past the limit of 1,000'],
  ['sweep:\n  knight.hp: 1:40:1\n  rogue.hp: 1:40:1', ':3:3: the sweep has 1,600 points'],
  ['sweep: [knight.hp=1, KNIGHT.HP=2]', ':1:22: knight.hp is given twice'],
  ['sensitivity: night.*', ':1:14: no rule matches "night.*"; did you mean "knight.*"?'],
  ['tune:\n  knight.hp: 500:500', ':2:14: 500:500 is an empty range'],
  ['tune:\n  knight.hp: [0, 500]', ':2:14: knight.hp must be a whole number from 1'],
  ['tune:\n  reading.rounding: 0:1', ':2:3: reading.rounding is a choice'],
  ['setup: matchups\nsweep: heroes=8,16', ':2:8: heroes'],
  [
    'setup: matchups\nrows: 5',
    ':2:1: rows is an option of the setup "arena", and has no effect in "matchups"',
  ],
  ['levels: [1]', ':1:1: levels is an option of the setup "matchups"'],
  ['goals: [{ min: 1 }]', ':1:9: a goal has one of spread, matchup, rate or figure'],
  ['goals: [{ rate: knight }]', ':1:9: a goal needs min, max or both'],
  ['goals: [{ rate: night, min: 0.2 }]', ':1:17: unknown rate "night"; did you mean "knight"?'],
  ['goals: [{ rate: knight, min: 25 }]', ':1:30: min, as a fraction, must be a number from 0 to 1'],
  ['goals: [{ rate: knight, min: 0.6, max: 0.4 }]', ':1:30: min is above max'],
  ['goals: [{ variant: duels, spread: 0.1 }]', ':1:20: unknown variant "duels"'],
  ['goals: [{ figure: kills, min: 1 }]', ':1:19: "kills" fits several figures; write per_hero.knight.kills'],
  ['game: quest\ngoals: [{ spread: 0.1 }]', ':2:9: a game of one side has no spread'],
  ['tune: knight.hp=1:9\naim: { night: 50% }', ':2:8: unknown rate "night"; did you mean "knight"?'],
  ['aim: { knight: 50% }', ':1:8: an aim needs rules to tune'],
  ['setup: matchups\nexport: 265', ':2:9: this experiment has only 264 games'],
])('refuses %j at its place', (text, message) => {
  expect(() => checkFile(text)).toThrow(`e.yaml${message}`);
});
