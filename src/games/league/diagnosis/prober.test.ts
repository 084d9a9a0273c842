import { isDeepStrictEqual } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import type { RuleValues } from '../../../core/rule-table.ts';
import { generateSuite } from '../../../grading/cases/generate.ts';
import { Problem } from '../../../grading/cases/problem.ts';
import { play } from '../../../testing/student.mjs';
import { leagueAssignment } from '../assignment/assignment.ts';
import { LeagueReference } from '../assignment/reference.ts';
import { countAngels } from '../assignment/scripts.ts';
import { league } from '../game.ts';
import { parse } from '../testing.ts';
import { listCandidates } from './candidates.ts';
import { Prober } from './prober.ts';
import { EXACT, failAll, interact, student, TOKENS, withRules, type StandIn } from './testing.ts';

function createProber(stage: 1 | 2, changes: RuleValues = {}, comparison = TOKENS) {
  const [reference, options] = [new LeagueReference(changes), { stage }];
  return new Prober(reference, listCandidates(reference, options), { options, comparison });
}

const stage1 = createProber(1);
let stage2: Prober;

function probe(program: StandIn, cases: Record<string, string> = {}, prober = stage2) {
  const { result, inputs } = interact(prober.probe(failAll(program, cases)), program);
  return { ...result, inputs, titles: result.findings.map(({ title }) => title) };
}

