import { choice } from '../../../core/rule-table.ts';

/** The ways in which the course's statement can be read. The first choice is that of the official outputs. */
export const READINGS = {
  'reading.mutual_kill': choice(
    ['xp', 'no_xp', 'revives'],
    'When both heroes of a fight die: both gain XP; neither does (no_xp); or a level-up brings one back (revives)',
  ),
  'reading.rounding': choice(
    ['each_step', 'once'],
    'Damage is rounded after the land bonus and again after the modifier; or only at the end (once)',
  ),
  'reading.strategy_when_stunned': choice(
    ['skip', 'apply'],
    'A stunned hero skips its strategy; or uses it (apply)',
  ),
  'reading.strategy_order': choice(
    ['after_effect', 'before_effect'],
    "A strategy comes after the effect's damage; or before it (before_effect)",
  ),
  'reading.heal_cap': choice(
    ['capped', 'uncapped'],
    'Angels heal up to the maximum HP; or past it (uncapped)',
  ),
  'reading.revival': choice(
    ['keeps_effect', 'clears_effect'],
    'A revived hero keeps its effect; or Spawner ends it (clears_effect)',
  ),
  'reading.first_critical': choice(
    ['first_fight', 'third_fight'],
    "A Rogue's first critical hit falls on its first fight; or on its third (third_fight)",
  ),
  'reading.execute_on_knight': choice(
    ['fixed', 'shifts'],
    "Execute's modifier against a Knight never changes; or it shifts like the others (shifts)",
  ),
  'reading.deflected_execute': choice(
    ['ordinary', 'victim_hp'],
    "Deflect counts an outright kill as an ordinary Execute; or as the Wizard's HP (victim_hp)",
  ),
  'reading.angel_cell': choice(
    ['row_col', 'col_row'],
    'An angel visits the cell that it logs; or the one with row and column swapped (col_row)',
  ),
};
