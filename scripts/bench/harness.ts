import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median } from 'simple-statistics';

export const inProject = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const SIM = inProject('dist/sim.cjs');

const scratch = mkdtempSync(join(tmpdir(), 'sim-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const scratchPath = (name: string): string => join(scratch, name);

/** One line of the benchmark's table. */
export interface Figure {
  readonly work: string;
  readonly result: string;
  readonly target?: string;
  readonly checksum?: string;
}

/** A program and its arguments. */
export type Command = readonly [string, ...string[]];

export const node = (...args: string[]): Command => [process.execPath, ...args];
export const sim = (...args: string[]): Command => node(SIM, ...args);

export function run([program, ...args]: Command): { stdout: string; stderr: string } {
  // Extra certificates double Node's start-up, which would flatter every ratio.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const { status, stdout, stderr } = spawnSync(program, args, { env, encoding: 'utf8', maxBuffer: Infinity });
  if (status !== 0) throw new Error(`${[program, ...args].join(' ')} failed:\n${stderr}`);
  return { stdout, stderr };
}

/** The median wall time of each command, in ms. They take turns, so that a busy moment slows all alike. */
export function race<Name extends string>(
  commands: Record<Name, Command>,
  repeats: number,
  beforeEach?: () => void,
): Record<Name, number> {
  const entries = Object.entries<Command>(commands);
  const laps = Array.from({ length: repeats }, () =>
    entries.map(([, command]) => {
      beforeEach?.();
      const start = performance.now();
      run(command);
      return performance.now() - start;
    }),
  );
  return Object.fromEntries(
    entries.map(([name], at) => [name, median(laps.map((lap) => lap[at]!))]),
  ) as Record<Name, number>;
}

/** The peak resident memory of a `sim` process, threads included, in MB. */
export function peakMemory(...args: string[]): number {
  const probe = scratchPath('probe.cjs');
  writeFileSync(
    probe,
    "process.on('exit', () => console.error(`\\npeak ${process.resourceUsage().maxRSS}`));",
  );
  const kilobytes = /peak (\d+)\s*$/.exec(run(node('--require', probe, SIM, ...args)).stderr)![1];
  return Math.round((Number(kilobytes) * 1024) / 1e6);
}

/** Shows that a faster run still gives the same answer. */
export const checksum = (path: string): string =>
  createHash('sha256').update(readFileSync(path)).digest('hex').slice(0, 8);

export const ratio = (time: number, reference: number): string =>
  `${(time / reference).toFixed(2)}x (${time.toFixed(0)} / ${reference.toFixed(0)} ms)`;

/** The path of a generated stage 2 input. */
export function scenario(side: number, heroes: number, rounds: number, angels: number): string {
  const sizes = [side, heroes, rounds, angels].map(String);
  const path = scratchPath(`${sizes.join('-')}.in`);
  if (!existsSync(path))
    writeFileSync(path, run(node(inProject('scripts/bench/make-scenario.mjs'), ...sizes)).stdout);
  return path;
}

export const largeInput = (): string => scenario(1000, 10_000, 1000, 50);

/** The least work that any simulator must do on the large input: the unit of most ratios. */
export const baseline = (): Command => node(inProject('scripts/bench/baseline.cjs'), largeInput());

/** The time of a command over that of the build which `SIM_OTHER` names, such as a release's `dist/sim.cjs`. */
export function againstOther(work: string, args: string[], repeats: number, target: string): Figure[] {
  const other = process.env.SIM_OTHER;
  if (other === undefined) return [];
  const times = race({ own: sim(...args), other: node(other, ...args) }, repeats);
  return [{ work: `${work} / the other build`, result: ratio(times.own, times.other), target }];
}
