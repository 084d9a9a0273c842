import { readdirSync, readFileSync } from 'node:fs';
import { sumBy } from '../../core/lists.ts';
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
 * Tells how many of the seconds since a session began count against it: all but those in which it waited for a
 * processor, and at least those for which it had one. Only Linux tells of waiting, so elsewhere all of them count.
 */
export function clockOf(session: number): (elapsed: number) => number {
  // A thread's times vanish when it ends, so the last that were seen are kept.
  const threads = new Map<string, number[]>();
  const secondsIn = (field: number): number =>
    sumBy([...threads.values()], (times) => times[field]! / NANOSECONDS_A_SECOND);
  return (elapsed) => {
    let busy = 0;
    for (const pid of numbersIn('/proc')) {
      const stat = fieldsOf(`/proc/${pid}/stat`);
      if (stat[3] !== session) continue;
      busy += sumBy(stat.slice(11, 15), (ticks) => ticks / TICKS_A_SECOND);
      for (const thread of numbersIn(`/proc/${pid}/task`)) {
        const times = fieldsOf(`/proc/${pid}/task/${thread}/schedstat`);
        if (times.length > 1) threads.set(thread, times);
      }
    }
    const [ran, waited] = [secondsIn(0), secondsIn(1)];
    // What ran unseen leaves only its processor time, and is taken to have waited as the rest did.
    const allWaited = ran > 0 && busy > ran ? (waited * busy) / ran : waited;
    // Threads that run side by side are busy for more seconds than pass.
    return Math.min(elapsed, Math.max(busy, elapsed - allWaited));
  };
}
