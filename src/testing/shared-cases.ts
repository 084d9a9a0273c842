import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { TestContext } from 'vitest';
import { ROOT } from './command.ts';

/**
 * A folder of the third-party cases, which are not part of this project: `league`, `submissions` or `duel`.
 * Where it is not at hand, the test is skipped and says so.
 */
export function sharedCases(test: TestContext, name: string): string {
  const folder = join(process.env.SIM_CASES ?? join(ROOT, '../shared/cases'), name);
  if (!existsSync(folder)) {
    const note = `Skipped "${test.task.name}": no ${folder}. Set SIM_CASES to the folder that holds "${name}".`;
    console.warn(note);
    test.skip(note);
  }
  return folder;
}
