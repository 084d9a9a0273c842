import { expect, it } from 'vitest';
import { rulebook } from '../testing.ts';
import { situationsIn } from './situations.ts';
import { script } from './testing.ts';

it.each([
  ['2 2/LL/LL/1/K 0 1/2/D/L', ['move-down', 'move-left']],
  ['1 2/LL/1/K 0 0/1/R/1 TheDoomer,0,1', ['the-doomer-kills']],
  ['1 1/V/2/P 0 0/P 0 0/1/__', ['mutual-kill']],
  ['1 1/D/2/K 0 0/K 0 0/2/__/U_', ['slam-and-a-move']],
  ['1 1/D/2/K 0 0/K 0 0/1/__/1 XPAngel,0,0', ['angel-visits-two']],
  ['1 1/V/2/P 0 0/P 0 0/1/__/1 Spawner,0,0', ['mutual-kill', 'spawner-revives-two']],
  ['1 2/VV/4/P 0 1/W 0 1/P 0 0/W 0 0/1/____/0', ['order-of-fights']],
  ['1 2/VV/4/P 0 0/W 0 0/P 0 1/W 0 1/1/____/0', []],
])('finds in %s only what its output shows', (lines, situations) => {
  expect(situationsIn(script(lines), rulebook())).toEqual(situations);
});
