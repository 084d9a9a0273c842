import { describe, expect, it } from 'vitest';
import { toSettings } from '../../../core/rule-table.ts';
import { simulate } from '../../../index.ts';
import { workspace } from '../../../testing/command.ts';
import { samplerOf } from '../../../testing/sampling.ts';
import { league } from '../game.ts';
import { LEAGUE_RULES } from './table.ts';

const MEDIC = { 'angel.medic.logs': 'hit', 'angel.medic.knight.hp': -70 };
const MEDIC_FILE = 'key,value\nangel.medic.logs,hit\nangel.medic.knight.hp,-70\n';
const INPUT = '1 2\nLL\n2\nK 0 0\nW 0 1\n1\n__\n2 Medic,0,0 medic,0,1\n';

describe('an angel that the rules add', () => {
  it('visits with its verb and its gifts, of which the others are 0', () => {
    expect(simulate(INPUT, { rules: MEDIC }).text).toBe(
      '~~ Round 1 ~~\nAngel Medic was spawned at 0 0\nMedic hit Knight 0\n' +
        'Angel Medic was spawned at 0 1\nMedic hit Wizard 1\n\n~~ Results ~~\nK 0 0 830 0 0\nW 0 0 400 0 1\n',
    );
    expect(() => simulate(INPUT)).toThrow('unknown angel "Medic"');
  });

  it('is named by the words of its key, and may give XP or kill', () => {
    const rules = {
      'angel.storm_bringer.logs': 'helped',
      'angel.storm_bringer.knight.xp': 250,
      'angel.storm_bringer.wizard.hp': -400,
    };
    const { text } = simulate(INPUT.replaceAll(/medic/gi, 'StormBringer'), { rules });
    expect(text).toContain('StormBringer helped Knight 0\nKnight 0 reached level 1\n');
    expect(text).toContain('StormBringer helped Wizard 1\nPlayer Wizard 1 was killed by an angel\n');
  });

  it.each([
    ['angel.draculla.logs', 'too like the course\'s "dracula"'],
    ['angel.darkangel.logs', 'too like the course\'s "dark_angel"'],
    ['angel.dracula.logs', 'whose verbs are fixed'],
    ['angel.StormBringer.logs', 'joined by _'],
    ['angel.draculla.knight.hp', 'did you mean "angel.dracula.knight.hp"?'],
    ['angel.medik.knight.hp', 'did you mean "angel.medic.knight.hp"?'],
    ['angel.surgeon.knight.hp', 'also set angel.surgeon.logs'],
  ])('is not added by %s', (key, message) => {
    expect(() => LEAGUE_RULES.resolve(toSettings({ ...MEDIC, [key]: 'hit' }))).toThrow(message);
  });

  it("takes the place of one in eleven of an arena's angels, which is otherwise the same", () => {
    const [plain, added] = [{}, MEDIC].map((rules) =>
      samplerOf(league, { angels: 100 }, rules).sampler.export(1, 1).text.split(/\s/),
    );
    const changed = added!.filter((word, at) => word !== plain![at] && word.includes(','));
    expect(changed.every((word) => word.startsWith('Medic,'))).toBe(true);
    expect(changed.length / 2800).toBeCloseTo(1 / 11, 1);
  });

  it('goes through the table, the replay and a generated suite', { tags: ['slow'] }, () => {
    const place = workspace({ 'medic.csv': MEDIC_FILE, 'game.in': INPUT });
    place.sim('rules', '--rules', 'medic.csv', '-o', 'all.csv');
    expect(place.read('all.csv')).toContain('angel.medic.rogue.shift,0,');
    expect(place.sim('game.in', '--rules', 'all.csv', '--format', 'html').stdout).toContain(
      'Medic hit Knight 0',
    );
    place.sim('cases', 'generate', '--rules', 'medic.csv', '--out', 'suite');
    const check = (...more: string[]) =>
      place.sim('check', 'suite/in', 'suite/res', '--rules', 'medic.csv', ...more).status;
    expect([
      check(),
      check('--set', 'angel.medic.knight.hp=-63'),
      check('--set', 'angel.medic.rogue.xp=1'),
    ]).toEqual([0, 1, 1]);
  });
});
