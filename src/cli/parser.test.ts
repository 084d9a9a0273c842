import { describe, expect, it } from 'vitest';
import { VERSION } from '../core/version.ts';
import { sim, workspace } from '../testing/command.ts';
import { COMMAND_NAMES } from './command-names.ts';
import { buildParser, rewriteForYargs } from './parser.ts';

const INPUT = '1 1\nL\n1\nK 0 0\n0\n';
const OUTPUT = 'K 0 0 900 0 0\n\n';

/** Yargs hands the help to a callback instead of printing it. */
function readHelp(command: string) {
  const args = [...command.split(' '), '--help'];
  return new Promise<string>(
    (resolve) => void buildParser(args).parse(args, {}, (_error, _parsed, help) => resolve(`${help}\n`)),
  );
}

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

  it('refuses any other value, in every command', async () => {
    const helps = await Promise.all(
      [...COMMAND_NAMES, 'cases generate', 'cases coverage', 'cases shrink'].map(readHelp),
    );
    const switches = new Set(helps.join('').match(/(?<=^ {2,6}(-\w, )?)--[\w-]+(?= {2}[^[]*\[boolean\])/gm));
    expect([...switches]).toEqual(expect.arrayContaining(['--explain', '--fresh', '--update', '--help']));
    for (const flag of switches)
      expect(() => rewriteForYargs([`${flag}=maybe`])).toThrow('must be yes or no');
  });
});

it('tells its version', () => {
  expect(sim(['--version'])).toEqual({ status: 0, stdout: `${VERSION}\n`, stderr: '' });
});

const COMMANDS = [...COMMAND_NAMES.filter((name) => name !== 'help'), 'cases generate', 'cases shrink'];

it.each(COMMANDS)('has examples in the help of %s, each whole on its line', async (name) => {
  expect(await readHelp(name)).toMatch(/\nExamples:\n( {2}# .*\n {2}(sim|source) .*\n)+$/);
});

it('takes "help" before a command as --help after it', async () => {
  expect(sim(['help', 'cases', 'shrink'])).toMatchObject({ status: 0, stderr: '' });
  expect(sim(['help', 'grade']).stdout).toBe(await readHelp('grade'));
});

it('calls a number a number in the help, and still reads it as it was typed', () => {
  expect(sim(['balance', '--help']).stdout).toMatch(/--games .*\[number\]/);
  expect(sim(['balance', '--games', 'two', '--out', 'unused']).stderr).toMatch(
    /--games must be .*, not "two"/,
  );
});

it('logs to stderr, and only when asked', () => {
  const run = sim(['-', '--log-level', 'info'], { input: '1 1\nL\n1\nK 0 0\n0\n' });
  expect(run).toEqual({ status: 0, stdout: 'K 0 0 900 0 0\n\n', stderr: 'info: playing League of OOP\n' });
});
