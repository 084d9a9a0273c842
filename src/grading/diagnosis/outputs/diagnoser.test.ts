import { readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { describe, expect, it } from 'vitest';
import { settingsOf, type RuleValues } from '../../../core/rule-table.ts';
import { league } from '../../../games/league/game.ts';
import { simulate } from '../../../library/league.ts';
import { sharedCases } from '../../../testing/shared-cases.ts';
import { makeDiagnoser, type Diagnoser, type SuiteCase } from './diagnoser.ts';

const INPUTS = {
  knights: '1 1/D/2/K 0 0/K 0 0/1/__/0',
  knightsAtHome: '1 1/L/2/K 0 0/K 0 0/1/__/0',
  knightAndRogue: '1 1/D/2/K 0 0/R 0 0/1/__/0',
  mutualKill: '1 1/V/2/P 0 0/P 0 0/1/__/1 Spawner,0,0',
  healing: '1 1/L/1/R 0 0/1/_/1 LifeGiver,0,0',
  gift: '1 1/L/1/W 0 0/1/_/1 XPAngel,0,0',
  mirror: '2 2/LL/LL/1/R 0 1/1/_/1 DarkAngel,0,1',
  critical: '1 1/W/2/R 0 0/K 0 0/1/__/0',
};

const suiteOf = (inputs: Record<string, string>, rules?: RuleValues): SuiteCase[] =>
  Object.entries(inputs).map(([name, lines]) => {
    const text = lines.replaceAll('/', '\n');
    return { name, input: { name: `${name}.in`, text }, expected: simulate(text, { rules }).text };
  });

const diagnoserOf = (cases: SuiteCase[], rules?: RuleValues) =>
  makeDiagnoser(league, cases, { settings: settingsOf(rules), compare: 'tokens' })!;

function judge(diagnoser: Diagnoser, cases: SuiteCase[], outputs: Record<string, string>) {
  const passed = cases
    .filter(({ name, expected }) => (outputs[name] ?? expected) === expected)
    .map(({ name }) => name);
  const wrong = new Map(Object.entries(outputs).filter(([name]) => !passed.includes(name)));
  return diagnoser.diagnose(wrong, passed, wrong.size);
}

const outputsUnder = (cases: SuiteCase[], rules: RuleValues) =>
  Object.fromEntries(cases.map(({ name, input }) => [name, simulate(input.text, { rules }).text]));

const suite = suiteOf(INPUTS);
const shared = diagnoserOf(suite);
const diagnose = (mistake: RuleValues, others: Record<string, string> = {}) =>
  judge(shared, suite, { ...outputsUnder(suite, mistake), ...others });

describe('a diagnosis', () => {
  it('names a misreading in words', () => {
    expect(diagnose({ 'reading.mutual_kill': 'no_xp' })).toMatchObject({
      set: { 'reading.mutual_kill': 'no_xp' },
      cases: ['mutualKill'],
      message: expect.stringMatching(
        /^Both heroes of a mutual kill should gain XP\. This explains your one failure\./,
      ) as string,
    });
  });

  it('finds three misreadings at once, and no fourth', () => {
    const three = {
      'reading.mutual_kill': 'no_xp',
      'reading.heal_cap': 'uncapped',
      'reading.angel_cell': 'col_row',
    };
    expect(diagnose(three)).toMatchObject({ set: three, explained: 3, failed: 3 });
    expect(diagnose({ ...three, 'reading.first_critical': 'third_fight' })).toMatchObject({
      explained: 3,
      failed: 4,
    });
  });

  it.each([
    ['angel.xp_angel.wizard.xp', 50],
    ['knight.slam.vs.knight', 1.25],
    ['knight.hp', 873],
    ['angel.dark_angel.rogue.hp', -100],
  ])('finds %s at %d', (key, value) => {
    const diagnosis = diagnose({ [key]: value })!;
    expect(diagnosis.set).toEqual({ [key]: value });
    expect(diagnosis.explained).toBe(diagnosis.failed);
  });

  it('tells the right number and the wrong one', () => {
    expect(diagnose({ 'angel.xp_angel.wizard.xp': 50 })!.message).toBe(
      'The XP that XPAngel gives a Wizard should be 60, not 50. This explains your one failure.',
    );
  });

  it('claims only the cases that it reproduces', () => {
    const diagnosis = diagnose({ 'knight.slam.vs.knight': 1.25 }, { gift: 'W dead\n' });
    expect(diagnosis).toMatchObject({ explained: 2, failed: 3, cases: ['knights', 'knightsAtHome'] });
    expect(diagnosis!.message).toContain('This explains 2 of your 3 failures.');
  });

  it('is not a change that would fail a passed case', () => {
    const { knights } = outputsUnder(suite, { 'knight.hp': 800 });
    expect(diagnose({}, { knights: knights! })).toBeNull();
  });

  it('owns up to other mistakes and other values that give the same outputs', () => {
    const cases = suiteOf({ knights: INPUTS.knights, mirror: INPUTS.mirror });
    const told = (mistake: RuleValues) =>
      judge(diagnoserOf(cases), cases, outputsUnder(cases, mistake))!.message;
    expect(told({ 'knight.hp': 880 })).toMatch(
      /should be 900, not 880\..*mistakes? would give the same.*should be 200, not 220\./,
    );
    expect(told({ 'rogue.hp': 5 })).toMatch(/not certain: others from \d+ to 10 fit/);
  });

  it('reads an output as the comparison does', () => {
    const { gift } = outputsUnder(suite, { 'angel.xp_angel.wizard.xp': 50 });
    expect(diagnose({}, { gift: gift!.replaceAll('\n', ' \r\n') })).toMatchObject({ explained: 1 });
  });

  it("measures against the teacher's own rules", () => {
    const rules = { 'reading.mutual_kill': 'no_xp' };
    const cases = suiteOf(INPUTS, rules);
    const diagnosis = judge(diagnoserOf(cases, rules), cases, outputsUnder(cases, {}))!;
    expect(diagnosis.set).toEqual({ 'reading.mutual_kill': 'xp' });
    expect(diagnosis.message).toMatch(/^Neither hero of a mutual kill should gain XP\./);
  });

  it('does not depend on who was diagnosed before', () => {
    const outputs = outputsUnder(suite, { 'rogue.backstab.damage': 210 });
    diagnose({ 'rogue.hp': 610 });
    expect(judge(shared, suite, outputs)).toEqual(judge(diagnoserOf(suite), suite, outputs));
  });
});

describe('a suite', () => {
  it("has no diagnoser if it is no known game's", () => {
    expect(
      diagnoserOf([{ name: 'sum', input: { name: 'sum.in', text: '1 2\n' }, expected: '3\n' }]),
    ).toBeUndefined();
  });

  it('gets no claim on a case that was made with other rules', () => {
    const cases = suiteOf(INPUTS, { 'angel.xp_angel.wizard.xp': 70 });
    const diagnoser = diagnoserOf(cases);
    expect(diagnoser.foreign).toEqual(['gift']);
    expect(judge(diagnoser, cases, outputsUnder(cases, { 'angel.xp_angel.wizard.xp': 50 }))).toBeNull();
  });
});

it('explains the failures of five real students, and two planted numbers, on the official suite', (test) => {
  const [stage, submissions] = [
    join(sharedCases(test, 'league'), 'stage2'),
    sharedCases(test, 'submissions'),
  ];
  const filesIn = (folder: string) =>
    readdirSync(folder).map((file) => [parse(file).name, readFileSync(join(folder, file), 'utf8')] as const);
  const cases = filesIn(join(stage, 'in')).map(([name, text]) => ({
    name,
    input: { name, text },
    expected: readFileSync(join(stage, 'res', `${name}.in.res`), 'utf8'),
  }));
  const diagnoser = diagnoserOf(cases);

  const tallies = ['a', 'b', 'c', 'd', 'e'].map((student) => {
    const { explained, failed } = judge(
      diagnoser,
      cases,
      Object.fromEntries(filesIn(join(submissions, student))),
    )!;
    return `${explained} of ${failed}`;
  });
  expect(tallies).toEqual(['5 of 5', '2 of 3', '1 of 4', '3 of 14', '5 of 6']);
  for (const set of [{ 'angel.xp_angel.wizard.xp': 50 }, { 'knight.slam.vs.knight': 1.25 }] as RuleValues[])
    expect(judge(diagnoser, cases, outputsUnder(cases, set))!.set).toEqual(set);
});
