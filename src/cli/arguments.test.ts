import { describe, expect, it } from 'vitest';
import { sim, workspace } from '../testing/command.ts';
import { forYargs } from './arguments.ts';
import { COMMAND_NAMES } from './command-names.ts';

const INPUT = '1 1\nL\n1\nK 0 0\n0\n';
const OUTPUT = 'K 0 0 900 0 0\n\n';

describe('the words after --', () => {
  it.each([
    ['a.in', ['run', 'a.in', '--', 'out.txt']],
    ['-a.in', ['run', '--', '-a.in', 'out.txt']],
    ['rules', ['--', 'rules', 'out.txt']],
    ['--explain=yes', ['-o', 'out.txt', '--', '--explain=yes']],
  ])('are paths, such as %s', (name, args) => {
    const place = workspace({ [name]: INPUT });
    expect(place.sim(...args).stderr).toBe('');
    expect(place.read('out.txt')).toBe(OUTPUT);
  });
});

describe('a switch', () => {
  it.each([
    ['yes', true],
    ['1', true],
    ['no', false],
    ['false', false],
  ])('reads the value %s', (value, isOn) => {
    expect(sim(['-', `--explain=${value}`], { input: INPUT }).stdout.includes('~~ Results ~~')).toBe(isOn);
  });

  it('refuses any other value, in every command', { tags: ['slow'] }, () => {
    const helps = [...COMMAND_NAMES, 'cases generate', 'cases coverage', 'cases shrink'].map(
      (command) => sim([...command.split(' '), '--help']).stdout,
    );
    const switches = new Set(helps.join('').match(/(?<=^ +(-\w, )?)--[\w-]+(?= {2}[^[]*\[boolean\])/gm));
    expect([...switches]).toEqual(expect.arrayContaining(['--explain', '--fresh', '--update', '--help']));
    for (const flag of switches) expect(() => forYargs([`${flag}=maybe`])).toThrow('must be yes or no');
  });
});
