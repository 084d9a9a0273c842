import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onPath } from '../../core/files.ts';
import { InputError } from '../../core/input-error.ts';
import { given } from '../../core/lists.ts';
import { printable } from '../../reports/printable.ts';
import { listJudges, listSheets, type PartialCourse } from '../course/course.ts';
import { DEFAULT_BUILD_TIMEOUT } from '../course/limits.ts';
import type { Language, Recipe, SharedBuild, SharedCompiler, Source } from '../languages/language.ts';
import { LANGUAGES } from '../languages/languages.ts';
import { MachineFault, notInstalled } from '../programs/machine.ts';
import type { Conditions } from '../programs/process-group.ts';
import { runStep } from '../programs/program.ts';
import { findSandboxFault, Sandbox, type Access } from '../programs/sandbox.ts';
import { Scratch, statsAt } from '../programs/scratch.ts';
import { findNamedPaths, findRequiredTool, findTool } from '../programs/shell.ts';
import type { Case } from '../suite/cases.ts';

/** The environment that makes a program behave the same for every teacher. */
const NEUTRAL = {
  LC_ALL: 'C.UTF-8',
  LANGUAGE: undefined,
  TZ: 'UTC',
  CLASSPATH: undefined,
  JAVA_TOOL_OPTIONS: undefined,
  JDK_JAVA_OPTIONS: undefined,
  _JAVA_OPTIONS: undefined,
  NODE_OPTIONS: undefined,
};

/** In MiB: what Java or Node needs beside its heap, for code, stacks and the collector's tables. */
const estimateRuntimeMemory = (heap: number): number => 192 + Math.ceil(heap / 8);

/** The teacher's part of the command for a case. Under `--language`, that is only the program's arguments. */
const toRunCommand = ({ run, args = '' }: PartialCourse): string => run ?? `./program ${args}`;

/** The teacher's commands that build, run and check a submission. */
export const listCommands = (course: PartialCourse): string[] => [
  ...given(course.build, toRunCommand(course)),
  ...course.checks.map(({ command }) => command),
];

/** What no program may see, whatever a command names. */
export const listSecrets = (course: PartialCourse): string[] => [
  ...given(course.inputs, course.expected, course.out, course.class),
  ...(course.submissions ?? []),
  ...course.reference,
  ...listSheets(course),
];

/** Refuses a course whose tools this machine lacks, as far as that shows without running them. */
function requireCourseTools(course: PartialCourse): void {
  const tools = [
    ...(course.language ? LANGUAGES[course.language].tools : []),
    ...[...listCommands(course), ...listJudges(course).map(({ command }) => command)].flatMap((command) =>
      given(findRequiredTool(command)),
    ),
  ];
  const missing = tools.find((tool) => findTool(tool) === undefined);
  if (missing !== undefined) throw new InputError(notInstalled(missing));
}

/** Each command sees only what it needs, so that a program can read neither a check's files nor the checker's. */
interface Sandboxes {
  readonly build: Sandbox;
  readonly run: Sandbox;
  readonly checks: ReadonlyMap<string, Sandbox>;
}

function makeSandboxes(course: PartialCourse, cases: readonly Case[]): Sandboxes {
  const fault = findSandboxFault();
  if (fault !== undefined) throw new InputError(fault);
  const { build = '' } = course;
  const run = toRunCommand(course);
  const checks = course.checks.map(({ command }) => command);
  // A suite may be links to files that lie elsewhere.
  const secrets = [
    ...listSecrets(course),
    ...cases.flatMap(({ source, expectedPath }) => [source.path, expectedPath]),
  ];
  const needed = [build, run].flatMap((command) => findNamedPaths(command));
  const judges = [
    ...listJudges(course).flatMap(({ command, folder }) => findNamedPaths(command, folder)),
    ...checks.flatMap((command) => findNamedPaths(command)),
  ].filter((path) => statsAt(path)?.isFile() && !needed.includes(path) && !findTool(path));
  const forProgram = (command: string): Sandbox =>
    new Sandbox({ command, related: [build, run], secrets: [...secrets, ...judges] });
  return {
    build: forProgram(build),
    run: forProgram(run),
    checks: new Map(
      checks.map((command) => [command, new Sandbox({ command, related: [build, run], secrets })]),
    ),
  };
}

