import { readdirSync, readFileSync } from 'node:fs';
import { sumOf } from '../../core/lists.ts';
import { ifPossible } from './scratch.ts';

// The layout of these files is in proc_pid_stat(5), and in the kernel's page on scheduler statistics.
const TICKS_A_SECOND = 100;
const NANOSECONDS_A_SECOND = 1e9;

const numbersIn = (folder: string): string[] =>
  ifPossible(() => readdirSync(folder))?.filter((name) => /^\d+$/.test(name)) ?? [];

/** The fields of a file, after the command's name if it has one. A process that has just ended has none. */
function fieldsOf(path: string): number[] {
  const text = ifPossible(() => readFileSync(path, 'latin1')) ?? '';
  return text
    .slice(text.lastIndexOf(')') + 1)
    .trim()
    .split(' ')
    .map(Number);
}

/**
 * How many of the seconds since a session began count against it: all but those in which it waited for a processor,
 * and at least those for which it had one. Only Linux tells of waiting, so elsewhere all of them count.
 */
export function secondsUsed(session: number, elapsed: number): number {
  let [busy, ran, waited] = [0, 0, 0];
  for (const pid of numbersIn('/proc')) {
    const stat = fieldsOf(`/proc/${pid}/stat`);
    if (stat[3] !== session) continue;
    busy += sumOf(stat.slice(11, 15), (ticks) => ticks / TICKS_A_SECOND);
    for (const thread of numbersIn(`/proc/${pid}/task`)) {
      const [running = 0, waiting = 0] = fieldsOf(`/proc/${pid}/task/${thread}/schedstat`);
      ran += running / NANOSECONDS_A_SECOND;
      waited += waiting / NANOSECONDS_A_SECOND;
    }
  }
  // Children that have ended leave only their processor time, and are taken to have waited as the rest did.
  if (ran > 0 && busy > ran) waited *= busy / ran;
  return Math.max(busy, elapsed - waited);
}
