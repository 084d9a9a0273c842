import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { expect, it } from 'vitest';
import { SIM, workspace } from '../../testing/command.ts';

it.each([
  ['che', 'check'],
  ['check --co', '--compare'],
  ['check --compare ex', 'exact'],
  ['in.txt --format j', 'json'],
  ['--expl', '--explain'],
  ['rules q', 'quest'],
  ['check ', ''],
])('completes "sim %s" to "%s" in bash', (line, offer) => {
  const place = workspace({ sim: `#!/bin/sh\nexec "${process.execPath}" "${SIM}" "$@"\n` });
  chmodSync(place.path('sim'), 0o755);
  const script =
    'source <(sim completion); COMP_WORDS=(sim "$@"); COMP_CWORD=$#; _sim; echo "${COMPREPLY[*]}"';
  const env = { ...process.env, PATH: `${place.folder}:${process.env.PATH!}` };
  expect(execFileSync('bash', ['-c', script, '-', ...line.split(' ')], { env, encoding: 'utf8' })).toBe(
    `${offer}\n`,
  );
});
