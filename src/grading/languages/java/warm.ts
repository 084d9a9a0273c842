import { LineProcess, type ShellCommand } from '../../programs/process-group.ts';
import { SPARE_BYTES, type CasePaths, type WarmEnding, type WarmProcess } from '../../programs/program.ts';
import { DiskUsage } from '../../programs/scratch.ts';

/** A JVM of its own must first start, and then runs the library slowly. So a warm run gets far less time. */
const START_SECONDS = 0.5;
const SHARE_OF_TIME = 0.25;
const READY_SECONDS = 60;
/** A program whose JVM must be restarted this often gains nothing from a warm one. */
const MOST_STARTS = 3;

/** Runs a program's cases in one JVM, for as long as that is as good as a process for each. See Harness.java. */
export class WarmJvm implements WarmProcess {
  private readonly seconds: number;
  private startsLeft = MOST_STARTS;
  private jvm: LineProcess | undefined;
  private disk: DiskUsage | undefined;

  /** Each command is used until the program turns out to be unfit for it. */
  constructor(
    private commands: readonly ShellCommand[],
    timeout: number,
  ) {
    this.seconds = (timeout - START_SECONDS) * SHARE_OF_TIME;
  }

  get isUsable(): boolean {
    return this.commands.length > 0 && this.seconds > 0 && (this.jvm !== undefined || this.startsLeft > 0);
  }

  async run({ input, output, log }: CasePaths, hasChanged: boolean): Promise<WarmEnding> {
    if (hasChanged) this.disk = undefined;
    if (input.includes('\n') || !(this.jvm ?? (await this.start()))) return 'failed';
    const disk = (this.disk ??= new DiskUsage(this.commands[0]!.folder));
    const answer = await this.jvm!.ask([input, output, log], this.seconds);
    if (answer === undefined || answer === 'unfit') await this.close();
    else if (!this.pause()) await this.retire();
    // A case that is run again must not find the files that its first run left.
    if (disk.growth() !== 0) {
      await this.retire();
      disk.reclaim();
      return 'failed';
    }
    if (answer !== 'unfit') return answer === 'ended' || answer === 'threw' ? answer : 'failed';
    this.commands = this.commands.slice(1);
    this.startsLeft++;
    return this.isUsable ? 'again' : 'failed';
  }

  /** Leaves all later cases to processes of their own. */
  async retire(): Promise<void> {
    this.commands = [];
    await this.close();
  }

  async close(): Promise<void> {
    const { jvm } = this;
    this.jvm = undefined;
    await jvm?.close();
  }

  /**
   * A program that got past the harness could go on after its answer, and swap a folder for a link while the grader
   * clears it. Without a sandbox there is nothing to guard, and a paused JVM would outlive a grader that is killed.
   */
  private pause(): boolean {
    return this.commands[0]!.conditions?.wrapper === undefined || this.jvm!.pause();
  }

  private async start(): Promise<boolean> {
    this.startsLeft--;
    this.jvm = new LineProcess(this.commands[0]!, SPARE_BYTES);
    if ((await this.jvm.ask([], READY_SECONDS)) === 'ready') return this.pause();
    await this.retire();
    return false;
  }
}
