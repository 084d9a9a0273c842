import { readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { describe, expect, it } from 'vitest';
import { simulate } from '../../../../commands/simulate.ts';
import { toSettings, type RuleValues } from '../../../../core/rule-table.ts';
import { Sessions, type CaseText } from '../../../../grading/diagnosis/sessions.ts';
import { deriveDiagnosis } from '../../../../grading/gradebook/score.ts';
import { PASSED, recordOf } from '../../../../grading/testing.ts';
import { sharedCases } from '../../../../testing/shared-cases.ts';
import { league } from '../../game.ts';

const INPUTS = {
  knights: '1 1/D/2/K 0 0/K 0 0/1/__/0',
  knightsAtHome: '1 1/L/2/K 0 0/K 0 0/1/__/0',
  knightAndRogue: '1 1/D/2/K 0 0/R 0 0/1/__/0',
  mutualKill: '1 1/V/2/P 0 0/P 0 0/1/__/1 Spawner,0,0',
  healing: '1 1/L/1/R 0 0/1/_/1 LifeGiver,0,0',
  gift: '1 1/L/1/W 0 0/1/_/1 XPAngel,0,0',
  mirror: '2 2/LL/LL/1/R 0 1/1/_/1 DarkAngel,0,1',
  critical: '1 1/W/2/R 0 0/K 0 0/1/__/0',
  knightAndWizard: '1 1/D/2/K 0 0/W 0 0/1/__/0',
  loners: '1 4/LLLL/4/K 0 0/P 0 1/R 0 2/W 0 3/1/____/0',
};

const suiteOf = (inputs: Record<string, string>, rules?: RuleValues) =>
  Object.entries(inputs).map(([name, lines]) => {
    const text = lines.replaceAll('/', '\n');
    return { name, input: { name: `${name}.in`, text }, expected: simulate(text, { rules }).text };
  });

const diagnoserOf = (cases: CaseText[], rules?: RuleValues) =>
  new Sessions(league, { game: 'league', cases, settings: toSettings(rules), compare: 'tokens' });

/** Any case without an output has been passed. */
function explain(diagnoser: Sessions, cases: CaseText[], outputs: Record<string, string>) {
  const isPassed = ({ name, expected }: CaseText) => (outputs[name] ?? expected) === expected;
  const passed = cases.filter(isPassed).map(({ name }) => name);
  const failed = cases
    .filter((one) => !isPassed(one))
    .map(({ name }) => ({ name, verdict: 'wrong', output: outputs[name] }));
  const outcome = { passed, failed, canRun: false };
  const { value } = diagnoser.answer({ session: 0, request: { lines: new Map(), outcome } });
  if (typeof value === 'string') throw new Error('recorded outputs have no program to run');
  return { ...value, marks: cases.map((one) => (isPassed(one) ? PASSED : { verdict: 'wrong' as const })) };
}

function judge(diagnoser: Sessions, cases: CaseText[], outputs: Record<string, string>) {
  const { marks, findings } = explain(diagnoser, cases, outputs);
  return deriveDiagnosis(recordOf('ana', marks, { findings }));
}

const outputsUnder = (cases: ReturnType<typeof suiteOf>, rules: RuleValues) =>
  Object.fromEntries(cases.map(({ name, input }) => [name, simulate(input.text, { rules }).text]));

const suite = suiteOf(INPUTS);
const shared = diagnoserOf(suite);
const diagnose = (mistake: RuleValues, others: Record<string, string> = {}) =>
  judge(shared, suite, { ...outputsUnder(suite, mistake), ...others });

const edited = (outputs: Record<string, string>, from: string, to: string) =>
  Object.fromEntries(Object.entries(outputs).map(([name, text]) => [name, text.replaceAll(from, to)]));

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

  it('finds three wrong readings at once, and no fourth', { tags: ['slow'] }, () => {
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
    ['knight.hp', 873],
    ['angel.dark_angel.rogue.hp', -15],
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

  it('combines a reading, a number and a slip of text', () => {
    const set = { 'reading.mutual_kill': 'no_xp', 'knight.hp': 873 };
    const diagnosis = judge(shared, suite, edited(outputsUnder(suite, set), 'spawned', 'spawnd'))!;
    expect(diagnosis).toMatchObject({ set, explained: 10, failed: 10 });
    expect(diagnosis.message).toContain('Your program prints "spawnd" where it should print "spawned".');
  });

  it('gives each mistake a finding, with only the cases in which it plays a part', () => {
    const outputs = edited(outputsUnder(suite, { 'reading.mutual_kill': 'no_xp' }), 'spawned', 'spawnd');
    expect(explain(shared, suite, outputs).findings.map(({ topic, cases }) => [topic, cases])).toEqual([
      ['A line has "spawnd" for "spawned".', ['mutualKill', 'healing', 'gift', 'mirror']],
      ['Both heroes of a mutual kill should gain XP.', ['mutualKill']],
    ]);
  });

  it('reads an output as the comparison does', () => {
    const { gift } = outputsUnder(suite, { 'angel.xp_angel.wizard.xp': 50 });
    expect(diagnose({}, { gift: gift!.replaceAll('\n', ' \r\n') })).toMatchObject({ explained: 1 });
  });

  it("measures against the teacher's own rules", () => {
    const rules = { 'reading.heal_cap': 'uncapped' };
    const cases = suiteOf(INPUTS, rules);
    const diagnosis = judge(diagnoserOf(cases, rules), cases, outputsUnder(cases, {}))!;
    expect(diagnosis.set).toEqual({ 'reading.heal_cap': 'capped' });
    expect(diagnosis.message).toMatch(/^An angel's healing should not stop at the hero's maximum HP\./);
  });

  it('does not depend on who was diagnosed before', { tags: ['slow'] }, () => {
    const outputs = outputsUnder(suite, { 'rogue.backstab.damage': 210 });
    diagnose({ 'rogue.hp': 610 });
    expect(judge(shared, suite, outputs)).toEqual(judge(diagnoserOf(suite), suite, outputs));
  });
});

describe('a number', () => {
  it('is not named beside a failure that it leaves unexplained', () => {
    expect(diagnose({ 'knight.hp': 873 }, { gift: 'W dead\n' })).toBeNull();
  });

  it('is not named if a passed case uses the right one', () => {
    expect(diagnose({ 'knight.hp': 873 }, { loners: outputsUnder(suite, {}).loners! })).toBeNull();
  });

  it('is not named if a failed case goes wrong in another way just where it is used', () => {
    const { loners } = outputsUnder(suite, { 'knight.hp': 850 });
    expect(diagnose({ 'knight.hp': 873 }, { loners: loners! })).toBeNull();
  });

  it('is not named on one figure that takes a value far from the right one', () => {
    expect(diagnose({ 'angel.dark_angel.rogue.hp': -73 })).toBeNull();
  });

  it('stays out of `set` if another key fits as well', () => {
    const cases = suiteOf({ knight: '1 1/D/2/P 0 0/K 0 0/1/__/0', rogue: '1 1/D/2/P 0 0/R 0 0/1/__/0' });
    const diagnosis = judge(
      diagnoserOf(cases),
      cases,
      outputsUnder(cases, { 'pyromancer.fireblast.damage': 330 }),
    )!;
    expect(diagnosis.set).toEqual({});
    expect(diagnosis.message).toMatch(
      /in doubt.*should be 350; your outputs fit 330\..*should be 150; your outputs fit 130\./,
    );
  });

  it('stays out of `set` if it is 0, as the rule may be missing', () => {
    const cases = suiteOf({ gift: INPUTS.gift, elsewhere: '1 2/LL/1/W 0 1/1/_/1 XPAngel,0,1' });
    const diagnosis = judge(
      diagnoserOf(cases),
      cases,
      outputsUnder(cases, { 'angel.xp_angel.wizard.xp': 0 }),
    )!;
    expect(diagnosis.set).toEqual({});
    expect(diagnosis.message).toContain('should be 60; your outputs fit 0.');
  });
});

describe('a slip of text', () => {
  const right = outputsUnder(suite, {});

  it.each([
    ['Angel ', 'game.Angel ', '"game.Angel" where it should print "Angel".'],
    ['~~ Results ~~', '~~Results~~', '"~~Results~~" where it should print "~~ Results ~~".'],
    ['DarkAngel hit', 'DarkAngel helped', '"helped" where it should print "hit", in lines with "DarkAngel".'],
  ])('is named where %j is %j', (from, to, words) => {
    const diagnosis = judge(shared, suite, edited(right, from, to))!;
    expect(diagnosis.message).toContain(`Your program prints ${words}`);
    expect([diagnosis.set, diagnosis.explained]).toEqual([{}, diagnosis.failed]);
  });

  it('does not hide another', () => {
    const outputs = edited(edited(right, 'Round', 'round'), 'spawned', 'born');
    expect(judge(shared, suite, outputs)!.message).toMatch(/"round".*"born".*10 of your 10/);
  });

  it('is not named if the program also prints the right word there', () => {
    expect(diagnose({}, { gift: right.gift!.replace('Results', 'Result') })).toBeNull();
  });

  it('does not excuse spacing that the comparison counts', () => {
    const exact = new Sessions(league, { game: 'league', cases: suite, settings: [], compare: 'exact' });
    const outputs = edited(right, 'Results', 'Result');
    expect(judge(exact, suite, { ...outputs, gift: `${outputs.gift!}\n` })).toMatchObject({ explained: 9 });
  });
});

describe('a suite', () => {
  it("gets no finding and no warning if it is no known game's", () => {
    const cases = [{ name: 'sum', input: { name: 'sum.in', text: '1 2\n' }, expected: '3\n' }];
    expect(explain(diagnoserOf(cases), cases, { sum: '4\n' })).toMatchObject({ findings: [], foreign: [] });
  });

  it('gets no claim on a case that was made with other rules', () => {
    const cases = suiteOf(INPUTS, { 'angel.xp_angel.wizard.xp': 70 });
    const diagnoser = diagnoserOf(cases);
    expect(explain(diagnoser, cases, {}).foreign).toEqual(['gift']);
    expect(judge(diagnoser, cases, outputsUnder(cases, { 'angel.xp_angel.wizard.xp': 50 }))).toBeNull();
  });
});

it(
  'explains what it can of four real students, and two planted numbers, on the official suite',
  { tags: ['slow'] },
  (test) => {
    const stage = join(sharedCases(test, 'league'), 'stage2');
    const filesIn = (folder: string) =>
      readdirSync(folder).map(
        (file) => [parse(file).name, readFileSync(join(folder, file), 'utf8')] as const,
      );
    const cases = filesIn(join(stage, 'in')).map(([name, text]) => ({
      name,
      input: { name, text },
      expected: readFileSync(join(stage, 'res', `${name}.in.res`), 'utf8'),
    }));
    const diagnoser = diagnoserOf(cases);

    const diagnosisOf = (student: string, folder = 'submissions-hard') => {
      const outputs = Object.fromEntries(filesIn(join(sharedCases(test, folder), student)));
      return judge(diagnoser, cases, outputs)!;
    };
    const [f, g, h] = ['f', 'g', 'h'].map((student) => diagnosisOf(student));

    expect(diagnosisOf('c', 'submissions').set).toEqual({ 'reading.strategy_order': 'before_effect' });
    expect(f).toMatchObject({ set: { 'reading.mutual_kill': 'no_xp' }, explained: 6, failed: 6 });
    expect(f!.message).toContain('below which a Pyromancer takes to attack should be 3');
    expect(g!.message).not.toMatch(/should be -?\d/);
    expect(h!.message).toContain('prints "angels.Angel" where it should print "Angel"');
    for (const set of [{ 'angel.xp_angel.wizard.xp': 50 }, { 'knight.slam.vs.knight': 1.25 }] as RuleValues[])
      expect(judge(diagnoser, cases, outputsUnder(cases, set))!.set).toEqual(set);
  },
);
