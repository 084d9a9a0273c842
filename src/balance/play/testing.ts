import { readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { workspace } from '../../testing/command.ts';

/** A workspace whose `e.yaml` is a small arena with these further fields. */
export function smallArena(fields = 'games: 50', files: Record<string, string> = {}) {
  const space = workspace({ 'e.yaml': `rows: 5\ncols: 5\nheroes: 8\nrounds: 10\n${fields}\n`, ...files });
  const namesIn = (folder: string) => readdirSync(space.path(folder)).sort();
  return {
    ...space,
    namesIn,
    contentOf: (folder: string) =>
      Object.fromEntries(namesIn(folder).map((name) => [name, space.read(`${folder}/${name}`)])),
    /** Runs a command line that must succeed, and returns its warnings. */
    run(line: string) {
      const { status, stderr } = space.sim(...line.split(' '));
      expect(status, stderr).toBe(0);
      return stderr;
    },
  };
}
