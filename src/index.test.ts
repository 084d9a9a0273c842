import { describe, expect, it } from 'vitest';
import { InputError, parse, print, simulate } from './index.ts';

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
