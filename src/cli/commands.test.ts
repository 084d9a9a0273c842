import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { Fields } from '../core/fields.ts';
import { readFields } from '../core/option-schemas.ts';
import { fillDefaults } from '../core/options.ts';
import { needs } from '../grading/programs/testing.ts';
import { withSimOnPath, workspace } from '../testing/command.ts';
import { COMMANDS } from './commands.ts';

it.each([
  ['che', 'check'],
  ['check --com', '--compare'],
  ['check --compare ex', 'exact'],
  ['in.txt --format j', 'json'],
  ['--expl', '--explain'],
  ['rules q', 'quest'],
  ['check ', ''],
])('completes "sim %s" to "%s" in bash', (line, offer) => {
  const script =
    'source <(sim completion); COMP_WORDS=(sim "$@"); COMP_CWORD=$#; _sim; echo "${COMPREPLY[*]}"';
  const env = withSimOnPath();
  expect(execFileSync('bash', ['-c', script, '-', ...line.split(' ')], { env, encoding: 'utf8' })).toBe(
    `${offer}\n`,
  );
});

describe('in zsh', { tags: ['slow'] }, () => {
  const LOAD = 'source <(sim completion) 2>errors';
  const COMPINIT = 'autoload -Uz compinit; compinit -i';
  // Types the keys at a terminal, in a shell that reads no start-up file but the test's.
  const TYPE = 'zmodload zsh/zpty; zpty shell zsh -di; zpty -w shell "$1"; zpty -r shell';

  it.for([
    ['never runs', [LOAD]],
    ['runs earlier', [COMPINIT, LOAD]],
    ['runs later', [LOAD, COMPINIT]],
  ] as const)('completes commands, flags, choices and paths when compinit %s', ([, lines], test) => {
    needs(test, 'zsh');
    const home = workspace({ '.zshrc': ['bindkey -e', ...lines].join('\n'), 'inputs.txt': '' });
    // Ctrl-A goes to the start of the line, to print it instead of running it.
    const keys = 'sim che\tinp\t--compa\tex\t>line; exit\x01print ';
    const env = { ...withSimOnPath(), ZDOTDIR: home.folder, TERM: 'xterm' };
    execFileSync('zsh', ['-fc', TYPE, '-', keys], { cwd: home.folder, env, timeout: test.task.timeout });
    expect(home.read('errors')).toBe('');
    expect(home.read('line')).toBe('sim check inputs.txt --compare exact\n');
  });
});

it('gives every option a default that the option itself takes', () => {
  const tables = Object.values(COMMANDS)
    .flatMap((command) => ('commands' in command ? command.commands : [command]))
    .map(({ options }) => Object.entries(options).filter(([, option]) => option.default !== undefined))
    .map((rows) => Object.fromEntries(rows));
  const defaults = tables.map((table) => fillDefaults(table, {}));
  expect(defaults).toContainEqual(expect.objectContaining({ timeout: 10, sandbox: true }));
  expect(tables.map((table, at) => readFields(new Fields(defaults[at]), table))).toEqual(defaults);
});
