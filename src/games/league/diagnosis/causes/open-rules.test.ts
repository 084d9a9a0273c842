import { expect, it } from 'vitest';
import { LeagueReference } from '../../assignment/reference.ts';
import { parse } from '../../testing.ts';
import { traceWholeGame } from '../trace/trace.ts';
import { findOpenRule } from './open-rules.ts';

const reference = new LeagueReference({});

/** The program prints the right output for a game, but for one change. */
function judge(input: string, right: string, printed: string) {
  const game = parse(input);
  const expected = reference.play(game);
  expect(expected).toContain(right);
  const output = expected.replace(right, printed);
  const fault = traceWholeGame(reference, game).listDeviations(output)[0]!.toFault();
  return findOpenRule(reference, { game, script: game, reply: { output }, output }, fault);
}

const wounded = (hero: string, angels: string[], rounds = 2) =>
  `1 1\nL\n1\n${hero} 0 0\n${rounds}\n${'_\n'.repeat(rounds)}${angels.length} ${angels.map((kind) => `${kind},0,0`).join(' ')}\n${'0\n'.repeat(rounds - 1)}`;
const times = (count: number, kind: string) => Array.from({ length: count }, () => kind);

it("excuses a strategy's cost that is rounded the other way, and no other HP", () => {
  // 500 - 11 x 30 - 40 = 130, and attacking costs 130 div 4 = 32 of that.
  const input = wounded('P', [...times(11, 'DarkAngel'), 'Dracula']);
  expect(judge(input, 'P 0 0 98 ', 'P 0 0 97 ')).toBe('strategy_rounding');
  expect(judge(input, 'P 0 0 98 ', 'P 0 0 130 ')).toBeUndefined();
  expect(judge(input, 'P 0 0 98 ', 'P 0 200 98 ')).toBeUndefined();
  expect(judge(input, 'P 0 0 98 0 0', 'P dead')).toBeUndefined();
});

it('excuses a hero that lives with exactly 0 HP, and with no more', () => {
  const input = wounded('K', times(15, 'Dracula'), 1);
  expect(judge(input, 'K dead', 'K 0 0 0 0 0')).toBe('zero_hp');
  expect(judge(input, 'K dead', 'K 0 0 60 0 0')).toBeUndefined();
});

it('excuses healing past the maximum by just what the angels give', () => {
  const input = wounded('K', times(2, 'GoodBoy'), 1);
  expect(judge(input, 'K 0 0 900 ', 'K 0 0 940 ')).toBe('overheal');
  expect(judge(input, 'K 0 0 900 ', 'K 0 0 930 ')).toBeUndefined();
});

it("excuses nothing of another hero than the open rule's", () => {
  const input = '1 2\nLL\n2\nK 0 0\nK 0 1\n1\n__\n1 GoodBoy,0,0\n';
  expect(judge(input, 'K 0 0 900 0 1', 'K 0 0 920 0 1')).toBeUndefined();
});

it('excuses anything after a step off the map, which the statement rules out', () => {
  expect(judge('1 1\nL\n1\nK 0 0\n1\nU\n0\n', 'K 0 0 900 -1 0', 'K 0 0 900 0 0')).toBe('off_map');
});

it('excuses nothing of a hero that stays on the map while another leaves it', () => {
  const input = '1 2\nLL\n2\nK 0 0\nR 0 1\n1\nU_\n0\n';
  expect(judge(input, 'R 0 0 600 ', 'R 0 0 590 ')).toBeUndefined();
});
