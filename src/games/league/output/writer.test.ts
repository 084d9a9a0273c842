import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyInput, parse, rulebook } from '../testing.ts';
import { writeReport } from './writer.ts';

const FIGHT = '1 1\nL\n2\nW 0 0\nR 0 0\n2\n__\n__\n';
const report = (text: string, explain = false) => writeReport(parse(text), rulebook(), explain);

describe('the report', () => {
  it('is the results and an empty line in stage 1', () => {
    expect(report(FIGHT)).toBe('W dead\nR 0 200 340 0 0\n\n');
  });

  it('is a log of each round and then the results in stage 2', () => {
    expect(report(`${FIGHT}0\n1 Spawner,0,0\n`).split('\n')).toEqual([
      '~~ Round 1 ~~',
      '',
      '~~ Round 2 ~~',
      'Player Wizard 0 was killed by Rogue 1',
      'Angel Spawner was spawned at 0 0',
      'Spawner helped Wizard 0',
      'Player Wizard 0 was brought to life by an angel',
      '',
      '~~ Results ~~',
      'W 0 0 120 0 0',
      'R 0 200 340 0 0',
      '',
    ]);
  });
});

describe('the explanation', () => {
  it('shows the arithmetic of each hit, and each effect', () => {
    const lines = report(FIGHT, true)
      .split('\n')
      .map((line) => line.trim());
    expect(lines).toEqual(
      expect.arrayContaining([
        'damage = round(plain 200 x mod 1.25) = 250',
        'damage = round(share 0.35 x taken 240 x land 1 x mod 1.2) = round(100.8) = 101',
        'Wizard 0 takes 300: HP 400 -> 100; Paralysis leaves 50 damage and a stun for 3 rounds',
        'Wizard 0 suffers Paralysis: 50 damage and a stun, HP 100 -> 50, 2 rounds left',
        'Rogue 1 gains 200 XP: 0 -> 200',
      ]),
    );
  });

  it('shows strategies and gifts', () => {
    const text = report(`1 1\nL\n1\nW 0 0\n2\n_\n_\n11${' DarkAngel,0,0'.repeat(11)}\n1 GoodBoy,0,0\n`, true);
    expect(text).toContain('  Wizard 0 chooses to attack: HP 180 -> 162 of 400, modifiers +0.6\n');
    expect(text).toContain('GoodBoy helped Wizard 0\n  Wizard 0: HP 162 -> 212 of 400, modifiers +0.3\n');
  });

  it('is the plain stage 2 report once its indented lines are dropped', () => {
    const book = rulebook();
    fc.assert(
      fc.property(
        anyInput.filter((input) => 'angels' in input),
        (input) => {
          expect(writeReport(input, book, true).replace(/^ .*\n/gm, '')).toBe(writeReport(input, book));
        },
      ),
    );
  });
});
