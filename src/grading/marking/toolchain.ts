import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onPath } from '../../core/files.ts';
import { InputError } from '../../core/input-error.ts';
import { given } from '../../core/lists.ts';
import { printable } from '../../reports/printable.ts';
import { sheetsOf, type Course } from '../course/course.ts';
import { DEFAULT_BUILD_TIMEOUT } from '../course/limits.ts';
import type { Language } from '../languages/language.ts';
import { LANGUAGES } from '../languages/languages.ts';
import { MachineFault, notInstalled } from '../programs/machine.ts';
import type { Conditions } from '../programs/process-group.ts';
import { Sandbox } from '../programs/sandbox.ts';
import { Scratch } from '../programs/scratch.ts';
import { runStep } from '../programs/step.ts';
import { findTool, firstToolOf } from '../programs/tools.ts';
import type { Case } from '../suite/cases.ts';

/** So that a program does the same for every teacher. */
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
const runtimeMemory = (heap: number): number => 192 + Math.ceil(heap / 8);

const commandsOf = ({ build, run, checks }: Course): string[] => [
  ...given(build, run),
  ...checks.map(({ command }) => command),
];

/** Refuses a course whose tools this machine lacks, as far as that shows without running them. */
export function requireToolsOf(course: Course): void {
  const tools = [
    ...(course.language ? LANGUAGES[course.language].tools : []),
    ...given(...commandsOf(course), course.checker).flatMap((command) => given(firstToolOf(command))),
  ];
  const missing = tools.find((tool) => findTool(tool) === undefined);
  if (missing !== undefined) throw new InputError(notInstalled(missing));
  if (course.sandbox && findTool('bwrap') === undefined)
    throw new InputError(`--sandbox needs bubblewrap, on Linux: ${notInstalled('bwrap')}`);
}

function sandboxFor(course: Course, cases: readonly Case[]): Sandbox {
  const { inputs, expected, out, submissions = [] } = course;
  return new Sandbox(findTool('bwrap')!, commandsOf(course), [
    ...[inputs, expected, out, ...submissions, ...given(course.class), ...sheetsOf(course)],
    // A suite may be links to files that lie elsewhere.
    ...cases.flatMap(({ source, expectedPath }) => [source.path, expectedPath]),
  ]);
}

/** The machine's tools, proven to work, and the conditions that they run under. */
export class Toolchain {
  private scratch: Scratch | undefined;

  private constructor(
    private readonly course: Course,
    private readonly sandbox: Sandbox | undefined,
  ) {}

  static async start(course: Course, cases: readonly Case[]): Promise<Toolchain> {
    requireToolsOf(course);
    const toolchain = new Toolchain(course, course.sandbox ? sandboxFor(course, cases) : undefined);
    try {
      if (course.sandbox) await toolchain.prove('--sandbox', { command: 'true' });
      if (course.language)
        await toolchain.prove(`--language ${course.language}`, LANGUAGES[course.language].setup);
      return toolchain;
    } catch (error) {
      toolchain.close();
      throw error;
    }
  }

  /** Where the language's setup ran. */
  get folder(): string {
    return this.scratch?.folder ?? '';
  }

  /** For a command that may write to `scratch`. */
  conditions(scratch: string): Conditions {
    return {
      wrapper: this.sandbox?.wrapper(scratch, this.scratch?.folder),
      environment: { ...(this.sandbox?.environment ?? process.env), ...(this.course.language && NEUTRAL) },
    };
  }

  /** The same within `--memory`. Java and Node size their heaps by the machine unless they are told. */
  limited(scratch: string, hasRuntime: boolean): Conditions {
    const { memory } = this.course;
    const { wrapper, environment = {} } = this.conditions(scratch);
    if (memory === undefined) return { wrapper, environment };
    const heaps = {
      // With fewer processors, Java starts fewer threads, each of which takes memory.
      JAVA_TOOL_OPTIONS: given(
        environment.JAVA_TOOL_OPTIONS,
        `-Xmx${memory}m -XX:ActiveProcessorCount=2`,
      ).join(' '),
      NODE_OPTIONS: given(environment.NODE_OPTIONS, `--max-old-space-size=${memory}`).join(' '),
    };
    return {
      wrapper,
      environment: { ...environment, ...heaps },
      memory: memory + (hasRuntime ? runtimeMemory(memory) : 0),
    };
  }

  close(): void {
    this.scratch?.close();
  }

  private async prove(option: string, { command, files = {} }: Language['setup']): Promise<void> {
    const refusal = (cause: string): InputError =>
      new InputError(`${option} does not work on this machine: ${printable(cause).trim()}`);
    const folder = onPath('write', tmpdir(), () => {
      const { folder } = (this.scratch ??= new Scratch());
      for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
      return folder;
    });
    const step = { command, folder, conditions: this.conditions(folder) };
    const { ending, description, log } = await runStep(step, folder, DEFAULT_BUILD_TIMEOUT).catch(
      (error: unknown) => {
        throw error instanceof MachineFault ? refusal(error.message) : error;
      },
    );
    if (ending !== 0) throw refusal(`a trial ${description}\n${log}`);
  }
}
