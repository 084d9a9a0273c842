import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { balance, check, grade, InputError, parse, play, print, simulate } from './index.ts';
import { ROOT } from './testing/command.ts';

const INPUT = '1 1\nL\n2\nW 0 0\nR 0 0\n2\n__\n__\n';

describe('the library', () => {
  it('plays text or data, under changed rules', () => {
    expect(simulate(INPUT).text).toBe('W dead\nR 0 200 340 0 0\n\n');
    expect(simulate(parse(INPUT), { rules: { 'xp.kill': 9 } }).heroes[1]).toMatchObject({ xp: 9, hp: 340 });
    expect(print(parse(INPUT))).toBe(INPUT);
  });

  it('adds hits to the events when asked to explain', () => {
    const { events } = simulate(INPUT, { explain: true }).rounds[0]!;
    expect(events.map((event) => event.type === 'hit' && event.damage)).toEqual([250, 50, 29, 101]);
  });

  it('checks data as it checks text', () => {
    expect(() => simulate({ ...parse(INPUT), moves: ['_'] })).toThrow(InputError);
    expect(() => parse('1 x', { name: 'mine' })).toThrow(
      expect.objectContaining({ place: { file: 'mine', line: 1, column: 3 } }) as Error,
    );
  });
});

describe("a library call's arguments", () => {
  const data = parse(INPUT);
  const hero = (fields: object) => ({ ...data, heroes: [{ ...data.heroes[0], ...fields }, data.heroes[1]] });
  // As JavaScript calls them.
  const loose = { balance, check, grade, parse, play, print, simulate } as unknown as Record<
    string,
    (...args: unknown[]) => unknown
  >;
  const scenario = { game: 'koltsina', seats: [{ bot: 'first' }, { bot: 'mine' }] };

  it.each<[string, unknown[], string]>([
    ['simulate', [Buffer.from(INPUT)], 'the input is bytes; decode it first'],
    ['simulate', [], 'the input is missing'],
    [
      'simulate',
      [hero({ class: 'paladin' })],
      'unknown class "paladin"; expected knight, pyromancer, rogue or wizard',
    ],
    ['simulate', [hero({ row: '0\nK 0' })], 'row must be a number'],
    ['simulate', [{ ...data, moves: ['__\n__'] }], 'must be one line'],
    ['simulate', [INPUT, { rules: new Map([['xp.kill', 9]]) }], 'rules: must be an object'],
    ['simulate', [INPUT, { rule: { 'xp.kill': 9 } }], 'unknown option "rule"; did you mean "rules"?'],
    ['parse', [Buffer.from(INPUT)], 'the text is bytes'],
    ['parse', [INPUT, { stage: 3 }], 'stage must be one of 1, 2, not 3'],
    ['print', [hero({ class: 'paladin' })], 'unknown class "paladin"'],
    ['play', [Buffer.from('game: quest')], 'the scenario is bytes'],
    ['play', [scenario, { bots: new Map() }], 'bots: must be an object'],
    ['play', [scenario, { bots: { mine: 'first' } }], 'the bot mine: must be a function'],
    ['play', [scenario, { sead: 1 }], 'did you mean "seed"?'],
    ['check', ['in', 'res', { compare: 'exakt' }], 'did you mean "exact"?'],
    ['check', ['in'], 'expected is missing'],
    [
      'grade',
      [{ submissions: ['a'], inputs: 'a', expected: 'b', out: 'c', timeOut: 1 }],
      'did you mean "timeout"?',
    ],
    ['grade', [{ submissions: ['a'], inputs: 'a', expected: 'b', out: 'c', dryRun: true }], 'dryRun'],
    ['balance', [{ shard: { index: 1, count: 2 } }], 'unknown field "shard"'],
    ['balance', [{ rules: new Map() }], 'rules: must be an object'],
    ['balance', [{ onProgress: true }], 'onProgress: must be a function'],
  ])('are checked: %s(%j)', async (name, args, message) => {
    const failure: unknown = await Promise.resolve()
      .then(() => loose[name]!(...args))
      .catch((error: unknown) => error);
    expect(failure).toBeInstanceOf(InputError);
    expect(String(failure)).toContain(message);
  });

  it('may hold fields of the caller, and spell values as a file does', () => {
    const { text } = simulate(INPUT);
    expect(
      loose.simulate!(hero({ class: 'W', row: '0', name: 'Ana' }), { label: 'mine', rules: null }),
    ).toHaveProperty('text', text);
  });
});

it("declares each option with its help as a doc comment, and the library's wording where that differs", () => {
  const declarations = readFileSync(join(ROOT, 'dist/index.d.ts'), 'utf8');
  expect(declarations).toMatch(/\/\*\* Seconds a case \(default: 10\) \*\/\s+readonly timeout:/);
  expect(declarations).toMatch(/\/\*\* Changes to the rule table, by key \*\/\s+readonly rules:/);
  expect(declarations).not.toContain('/** A CSV file of key,value rows');
});
