import { join } from 'node:path';
import type { Obstacle } from '../class/submission.ts';
import { Capture } from './capture.ts';
import { MEBIBYTE } from '../../core/files.ts';
import { describeEnding, runInGroup } from './process-group.ts';
import { DiskMark, withScratch } from './scratch.ts';

const BUILD_BYTES = 1024 * MEBIBYTE;
const LOG_BYTES = 8000;

/** Runs a build command in a folder, and tells why it failed if it did. */
export const runBuild = (command: string, folder: string, timeout: number): Promise<Obstacle | undefined> =>
  withScratch(async (scratch) => {
    const log = new Capture(join(scratch, 'log'));
    const mark = new DiskMark(folder);
    try {
      const ending = await runInGroup({
        command,
        folder,
        stdio: ['ignore', log.descriptor, log.descriptor],
        timeout,
        fileLimit: BUILD_BYTES,
        wroteTooMuch: () => log.size + mark.growth() >= BUILD_BYTES,
      });
      if (ending === 0) return undefined;
      const reason = `The build ${describeEnding(ending, timeout, BUILD_BYTES)}.`;
      return { reason, log: log.excerpt(LOG_BYTES, [folder]) };
    } finally {
      log.close();
    }
  });
