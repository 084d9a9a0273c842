import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { withSimOnPath } from '../../testing/command.ts';

it.each([
  ['che', 'check'],
  ['check --co', '--compare'],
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
