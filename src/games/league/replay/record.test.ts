import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { recordResult } from '../output/result.ts';
import { writeReport } from '../output/writer.ts';
import { anyInput, rulebook } from '../testing.ts';
import type { LeagueInput } from '../vocabulary.ts';
import { record } from './record.ts';
import { randomGame, WIZARD_AND_ROGUE } from './testing.ts';
import { buildHeroFrames } from './viewer/playback.ts';

const RULES = rulebook();

describe('a recording', () => {
  it('keeps a hero only for the rounds that change it', () => {
    const wizard = record(WIZARD_AND_ROGUE, RULES).heroes[0]!;
    expect(wizard.cells).toEqual([[0, [0, 0]]]);
    expect(wizard.conditions.map(([round, { hp }]) => [round, hp])).toEqual([
      [0, 400],
      [1, 100],
      [2, 0],
    ]);
    expect(wizard.conditions[1]![1].effect).toEqual({
      stuns: true,
      text: 'Paralysis: 50 damage and a stun, 3 rounds left',
    });
  });

  it("gives each hero's turn, each fight and each angel a scene", () => {
    const angels = [
      [],
      [
        { kind: 'Spawner', row: 0, col: 0 },
        { kind: 'TheDoomer', row: 0, col: 0 },
      ],
    ] as const;
    const { scenes } = record({ ...WIZARD_AND_ROGUE, angels }, RULES);
    expect(scenes[2]!.map(({ kind, heroes, deaths }) => [kind, heroes, deaths])).toEqual([
      ['turn', [0], []],
      ['fight', [0, 1], [0]],
      ['helped', [0], []],
      ['hit', [0, 1], [0, 1]],
    ]);
  });

  it('names the hero, effect or angel behind each death and revival', () => {
    const input: LeagueInput = {
      ...WIZARD_AND_ROGUE,
      moves: ['__', '_R', '_L', '__'],
      angels: [[], [], [{ kind: 'Spawner', row: 0, col: 0 }], [{ kind: 'TheDoomer', row: 0, col: 0 }]],
    };
    expect(record(input, RULES).heroes.map(({ fates }) => fates)).toEqual([
      [
        {
          round: 3,
          dies: true,
          text: 'killed by Paralysis',
          cause: { round: 1, scene: 0, victim: 0, attacker: 'Rogue 1' },
        },
        { round: 3, dies: false, text: 'brought to life by Spawner' },
        { round: 4, dies: true, text: 'killed by Rogue 1' },
      ],
      [{ round: 4, dies: true, text: 'killed by TheDoomer' }],
    ]);
  });

  it('traces a death by an effect to the fight that left the newest effect', () => {
    // Of 900 HP, the Rogue takes 212 and the Pyromancer 600. An Ignite of 60 replaces the Paralysis, and kills in two rounds.
    const input: LeagueInput = {
      terrain: ['D'],
      heroes: (['knight', 'rogue', 'pyromancer'] as const).map((name) => ({ class: name, row: 0, col: 0 })),
      moves: ['___', 'R__', '___'],
    };
    const cause = { round: 1, scene: 1, victim: 0, attacker: 'Pyromancer 2' };
    expect(record(input, RULES).heroes[0]!.fates).toEqual([
      { round: 3, dies: true, text: 'killed by Ignite', cause },
    ]);
  });

  it('traces each death by an effect to the last fight that tells of leaving one on that hero', () => {
    const { scenes, heroes } = record(randomGame(8, 120, 20, 12), RULES);
    const all = scenes.flat();
    const deaths = all.filter(({ kind, deaths }) => kind === 'turn' && deaths.length > 0);
    expect(deaths.length).toBeGreaterThan(5);
    for (const death of deaths) {
      const { name, fates } = heroes[death.deaths[0]!]!;
      const leavesEffect = new RegExp(`^${name} takes .* leaves `);
      const fight = all
        .slice(0, all.indexOf(death))
        .findLast(({ lines }) => lines.some(({ text }) => leavesEffect.test(text)))!;
      const { round, scene, victim, attacker } = death.cause!;
      expect(scenes[round]![scene]).toBe(fight);
      expect(fight.heroes.map((id) => heroes[id]!.name).sort()).toEqual(
        [heroes[victim]!.name, attacker].sort(),
      );
      expect(fates.map(({ cause }) => cause)).toContainEqual(death.cause);
    }
  });

  it('holds every line of --explain in order, and marks those of the plain log', () => {
    fc.assert(
      fc.property(anyInput, (input) => {
        const { scenes, results } = record(input, RULES);
        const report = (explained: boolean) => [
          ...scenes
            .slice(1)
            .flatMap((round, at) => [
              `~~ Round ${at + 1} ~~`,
              ...round
                .flatMap(({ lines }) => lines)
                .flatMap(({ text, logged, steps = [] }) => (explained || logged ? [text, ...steps] : [])),
              '',
            ]),
          '~~ Results ~~',
          ...results,
          '',
        ];
        expect(report(true).join('\n')).toBe(writeReport(input, RULES, true).replace(/^ +/gm, ''));
        if (input.angels) expect(report(false).join('\n')).toBe(writeReport(input, RULES));
      }),
    );
  });

  it('shows at each round what a game cut off there ends with', () => {
    fc.assert(
      fc.property(anyInput, fc.nat(12), (input, cut) => {
        const moves = input.moves.slice(0, cut);
        const frame = buildHeroFrames(record(input, RULES), moves.length);
        expect(frame.map((hero) => ({ ...hero, alive: !hero.death }))).toMatchObject(
          recordResult({ ...input, moves }, RULES).heroes,
        );
      }),
    );
  });
});

describe('the limits of a replay', () => {
  const still = (heroes: number, rounds: number): LeagueInput => ({
    terrain: ['L'],
    heroes: Array.from({ length: heroes }, () => ({ class: 'knight', row: 0, col: 0 })),
    moves: Array<string>(rounds).fill('_'.repeat(heroes)),
  });

  it.each([
    ['500 rows', { ...still(1, 1), terrain: Array<string>(501).fill('L') }],
    ['500 columns', { ...still(1, 1), terrain: ['L'.repeat(501)] }],
    ['2,000 heroes', still(2001, 1)],
    ['10,000 rounds', still(1, 10_001)],
    ['1,000,000 moves', still(101, 10_000)],
    ['2,000 angels in a round', randomGame(1, 1, 1, 2001)],
    ['500,000 lines of events', randomGame(1, 1, 251, 2000)],
  ])('refuses a game of more than %s', (limit, input) => {
    expect(() => record(input, RULES)).toThrow(`too large for a replay page, which holds at most ${limit}`);
  });

  it('accepts a game that is just at a limit', () => {
    expect(record(still(1, 10_000), RULES).scenes).toHaveLength(10_001);
  });
});
