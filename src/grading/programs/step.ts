import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { MEBIBYTE } from '../../core/files.ts';
import { Capture } from './capture.ts';
import { requireRoom, requireTools, requireWorkingTools } from './machine.ts';
import { describeEnding, runInGroup, type Command, type Ending } from './process-group.ts';
import { DiskUsage, withScratch } from './scratch.ts';

const STEP_BYTES = 1024 * MEBIBYTE;
const LOG_BYTES = 8000;
const LONG_LOG_BYTES = MEBIBYTE;
/** In MiB. With less, a full disk may have taken the complaint about it too. */
const LEAST_ROOM = 16;

export interface StepResult {
  readonly ending: Ending;
  /** The ending as the rest of a sentence: `ended with status 1`. */
  readonly description: string;
  /** An excerpt of what it printed, for the feedback. */
  readonly log: string;
  /** Far more of that, in which to look for a crash. */
  readonly longLog: string;
}

/** Runs a build or a check, whose folder lies in `scratch`. It throws where the machine made it fail. */
export const runStep = (step: Command, scratch: string, timeout: number): Promise<StepResult> =>
  withScratch(async (logFolder) => {
    const capture = new Capture(join(logFolder, 'log'));
    const disk = new DiskUsage(scratch);
    try {
      const ending = await runInGroup({
        ...step,
        stdio: ['ignore', capture.descriptor, capture.descriptor],
        timeout,
        fileLimit: STEP_BYTES,
        wroteTooMuch: () => capture.size + disk.growth() >= STEP_BYTES,
      });
      // Maven writes its colours even into a file.
      const read = (bytes: number): string =>
        stripVTControlCharacters(capture.excerpt(bytes, [step.folder, scratch]));
      const [log, longLog] = [read(LOG_BYTES), read(LONG_LOG_BYTES)];
      if (ending === 'output-limit') disk.reclaim();
      if (ending !== 0) {
        requireRoom(logFolder, log, LEAST_ROOM);
        requireTools(step, log, ending);
        requireWorkingTools(longLog);
      }
      return { ending, description: describeEnding(ending, timeout, STEP_BYTES), log, longLog };
    } finally {
      capture.close();
    }
  });
