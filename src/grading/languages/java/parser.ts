import { basename } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod';
import { MEBIBYTE } from '../../../core/files.ts';
import { distinct } from '../../../core/lists.ts';
import { MachineFault } from '../../programs/machine.ts';
import { LineProcess, type ShellCommand } from '../../programs/process-group.ts';
import { getStem, stripToCode, type Parser, type Source } from '../language.ts';

const PARSE_SECONDS = 120;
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
  // The error may have hidden a main, and its author needs the compiler's message more than word of a missing main.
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

/** One JVM parses the whole class's sources, since starting one takes far longer than a submission does. */
export class JavaParser implements Parser<CompilationUnit> {
  private readonly inTurn = pLimit(1);
  private jvm: LineProcess | undefined;

  constructor(private readonly command: ShellCommand) {}

  parse(sources: readonly Source[]): Promise<CompilationUnit[]> {
    return this.inTurn(async () => {
      if (sources.length === 0) return [];
      const request = sources.flatMap(({ path, text }) => [basename(path), text].map(encode)).join(' ');
      this.jvm ??= new LineProcess(this.command, MEBIBYTE);
      const answer = await this.jvm.ask([request], PARSE_SECONDS);
      if (answer === undefined) {
        await this.close();
        throw new MachineFault("javac's parser crashed on these sources");
      }
      const declarations = z.array(declarationsSchema).parse(JSON.parse(answer));
      return sources.map((source, at) => toUnit(source, declarations[at]!));
    });
  }

  async close(): Promise<void> {
    const { jvm } = this;
    this.jvm = undefined;
    await jvm?.close();
  }
}
