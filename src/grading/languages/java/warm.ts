import { LineProcess, type ShellCommand } from '../../programs/process-group.ts';
import { SPARE_BYTES, type CasePaths, type WarmProcess } from '../../programs/program.ts';
import { DiskUsage } from '../../programs/scratch.ts';

/** A JVM of its own must first start, and then runs the library slowly. So a warm run gets far less time. */
const START_SECONDS = 0.5;
const SHARE_OF_TIME = 0.25;
const READY_SECONDS = 60;
/** A program that has had to be stopped so often gains nothing from a warm JVM. */
const MOST_STARTS = 3;

/** Runs a program's cases in one JVM, for as long as that is as good as a process for each. See Harness.java. */
export class WarmJvm implements WarmProcess {
  private readonly seconds: number;
  private readonly disk: DiskUsage;
  private startsLeft: number;
  private jvm: LineProcess | undefined;

  constructor(
    private readonly command: ShellCommand,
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
    const answer = await this.jvm!.ask([input, output, log], this.seconds);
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
    await jvm?.close();
  }

  private async start(): Promise<boolean> {
    this.startsLeft--;
    this.jvm = new LineProcess(this.command, SPARE_BYTES);
    if ((await this.jvm.ask([], READY_SECONDS)) === 'ready') return true;
    await this.close();
    this.startsLeft = 0;
    return false;
  }
}
