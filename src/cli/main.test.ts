import { expect, it } from 'vitest';
import { VERSION } from '../core/version.ts';
import { sim } from '../testing/command.ts';
import { COMMAND_NAMES } from './command-names.ts';

it('tells its version', () => {
  expect(sim(['--version'])).toEqual({ status: 0, stdout: `${VERSION}\n`, stderr: '' });
});

const COMMANDS = [...COMMAND_NAMES.filter((name) => name !== 'help'), 'cases generate', 'cases shrink'];

it.each(COMMANDS)('has examples in the help of %s, each whole on its line', (name) => {
  expect(sim([...name.split(' '), '--help']).stdout).toMatch(
    /\nExamples:\n( {2}# .*\n {2}(sim|source) .*\n)+$/,
  );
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