describe('probing a program', () => {
  it("follows the course's rules, and asks a program of stage 1 nothing of stage 2", () => {
    const rules = { 'knight.hp': 1000 };
    const prober = createProber(1, rules);
    const { titles, inputs } = probe(withRules(rules), {}, prober);
    expect(titles).toEqual([]);
    expect(leagueAssignment.inferOptions(inputs.map((input) => parse(input)))).toEqual({ stage: 1 });
    expect(probe(student(), {}, prober).findings.map(({ set }) => set)).toEqual([{ 'knight.hp': 900 }]);
  });

  it('minds spacing only where the comparison does', () => {
    const spaced: StandIn = (input) => ({ output: play(input).replaceAll('\n', ' \n') });
    expect(probe(spaced, {}, stage1).titles).toEqual([]);
    expect(probe(spaced, {}, createProber(1, {}, EXACT)).titles).toEqual([
      'The spaces, empty lines or line ends of the output are wrong.',
    ]);
  });

  it('finds nothing in a right program, and has it play every probe', () => {
    const { titles, right, total } = probe(student(), {}, stage1);
    expect({ titles, right }).toEqual({ titles: [], right: total });
  });

  it('gives a finding for each mistake, with a fair and tiny example that it has run alone', () => {
    const program = student('slam-0.79', 'no-row-0');
    const { findings, titles, inputs } = probe(program, {}, stage1);
    expect(titles.sort()).toEqual([
      'A hero ends on the wrong cell when the hero moves up to row 0.',
      "Slam's modifier against a Rogue should be 0.8, but acts as 0.79.",
    ]);
    for (const { example } of findings) {
      expect(inputs).toContain(example.input);
      expect(parse(example.input).heroes.length).toBeLessThanOrEqual(3);
      expect(new LeagueReference({}).isFair(parse(example.input))).toBe(true);
      expect(example.expected).toBe(play(example.input));
      expect({ output: example.actual }).toEqual(program(example.input));
    }
  });

  it('tells a mistake that only bystanders bring about, once, with as few as it takes', () => {
    const { findings } = probe(student('effect-per-hero'), {}, stage1);
    expect(findings.map(({ title, example }) => [title, parse(example.input).heroes.length])).toEqual([
      ['The damage over time is wrong when the game has other heroes, which take no part.', 3],
    ]);
  });

  it('asks and finds the same, whoever was probed before', () => {
    const program = student('slam-0.79', 'no-row-0');
    probe(withRules({ 'reading.rounding': 'once', 'knight.execute.limit_cap': 0.1 }), {}, stage1);
    const [later, first] = [stage1, createProber(1)].map((prober) => probe(program, {}, prober));
    expect([later!.inputs, later!.findings]).toEqual([first!.inputs, first!.findings]);
  });

  it('tells a wrong index once, whatever it spoils', () => {
    expect(probe(student('moves-backwards'), {}, stage1).titles).toEqual([
      expect.stringMatching(/^A hero .* cell/),
    ]);
  });

  it.each([
    ['twenty-cells', 'The program plays the same game differently when a row or column is 20 or more.'],
    ['forty-heroes', 'The program crashes when there are 41 heroes or more.'],
  ] as const)('tells the limit of %s, and goes on within it', (limit, title) => {
    const { titles, played, total } = probe(student(limit, 'slam-0.79'), {}, stage1);
    expect(titles).toEqual([title, "Slam's modifier against a Rogue should be 0.8, but acts as 0.79."]);
    expect(played).toBe(total);
  });

  it('shrinks a failed case that no probe explains into a finding of its own', () => {
    // The Wizard is the fifth hero. It has 400 - 250 - 50 HP after the fight, and two rounds of Paralysis should kill it.
    const idle = 'K 1 0\nK 1 1\nK 1 2\n';
    const paralysis = `2 3\nDDD\nDDD\n7\n${idle}R 0 0\nW 0 0\nK 0 2\nK 0 2\n3\n_______\n___R___\n_______\n`;
    const inCases: StandIn = (input) =>
      (parse(input).heroes.length > 7 ? student() : student('fifth-never-dies'))(input);
    const { findings, inputs } = probe(inCases, { paralysis }, stage1);
    expect(findings).toMatchObject([{ kind: 'rule', cases: ['paralysis'] }]);
    const { input, expected, actual } = findings[0]!.example;
    expect([inputs.includes(input), parse(input).heroes.length, expected === actual]).toEqual([
      true,
      5,
      false,
    ]);
  });

  it('tells a choice on an open rule only where it has cost a case', () => {
    const offMap = '1 1\nL\n1\nK 0 0\n2\n_\nU\n';
    const walled: StandIn = (input) => ({ output: play(input).replace(' -1 ', ' 0 ') });
    expect(probe(walled, {}, stage1).findings).toEqual([]);
    expect(probe(walled, { offMap }, stage1).findings).toMatchObject([{ kind: 'open', cases: ['offMap'] }]);
  });

  it('names no number that spoils a probe which the program passes', () => {
    const rules = { 'knight.hp': 873 };
    const wrongInLaterRounds: StandIn = (input) =>
      withRules(parse(input).moves.length > 1 ? rules : {})(input);
    expect(probe(wrongInLaterRounds, {}, stage1).findings.filter(({ set }) => set)).toEqual([]);
  });

  it('goes on past a shape of map that the program cannot read', () => {
    expect(probe(student('square-maps', 'slam-0.79'), {}, stage1).titles).toEqual([
      'The program crashes when the map is not square.',
      "Slam's modifier against a Rogue should be 0.8, but acts as 0.79.",
    ]);
  });

  it('lists under a finding only the cases that show it', () => {
    const cases = { slam: '1 1\nD\n2\nK 0 0\nR 0 0\n1\n__\n', up: '2 2\nLL\nLL\n1\nW 1 0\n1\nU\n' };
    const { findings } = probe(student('slam-0.79', 'no-row-0'), cases, stage1);
    expect(findings.map((one) => [one.set !== undefined, ...one.cases]).sort()).toEqual([
      [false, 'up'],
      [true, 'slam'],
    ]);
  });

  it('runs a program that reads only small inputs about 300 times at most', () => {
    const twoHeroes: StandIn = (input) =>
      parse(input).heroes.length > 2 ? { fault: 'crashed', reason: '', log: '' } : student()(input);
    const { inputs, played, total } = probe(twoHeroes, {}, stage1);
    expect(played).toBeLessThan(total);
    expect(inputs.length).toBeLessThanOrEqual(320);
  });

  it('goes on within the number of heroes that a slow program gets through in time', () => {
    const slow: StandIn = (input) =>
      parse(input).heroes.length > 150
        ? { fault: 'timeout', reason: '', log: '' }
        : student('slam-0.79')(input);
    expect(probe(slow, {}, stage1).titles).toEqual([
      expect.stringMatching(/^The program does not finish in time when there are \d+ heroes or more\.$/),
      "Slam's modifier against a Rogue should be 0.8, but acts as 0.79.",
    ]);
  });

  it('stops running a program that has printed 40 million characters', () => {
    const wordy: StandIn = (input) => ({ output: `${play(input)}${' '.repeat(4_000_000)}` });
    const { inputs, played, total } = probe(wordy, {}, stage1);
    expect(inputs.length).toBeLessThanOrEqual(10);
    expect(played).toBeLessThan(total);
  });

  it('knows a crash again by its exception and place, whatever the program prints before it', () => {
    const talkative: StandIn = (input) =>
      parse(input).heroes.some((hero) => hero.class === 'pyromancer')
        ? { fault: 'crashed', reason: '', log: `${input}\nNullPointerException\n\tat Game.java:12` }
        : student()(input);
    const cases = { one: '1 1\nD\n1\nP 0 0\n1\n_\n', two: '1 2\nVW\n2\nP 0 1\nK 0 0\n1\n__\n' };
    expect(probe(talkative, cases, stage1).findings.filter((one) => one.cases.length > 0)).toMatchObject([
      { kind: 'crash', cases: ['one', 'two'] },
    ]);
  });

  it('waits for at most 8 runs that never end', () => {
    const hangs = (input: string) =>
      parse(input).heroes.some((hero) => hero.class === 'pyromancer') && input.includes('W');
    const program: StandIn = (input) =>
      hangs(input) ? { fault: 'timeout', reason: '', log: '' } : student()(input);
    const timeouts = probe(program, {}, stage1).inputs.filter(hangs).length;
    expect(timeouts).toBeGreaterThan(0);
    expect(timeouts).toBeLessThanOrEqual(8);
  });
});