/** The machine's tools, tried out once, and the sandboxes and limits that they run under. */
export class Toolchain {
  private scratch: Scratch | undefined;
  private compilerScratch: Scratch | undefined;
  private compiler: SharedCompiler | undefined;

  private constructor(
    private readonly course: PartialCourse,
    private readonly sandboxes: Sandboxes | undefined,
  ) {}

  /** Refuses what would fail every submission alike, such as a missing compiler or a sandbox that cannot start. */
  static async start(course: PartialCourse, cases: readonly Case[]): Promise<Toolchain> {
    requireCourseTools(course);
    const toolchain = new Toolchain(course, course.sandbox ? makeSandboxes(course, cases) : undefined);
    try {
      if (course.language) {
        const language = LANGUAGES[course.language];
        await toolchain.prove(`--language ${course.language}`, language.setup);
        const { folder } = (toolchain.compilerScratch = new Scratch());
        toolchain.compiler = language.startCompiler?.(toolchain.folder, {
          folder,
          conditions: toolchain.forBuild(folder),
        });
      }
      return toolchain;
    } catch (error) {
      await toolchain.close();
      throw error;
    }
  }

  /** Where the language's setup ran. */
  get folder(): string {
    return this.scratch?.folder ?? '';
  }

  /** The sources as the course's language reads them. */
  async parse(sources: Source[]): Promise<Source[]> {
    return this.compiler ? this.compiler.parse(sources) : sources;
  }

  /** Builds a recipe in its build folder with the compiler that the class shares, if the recipe allows that. */
  async buildShared(folder: string, { sharedBuilds }: Recipe): Promise<SharedBuild> {
    return sharedBuilds ? this.compiler!.build(folder, sharedBuilds, this.course.buildTimeout) : 'undecided';
  }

  /** For a build, which may write to `scratch`. */
  forBuild(scratch: string): Conditions {
    return this.conditions(this.sandboxes?.build, scratch);
  }

  forCheck(command: string, scratch: string): Conditions {
    return this.conditions(this.sandboxes?.checks.get(command), scratch);
  }

  /** A run is also held to `--memory`. Java and Node size their heaps by the machine unless they are told. */
  forRun(scratch: string, hasRuntime: boolean, access?: Access): Conditions {
    const { memory } = this.course;
    const conditions = this.conditions(this.sandboxes?.run, scratch, access);
    const { environment = {} } = conditions;
    if (memory === undefined) return conditions;
    const heaps = {
      // With fewer processors, Java starts fewer threads, each of which takes memory.
      JAVA_TOOL_OPTIONS: given(
        environment.JAVA_TOOL_OPTIONS,
        `-Xmx${memory}m -XX:ActiveProcessorCount=2`,
      ).join(' '),
      NODE_OPTIONS: given(environment.NODE_OPTIONS, `--max-old-space-size=${memory}`).join(' '),
    };
    return {
      ...conditions,
      environment: { ...environment, ...heaps },
      memory: memory + (hasRuntime ? estimateRuntimeMemory(memory) : 0),
    };
  }

  async close(): Promise<void> {
    await this.compiler?.close();
    this.compilerScratch?.close();
    this.scratch?.close();
  }

  private conditions(sandbox: Sandbox | undefined, scratch: string, access?: Access): Conditions {
    const { environment = process.env, ...rest } =
      sandbox?.conditions(scratch, this.scratch?.folder, access) ?? {};
    return { ...rest, environment: { ...environment, ...(this.course.language && NEUTRAL) } };
  }

  private async prove(option: string, { command, files = {} }: Language['setup']): Promise<void> {
    const refusal = (cause: string): InputError =>
      new InputError(`${option} does not work on this machine: ${printable(cause).trim()}`);
    const folder = onPath('write', tmpdir(), () => {
      const { folder } = (this.scratch ??= new Scratch());
      for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
      return folder;
    });
    const step = { command, folder, conditions: this.forBuild(folder) };
    const { ending, description, log } = await runStep(step, folder, DEFAULT_BUILD_TIMEOUT).catch(
      (error: unknown) => {
        throw error instanceof MachineFault ? refusal(error.message) : error;
      },
    );
    if (ending !== 0) throw refusal(`a trial ${description}\n${log}`);
  }
}
