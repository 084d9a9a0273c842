import { expect, it } from 'vitest';
import { leagueAssignment } from '../assignment.ts';
import { script } from '../testing.ts';

const listSituations = (lines: string) => leagueAssignment.reference({}).listSituations(script(lines));

it.each([
  ['move-up-to-the-edge', '3 1/L/L/L/1/K 1 0/1/U', '3 1/L/L/L/1/K 2 0/1/U'],
  ['move-right-to-the-edge', '1 2/LL/1/K 0 0/1/R/0', '1 2/LL/1/K 0 0/1/R/1 TheDoomer,0,1'],
  ['move-in-a-wide-map', '1 3/LLL/1/K 0 1/1/R', '1 3/LLL/1/K 0 0/1/R'],
  ['heroes-swap-cells', '1 2/LL/2/K 0 0/K 0 1/1/RL', '1 2/LL/2/K 0 0/K 0 1/1/R_'],
  ['mutual-kill', '1 1/V/2/P 0 0/P 0 0/1/__/0', '1 1/V/2/P 0 0/P 0 0/1/__'],
  [
    'order-of-fights',
    '1 2/VV/4/P 0 1/W 0 1/P 0 0/W 0 0/1/____/0',
    '1 2/VV/4/P 0 0/W 0 0/P 0 1/W 0 1/1/____/0',
  ],
  ['slam-and-a-move-of-knight', '1 1/D/2/K 0 0/K 0 0/2/__/U_', '1 1/D/2/K 0 0/K 0 0/2/__/__'],
  ['xp-angel-visits-two', '1 1/D/2/K 0 0/K 0 0/1/__/1 XPAngel,0,0', '1 1/D/1/K 0 0/1/_/1 XPAngel,0,0'],
  // A level refills the HP, and LevelUpAngel sets the XP.
  ['knight-hits-rogue-away', '1 1/D/2/K 0 0/R 0 0/1/__/0', '1 1/D/2/K 0 0/R 0 0/1/__/1 LevelUpAngel,0,0'],
  ['pyromancer-kills-an-equal', '1 1/V/2/P 0 0/W 0 0/1/__/0', '1 1/V/2/P 0 0/W 0 0/1/__/1 LevelUpAngel,0,0'],
  [
    'knight-defends-without-a-fight',
    '1 1/L/1/K 0 0/2/_/_/2 TheDoomer,0,0 Spawner,0,0/0',
    '1 1/L/1/K 0 0/2/_/_/2 TheDoomer,0,0 Spawner,0,0/1 LevelUpAngel,0,0',
  ],
])('finds %s only where the output shows it', (situation, shown, hidden) => {
  expect(listSituations(shown)).toContain(situation);
  expect(listSituations(hidden)).not.toContain(situation);
});
