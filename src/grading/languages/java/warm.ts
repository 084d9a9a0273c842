import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { killGroup, startGroup, type Command } from '../../programs/process-group.ts';
import { SPARE_BYTES, type CasePaths, type WarmProcess } from '../../programs/program.ts';
import { DiskUsage } from '../../programs/scratch.ts';
import type { Unit } from './unit.ts';

/** A JVM of its own must first start, and then runs the library slowly. So a warm run gets far less time. */
const START_SECONDS = 0.5;
const SHARE_OF_TIME = 0.25;
const READY_SECONDS = 60;
/** A program that has had to be stopped so often gains nothing from a warm JVM. */
const MOST_STARTS = 3;

/** Arguments that it takes no shell to read. */
const PLAIN_ARGS = /^([\w =.,:/+-]|\{input\}|\{output\})*$/;
/** The rest of a type such as `Set<Hero>`, whose keys may have no `hashCode` of their own. */
const ANY_KEYS = String.raw`\s*<\s*(?!(String|Integer|Long|Character|Double|Float)\s*[,>]|[>\s])`;
const HASHED_SET = new RegExp(String.raw`\b(Hash)?Set${ANY_KEYS}|\b(HashSet|toSet)\(`);
const HASHED_MAP = new RegExp(
  String.raw`\b(Hash)?Map${ANY_KEYS}|\bHashMap\(|\b(Hashtable|IdentityHashMap|groupingBy|toMap)\b`,
);
/** `Terrain.values()` is an enum's. */
const MAP_WALK = /\b(keySet|entrySet|forEach)\b|(?<!\b[A-Z]\w*[a-z]\w*)\.values\b/;

/**
 * Whether a warm JVM is worth trying. It gives objects other hash codes than a fresh one does, so a program that walks
 * a hash table of them could pass there by luck.
 */
export function canRunWarm(units: readonly Unit[], args: string): boolean {
  const uses = (pattern: RegExp): boolean => units.some(({ code }) => pattern.test(code));
  return PLAIN_ARGS.test(args) && !uses(HASHED_SET) && !(uses(HASHED_MAP) && uses(MAP_WALK));
}

interface Jvm {
  readonly process: ChildProcess;
  readonly lines: AsyncIterator<string, undefined>;
  readonly closed: Promise<unknown>;
}

/** Runs a program's cases in one JVM, for as long as that is as good as a process for each. See Harness.java. */
export class WarmJvm implements WarmProcess {
  private readonly seconds: number;
  private readonly disk: DiskUsage;
  private startsLeft: number;
  private jvm: Jvm | undefined;

  constructor(
    private readonly command: Command,
    timeout: number,
  ) {
    this.seconds = (timeout - START_SECONDS) * SHARE_OF_TIME;
    this.startsLeft = this.seconds > 0 ? MOST_STARTS : 0;
    this.disk = new DiskUsage(command.folder);
  }

  get isUsable(): boolean {
    return this.jvm !== undefined || this.startsLeft > 0;
  }

  async run({ input, output, log }: CasePaths): Promise<boolean> {
    if (input.includes('\n') || !(this.jvm ?? (await this.start()))) return false;
    this.jvm!.process.stdin!.write(`${input}\n${output}\n${log}\n`);
    const answer = await this.answer(this.seconds);
    // A case that is run again must not find the files that its first run left.
    const leftFiles = this.disk.growth() !== 0;
    if (answer === undefined || answer === 'unfit' || leftFiles) await this.close();
    if (answer === 'unfit' || leftFiles) this.startsLeft = 0;
    if (leftFiles) this.disk.reclaim();
    return answer === 'ended' && !leftFiles;
  }

  async close(): Promise<void> {
    const { jvm } = this;
    this.jvm = undefined;
    if (jvm?.process.exitCode === null && jvm.process.signalCode === null) killGroup(jvm.process.pid);
    await jvm?.closed;
  }

  private async start(): Promise<boolean> {
    this.startsLeft--;
    const process = startGroup(this.command, ['pipe', 'pipe', 'ignore'], SPARE_BYTES);
    // A JVM that has gone shows by the end of its answers.
    process.stdin!.on('error', () => undefined);
    const lines = createInterface(process.stdout!)[Symbol.asyncIterator]();
    this.jvm = { process, lines, closed: new Promise((resolve) => process.on('close', resolve)) };
    if ((await this.answer(READY_SECONDS)) === 'ready') return true;
    await this.close();
    this.startsLeft = 0;
    return false;
  }

  /** The JVM's next line. It has none if it has gone or takes too long. */
  private async answer(seconds: number): Promise<string | undefined> {
    const { process, lines } = this.jvm!;
    let isLate = false as boolean;
    const deadline = setTimeout(() => {
      isLate = true;
      killGroup(process.pid);
    }, seconds * 1000);
    const { value } = await lines.next();
    clearTimeout(deadline);
    return isLate ? undefined : value;
  }
}
