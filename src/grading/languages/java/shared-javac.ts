import { renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod';
import { distinct } from '../../../core/lists.ts';
import { MachineFault } from '../../programs/machine.ts';
import { LineProcess, type ShellCommand } from '../../programs/process-group.ts';
import { SPARE_BYTES } from '../../programs/program.ts';
import { clear } from '../../programs/scratch.ts';
import { getStem, stripToCode, type SharedBuild, type SharedCompiler, type Source } from '../language.ts';

const PARSE_SECONDS = 120;
/** The longest that one submission may hold up the others. */
const LONGEST_TURN_SECONDS = 10;
/** A javac of its own must first start, and then runs slowly. So the shared one gets far less time. */
const START_SECONDS = 2;
const SHARE_OF_TIME = 0.25;
const MOST_WAITING = 4;
const [COMPILED, REJECTED] = ['0', '1'];
/** A build folder has this name, in the shared javac's own folder, while that compiles it. */
export const LENT_FOLDER = 'build';
/** The folder for the compiled classes, within a build folder. */
export const CLASSES = 'classes';
const STATIC_METHOD = /\bstatic\s[^;{(=]{1,200}?\b(\w+)\s*\(/g;

/** A Java source, with what it declares. */
export interface CompilationUnit extends Source {
  /** The folders that its package stands for: `game/heroes/`. */
  readonly folder: string;
  /** The name that its file must have, without `.java`. */
  readonly name: string;
  /** Its top-level types. */
  readonly types: readonly string[];
  /** As they are written: `java.util.List`, `game.*`. */
  readonly imports: readonly string[];
  /** The classes that Java can start, by their binary names within the package: `Main`, `Game$Start`. */
  readonly mains: readonly string[];
  /** The static methods that take only strings, each after the binary name of its class. */
  readonly methods: readonly (readonly [type: string, method: string])[];
}

const names = z.array(z.string());
/** What Parser.java tells of each source. A broken one has an error of syntax. */
const declarationsSchema = z.object({
  package: z.string(),
  imports: names,
  types: names,
  publicTypes: names,
  mains: names,
  methods: z.array(z.tuple([z.string(), z.string()])),
  isBroken: z.boolean(),
});

function toUnit(source: Source, declared: z.infer<typeof declarationsSchema>): CompilationUnit {
  const { imports, types, publicTypes, mains, isBroken } = declared;
  const stem = getStem(source.path);
  const name = publicTypes.includes(stem) ? stem : (publicTypes[0] ?? stem);
  // A syntax error may hide a main from the parser. The student then needs javac's message, and not "no main".
  const brokenCode = isBroken ? stripToCode(source.text) : '';
  const mayHideMain = mains.length === 0 && /\bmain\s*\(/.test(brokenCode);
  const hiddenMethods = distinct(Array.from(brokenCode.matchAll(STATIC_METHOD), ([, method]) => method!))
    .filter((method) => !declared.methods.some(([, known]) => known === method))
    .map((method) => [name, method] as const);
  const methods = [...declared.methods, ...hiddenMethods];
  const folder = declared.package && `${declared.package.replaceAll('.', '/')}/`;
  return { ...source, folder, name, types, imports, methods, mains: mayHideMain ? [name] : mains };
}

const encode = (text: string): string => Buffer.from(text).toString('base64');

/** Speaks to SharedJavac.java, which takes one request at a time. Its command runs in an empty folder. */
export class SharedJavac implements SharedCompiler<CompilationUnit> {
  private readonly inTurn = pLimit(1);
  private jvm: LineProcess | undefined;

  constructor(private readonly command: ShellCommand) {}

  async parse(sources: readonly Source[]): Promise<CompilationUnit[]> {
    if (sources.length === 0) return [];
    const words = sources.flatMap(({ path, text }) => [basename(path), text]);
    const answer = await this.inTurn(() => this.ask(['parse', ...words], PARSE_SECONDS));
    if (answer === undefined) throw new MachineFault("javac's parser crashed on these sources");
    const declarations = z.array(declarationsSchema).parse(JSON.parse(answer));
    return sources.map((source, at) => toUnit(source, declarations[at]!));
  }

  async build(folder: string, builds: readonly (readonly string[])[], timeout: number): Promise<SharedBuild> {
    const seconds = Math.min(LONGEST_TURN_SECONDS, (timeout - START_SECONDS) * SHARE_OF_TIME);
    // With many jobs, a javac of its own is quicker than a long queue.
    if (seconds <= 0 || this.inTurn.pendingCount > MOST_WAITING) return 'undecided';
    return this.inTurn(async () => {
      // The JVM's sandbox shows it no student's folder but the one that is moved into its own.
      const lent = join(this.command.folder, LENT_FOLDER);
      clear(join(folder, CLASSES));
      renameSync(folder, lent);
      const result = await this.compile(builds, seconds).finally(() => renameSync(lent, folder));
      if (result !== 'built') clear(join(folder, CLASSES));
      return result;
    });
  }

  async close(): Promise<void> {
    const { jvm } = this;
    this.jvm = undefined;
    await jvm?.close();
  }

  private async compile(builds: readonly (readonly string[])[], seconds: number): Promise<SharedBuild> {
    for (const words of builds) {
      const status = await this.ask(['compile', ...words], seconds);
      if (status === COMPILED) return 'built';
      if (status === REJECTED) continue;
      // A javac that has run out of stack or memory may be left in any state.
      await this.close();
      return 'undecided';
    }
    return 'rejected';
  }

  private async ask(words: readonly string[], seconds: number): Promise<string | undefined> {
    this.jvm ??= new LineProcess(this.command, SPARE_BYTES);
    const answer = await this.jvm.ask([words.map(encode).join(' ')], seconds);
    if (answer === undefined) await this.close();
    return answer;
  }
}
