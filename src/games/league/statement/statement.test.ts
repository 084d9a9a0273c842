import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { describe, expect, it } from 'vitest';
import { toSettings, type RuleTable, type RuleValues } from '../../../core/rule-table.ts';
import { ROOT } from '../../../testing/command.ts';
import { leagueAssignment } from '../assignment/assignment.ts';
import { LEAGUE_RULES } from '../rules/table.ts';
import { formatStatement } from './statement.ts';

const ADDED = { 'angel.storm_bringer.logs': 'hit' };

/** The example is left out, since a number must not show only through what it does there. */
const state = (changes: RuleValues, stage = 2) =>
  leagueAssignment.formatStatement(changes, { stage }).split('## Example')[0]!.replace(/ +/g, ' ');

describe("League's statement", () => {
  it('is the start of docs/league.md, which `vitest -u` writes anew', async () => {
    const path = join(ROOT, 'docs/league.md');
    const page = readFileSync(path, 'utf8');
    const rules = formatStatement({ rules: LEAGUE_RULES.defaults, stages: [1, 2] });
    const whole = `${rules}\n${page.slice(page.indexOf('## For teachers'))}`;
    await expect(await format(whole, { ...(await resolveConfig(path)), filepath: path })).toMatchFileSnapshot(
      path,
    );
  });

  it.each([1, 2])('of stage %i tells each rule that plays a part in it, and no other', (stage) => {
    const table: RuleTable = LEAGUE_RULES.forRun({ settings: toSettings(ADDED) });
    for (const [key, rule] of table.rules) {
      // No standard rule has either number, and both are within every range.
      const values =
        rule.kind === 'choice' ? rule.choices : [rule.kind === 'whole' ? 97 : 0.97, rule.default];
      const texts = values.map((value) => state({ ...ADDED, [key]: value }, stage));
      const isUsed = leagueAssignment.usesRule(key, { stage });
      expect([key, new Set(texts).size]).toEqual([key, isUsed ? values.length : 1]);
      if (isUsed && rule.kind !== 'choice') expect(texts[0], key).toMatch(/\b(0\.)?97\b/);
    }
  });

  it('says nothing of stage 2 in stage 1', () => {
    expect(leagueAssignment.formatStatement({}, { stage: 1 })).not.toMatch(
      /angel|strateg|shift|\blog|reviv/i,
    );
  });

  it('gives an added angel its row', () => {
    const gifts = { 'angel.storm_bringer.rogue.hp': -25, 'angel.storm_bringer.knight.xp': 10 };
    expect(state({ ...ADDED, ...gifts })).toContain(
      '| StormBringer | hit | HP, XP | 0, +10 | 0, 0 | -25, 0 | 0, 0 |',
    );
  });

  it('counts critical fights from the chosen one, by the chosen step', () => {
    const changes = { 'reading.first_critical': 'third_fight', 'rogue.backstab.critical_every': 5 };
    expect(state(changes)).toContain('numbered 4, 9, 14 and so on');
  });

  it('plays its example by its own rules', () => {
    const text = leagueAssignment.formatStatement({ 'rogue.backstab.damage': 400 }, { stage: 1 });
    expect(text).toContain('Backstab 500, Paralysis 50, Drain 29 and Deflect 185');
    expect(text).toContain('W dead\nR 0 200 386 0 0\n');
  });
});
