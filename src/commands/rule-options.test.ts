import { expect, it } from 'vitest';
import { league } from '../games/league/game.ts';
import { workspace } from '../testing/command.ts';
import { formatRuleFlags, mergeRuleChanges, readSettings } from './rule-options.ts';

it('lets --set win over the rule file, and a later --set over an earlier one', () => {
  const rules = workspace({ 'rules.csv': 'knight.hp,700\nrogue.hp,500\n' }).path('rules.csv');
  const settings = readSettings({ rules, set: ['knight.hp=750', 'knight.hp=800'] });
  expect(league.rules.resolve(settings)).toMatchObject({ 'knight.hp': 800, 'rogue.hp': 500 });
});

it("writes a library call's rules as the flags that give the same", () => {
  expect(formatRuleFlags(mergeRuleChanges({ rules: { 'xp.kill': 9 } }))).toEqual(['--set', 'xp.kill=9']);
});