describe('probing each kind of mistake', { tags: ['slow'] }, () => {
  beforeAll(() => void (stage2 = createProber(2)));

  it('finds nothing in one that differs only on open rules', () => {
    const { titles, right, total } = probe(student('alive-at-zero', 'rounded-cost', 'longer-stun'));
    expect({ titles, right }).toEqual({ titles: [], right: total });
  });

  it('gives one finding for each of several mistakes, with a fair and tiny example that it has run', () => {
    const program = student(
      'no-mutual-xp',
      'xp-angel-levels',
      'silent-dark-angel',
      'kill-at-least-200',
      'revival-resets-level',
      'slam-0.79',
      'misspelt-spawn',
      'no-row-0',
    );
    const { findings, titles, inputs } = probe(program);
    expect(titles.sort()).toEqual([
      'A hero ends on the wrong cell when the hero moves up to row 0.',
      'A hero has the wrong level when Spawner revives the hero and the hero is above level 0.',
      'A kill gives the wrong XP when the killer has the higher level.',
      'A line has "spawnd" for "spawned".',
      'An attack deals the wrong damage when the attacker has a level from XPAngel.',
      'Both heroes of a mutual kill should gain XP.',
      "Slam's modifier against a Rogue should be 0.8, but acts as 0.79.",
      'The line for a kill by an angel is missing when the angel is DarkAngel.',
    ]);
    expect(findings.flatMap(({ set }) => Object.keys(set ?? {})).sort()).toEqual([
      'knight.slam.vs.rogue',
      'reading.mutual_kill',
    ]);
    for (const { example } of findings) {
      expect(inputs).toContain(example.input);
      expect(example.input.match(/^[KPRW] \d+ \d+$/gm)!.length).toBeLessThanOrEqual(3);
      expect(new LeagueReference({}).findAmbiguities(parse(example.input))).toEqual([]);
      expect(example.expected).toBe(play(example.input));
      expect({ output: example.actual }).toEqual(program(example.input));
    }
  });

  it.each([
    ['needs-angels', 'The program crashes when a round has no angel.'],
    ['lone-hero-crash', 'The program crashes when an angel comes and there is only one hero.'],
  ] as const)('tells the crash of %s, and goes on past it', (crash, title) => {
    expect(probe(student(crash, 'no-mutual-xp', 'life-giver-110')).titles.sort()).toEqual([
      'Both heroes of a mutual kill should gain XP.',
      'The change of HP that LifeGiver brings a Wizard should be 120, but acts as 110.',
      title,
    ]);
  });

  it('finds a second limit within the first', () => {
    expect(probe(student('needs-angels', 'square-maps')).titles).toEqual([
      'The program crashes when a round has no angel.',
      'The program crashes when the map is not square.',
    ]);
  });

  it('tells a program that cannot play at all', () => {
    expect(probe(() => ({ fault: 'crashed', reason: '', log: '' })).titles).toEqual([
      'The program crashes on every small game that it was given.',
    ]);
  });

  it.each([
    ['critical-once', / when a critical hit is due after the first fight\.$/],
    ['land-bonus-stays', / when the attacker has fought on its home terrain, and is now off it\.$/],
    ['first-level-for-both', / when the attacker has the higher id\.$/],
    ['dracula-shifts-one', / when the attacker has a shift from Dracula\.$/],
    ['moves-skip-the-dead', /^A hero .* cell/],
    ['visits-before-kills', /^Lines of the log are out of order\.$/],
    ['no-levels', /^A gain of XP leads to the wrong level /],
    ['fights-by-cell', /^Lines of the log are out of order\.$/],
  ] as const)('gives %s one finding, and no number', (mistake, title) => {
    expect(probe(student(mistake)).findings.map((one) => [one.title, one.set])).toEqual([
      [expect.stringMatching(title), undefined],
    ]);
  });

  it('shrinks each example until it has no angel to spare', () => {
    const { findings } = probe(student('xp-angel-levels', 'modified-execution', 'slam-keeps-damage'));
    expect(findings).toHaveLength(3);
    for (const { example } of findings) expect(countAngels(parse(example.input))).toBeLessThan(15);
  });

  it('does not excuse a real mistake as a choice on the open rule beside it', () => {
    // The Wizard defends at 85 HP and gains 17. After one more DarkAngel it has 82, which 5 does not divide.
    const defence = `1 1\nL\n1\nW 0 0\n3\n_\n_\n_\n18${' DarkAngel,0,0'.repeat(17)} SmallAngel,0,0\n1 DarkAngel,0,0\n0\n`;
    const { findings } = probe(student('defence-too-low'), { defence });
    expect(findings).toMatchObject([
      { title: expect.stringMatching(/^A strategy goes wrong/) as string, cases: ['defence'] },
    ]);
    expect(findings[0]!.kind).not.toBe('open');
  });

  it('claims for each mistake only cases that it fails by itself', () => {
    const mistakes = [
      'silent-dark-angel',
      'kill-at-least-200',
      'xp-angel-levels',
      'corpse-stops-fight',
      'no-row-0',
    ] as const;
    const words = ['kill by an angel', 'wrong XP', 'XPAngel', 'dead hero', 'row 0'];
    const { cases } = generateSuite(new Problem(league, []), { seed: 1, options: { stage: 2 } });
    const fails = (program: StandIn) =>
      cases.filter(({ input, expected }) => !isDeepStrictEqual(program(input), { output: expected }));
    const program = student(...mistakes);
    const failed = fails(program);
    const { findings } = probe(program, Object.fromEntries(failed.map(({ name, input }) => [name, input])));
    expect(findings).toHaveLength(mistakes.length);
    expect(new Set(findings.flatMap((one) => one.cases)).size).toBe(failed.length);
    for (const [at, mistake] of mistakes.entries())
      expect(fails(student(mistake)).map(({ name }) => name)).toEqual(
        expect.arrayContaining([...findings.find(({ title }) => title.includes(words[at]!))!.cases]),
      );
  });

  it('names no number for mistakes of logic that look like one', () => {
    const { findings } = probe(student('execute-at-cap', 'strategy-before-fight', 'last-level-only'));
    expect(findings.map(({ title, set }) => [title, set]).sort()).toEqual([
      [expect.stringMatching(/^A strategy goes wrong when .*no fight follows/), undefined],
      [expect.stringMatching(/^Execute's outright kill goes wrong /), undefined],
      ['The line for a new level is missing when another level follows at once.', undefined],
    ]);
  });

  it('names the cause of mistakes that show in few games, and nothing that goes along with them by chance', () => {
    const program = student(
      'neutral-stays',
      'critical-kept',
      'slam-keeps-damage',
      'corpse-stops-fight',
      'attack-then-defend',
      'modified-execution',
    );
    expect(probe(program).titles.sort()).toEqual([
      "A strategy goes wrong when the attack's cost takes the HP into the range of defence.",
      'An attack deals the wrong damage when a Rogue in woods has fought on other terrain before.',
      'An attack deals the wrong damage when a dead hero lies on the cell.',
      'An attack deals the wrong damage when a modifier was exactly 1 before a shift.',
      "Execute's outright kill goes wrong when Execute's modifier is below 1.",
      'The damage over time is wrong when Slam has replaced another effect.',
    ]);
  });

  it('tells mistakes of stuns from those of effects, and rounds from fights', () => {
    expect(probe(student('stale-strategy', 'last-stays-stunned', 'critical-by-round')).titles.sort()).toEqual(
      [
        'A hero ends on the wrong cell when the last hero of the input has been stunned.',
        'A strategy goes wrong when the hero is stunned.',
        "An attack deals the wrong damage when a Rogue's count of fights is not that of the rounds.",
      ],
    );
  });

  it('names a condition no more narrowly than the probes bear out', () => {
    expect(probe(student('levels-twice-in-strategy')).titles).toEqual([
      'A strategy goes wrong when the hero is above level 0.',
    ]);
    expect(probe(student('revived-not-attacked')).titles).toEqual([
      expect.stringMatching(/ when the victim has been revived\.$/),
    ]);
    expect(probe(withRules({ 'pyromancer.attack.below_divisor': 4 })).titles).toEqual([
      expect.not.stringContaining('range of defence'),
    ]);
  });

  it('tells a threshold, a stun that outlasts Ignite and the moves of the dead for what they are', () => {
    const program = student('attack-at-threshold', 'burn-keeps-stun', 'slam-keeps-damage', 'dead-walk');
    expect(probe(program).titles.sort()).toEqual([
      'A hero ends on the wrong cell when Ignite has replaced an effect that stuns.',
      'A revival goes wrong when the hero had a move to make while dead.',
      'A strategy goes wrong when its HP is exactly at the lower threshold.',
      'The damage over time is wrong when Slam has replaced another effect.',
    ]);
  });

  it('sees past a mistake in the levels from XPAngel, and past one in the strategies', () => {
    expect(probe(student('xp-angel-levels', 'no-deflect-cap')).titles).toContain(
      "A Wizard's attack deals the wrong damage when Deflect's share is at its cap.",
    );
    expect(probe(student('levels-twice-in-strategy', 'no-execute-cap')).titles).toContain(
      "Execute's outright kill goes wrong when the limit is at its cap.",
    );
  });

  it('blames a shape for the cases that it spoils in any way, and for no others', () => {
    const cases = {
      fight: '1 2\nLL\n2\nK 0 1\nK 0 1\n1\n__\n0\n',
      heal: `1 2\nLL\n1\nW 0 0\n1\n_\n8${' Dracula,0,0'.repeat(7)} LifeGiver,0,0\n`,
    };
    const casesOf = (program: StandIn) =>
      probe(program, cases).findings.find(({ title }) => title.includes('not square'))!.cases;
    expect(casesOf(student('short-rows', 'life-giver-110'))).toEqual(['fight']);
    const losesItsPlace: StandIn = (input) =>
      input === cases.heal ? { output: '~~ Results ~~\n' } : student('square-maps')(input);
    expect(casesOf(losesItsPlace)).toEqual(['fight', 'heal']);
  });

  it('traces a crash to the wrong move that can have led off the map', () => {
    const back = '2 2\nLL\nLL\n1\nK 1 0\n2\nU\nD\n0\n0\n';
    const program: StandIn = (input) =>
      input === back ? { fault: 'crashed', reason: '', log: '' } : student('no-row-0')(input);
    expect(probe(program, { back }).findings.map(({ cases }) => cases)).toEqual([['back']]);
  });

  it('blames a crash on the counts of heroes and rounds, and names no number for a rule that is left out', () => {
    const { titles, findings } = probe(student('heroes-as-rounds', 'no-levels'));
    expect(findings.filter(({ set }) => set)).toEqual([]);
    expect(titles.slice(0, 2)).toEqual([
      'The program crashes when the numbers of heroes and rounds differ.',
      'A gain of XP leads to the wrong level when the XP is enough for a level.',
    ]);
  });

  it('makes one finding of a slip of rounding that shows in every class', () => {
    expect(probe(student('truncated-hits')).titles).toEqual([
      'An attack deals the wrong damage (by a few points) when a hit should be rounded up.',
    ]);
  });

  it('goes on past inputs that the program cannot read, and past a crash', () => {
    const { titles } = probe(student('square-maps', 'spawner-crash', 'life-giver-110'));
    expect(titles).toEqual([
      'The program crashes when the map is not square.',
      'The change of HP that LifeGiver brings a Wizard should be 120, but acts as 110.',
      expect.stringMatching(/^The program crashes on a game in which .*Spawner/),
    ]);
  });

  it('blames a misread row on its digits, not on the angels', () => {
    expect(probe(student('one-digit-row')).titles).toEqual([
      'The program plays the same game differently when a row has two digits.',
    ]);
  });

  it('blames shared modifiers on the sharing, not on the probes that it spoils', () => {
    expect(probe(student('shared-modifiers')).titles).toEqual([
      expect.stringContaining("another hero of the attacker's class"),
    ]);
  });

  it('lists under each finding only the cases that show it, and an open rule only where it costs one', () => {
    const { findings } = probe(
      student('silent-dark-angel', 'life-giver-110', 'alive-at-zero', 'rounded-cost'),
      {
        kill: `1 1\nL\n1\nK 0 0\n1\n_\n23${' DarkAngel,0,0'.repeat(23)}\n`,
        heal: `1 1\nL\n1\nW 0 0\n1\n_\n8${' Dracula,0,0'.repeat(7)} LifeGiver,0,0\n`,
        zero: `1 1\nL\n1\nK 0 0\n1\n_\n15${' Dracula,0,0'.repeat(15)}\n`,
      },
    );
    expect(findings.map(({ kind, cases }) => [kind, ...cases]).sort()).toEqual([
      ['open', 'zero'],
      ['rule', 'heal'],
      ['text', 'kill'],
    ]);
  });
});
