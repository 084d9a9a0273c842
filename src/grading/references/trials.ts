import { signFault } from '../../core/fault-signature.ts';
import { InputError, unlessRefused } from '../../core/input-error.ts';
import { given } from '../../core/lists.ts';
import type { Budget } from '../../core/shrinker.ts';
import { toPlainUtf8 } from '../../core/text-file.ts';
import { shrinkFailure, type Failure } from '../cases/shrink.ts';
import type { OwnProgram } from '../marking/own-program.ts';
import { MachineFault } from '../programs/machine.ts';
import type { ProgramInput, Run } from '../programs/program.ts';
import { runValidator, type Checker, type Judged } from '../suite/checker.ts';
import { findJsonDifference } from '../suite/json-difference.ts';
import { formatInline, isObject, readJson } from '../suite/json.ts';
import { judge, type Judging } from '../suite/judge.ts';
import { describeFields } from '../suite/shape.ts';
import { maskNumbers, type OutputPatterns } from '../suite/symptoms.ts';
import type { Cuttable } from './cuttable.ts';

/** A cut can make a program loop for ever, and each such run takes the whole time limit. */
const RUNS_PER_TIMEOUT = 150;
/** A validator is a process of its own, and so takes far longer than a rule to refuse a cut. */
const CUTS_PER_VALIDATION = 10;
/** Checking the rules takes time in proportion to the input, so a cut of a large one counts several times. */
const CHARACTERS_PER_CUT = 32_000;

/** A program that fails, and the right programs that it is held against. */
export interface Programs {
  readonly failing: OwnProgram;
  readonly references: readonly OwnProgram[];
}

/** `run` gives a program a process of its own, and `runProbe` may use a warm one. */
type Way = keyof OwnProgram;

/** What decides whether an input is valid, and an output right. */
export interface Judges {
  readonly judging: Judging;
  readonly patterns: OutputPatterns;
  readonly validator: Checker | undefined;
}

export interface Example extends Failure {
  readonly expected: string;
  readonly actual: string;
  /** The right value and the wrong one, where the outputs first differ. Undefined if the program left no output. */
  readonly values: string | undefined;
}

/** A validator that refuses one of the teacher's own inputs would refuse its cuts too. */
export async function requireValid(
  validator: Checker | undefined,
  input: ProgramInput,
  file: string,
): Promise<void> {
  if (!validator) return;
  const objection = await runValidator(validator, input).catch((error: unknown) => {
    throw error instanceof MachineFault ? new InputError(error.message, { file }) : error;
  });
  if (objection !== undefined)
    throw new InputError(`--validator refuses this input${objection && `:\n${objection}`}`, { file });
}

/** A string such as `"Not enough money."`, which tells one rule of an assignment from another. */
const isMessage = (value: unknown): value is string => typeof value === 'string' && /[.!?]$/.test(value);

function describeForm(value: unknown): string[] {
  const messages = (isObject(value) ? Object.values(value) : [value]).filter(isMessage).map(maskNumbers);
  return isObject(value) ? [describeFields(value), ...messages] : messages;
}

/**
 * A JSON difference is signed with all that tells which path a program took to it: the kinds of the elements around it,
 * and their fields and messages. On another path, a student's program may have a mistake that no case shows.
 */
function signJsonDifference(
  right: Buffer,
  output: Buffer,
  { judging, patterns }: Judges,
): { signs: string[]; values: unknown[] } {
  const [expected, actual] = [right, output].map((bytes) => readJson('', bytes));
  const { levels } = findJsonDifference(expected, actual, patterns.shape, judging.tolerance);
  const named = levels.filter(({ kind }) => kind);
  const last = levels.at(-1)!;
  const forms = given(named[0], last).flatMap((level) =>
    [level.expected, level.actual].flatMap(describeForm),
  );
  return { signs: [...named.map(({ kind }) => kind!), ...forms], values: given(last.expected, last.actual) };
}

/** A checker that breaks on a cut input shows only that the teacher had no such input in mind. */
const unlessCheckerFails = <Result>(judged: Promise<Result>): Promise<Result | undefined> =>
  judged.catch((error: unknown) => {
    if (error instanceof MachineFault) return undefined;
    throw error;
  });

/** Runs a program and the references on one case, and on smaller forms of its input. */
export class Trials {
  constructor(
    private readonly one: Judged,
    private readonly programs: Programs,
    private readonly judges: Judges,
    private readonly budget: Budget,
  ) {}

  /** How the program fails on the case as it is, or undefined if it passes. */
  async tryWhole(script: unknown, text: string, way: Way): Promise<Example | undefined> {
    this.budget.runs++;
    return this.examine(await this.programs.failing[way](this.one.input), this.one, script, text);
  }

  /** `smaller` is undefined if no cut was kept, or if the last does not hold in processes of their own. */
  async shrink(
    first: Example,
    cuttable: Cuttable,
    onSmaller?: (script: unknown) => void,
  ): Promise<{ smaller: Example | undefined; isFinished: boolean }> {
    const print = (script: unknown): string => cuttable.print(script);
    const retry = async (cut: unknown, last: Example): Promise<Example | undefined> => {
      this.budget.cuts += Math.floor(last.input.length / CHARACTERS_PER_CUT);
      for (const script of cuttable.repair(cut)) {
        const text = print(script);
        if (!(await this.isValid(text))) continue;
        this.budget.runs++;
        const example = await this.tryInput(script, text, last, 'runProbe');
        return cuttable.mustKeepValues(script) && example?.values !== last.values ? undefined : example;
      }
      return undefined;
    };
    const { smallest, isFinished } = await shrinkFailure(
      first,
      { cuts: cuttable.cuts, print, retry, onSmaller },
      this.budget,
    );
    const smaller =
      smallest === first ? undefined : await this.tryInput(smallest.script, smallest.input, smallest, 'run');
    return { smaller, isFinished };
  }

  /** The first reference's output, if every reference has one that passes for it. */
  async askReferences(input: ProgramInput, way: Way): Promise<Buffer | undefined> {
    const { judging, patterns } = this.judges;
    let expected: Buffer | undefined;
    for (const reference of this.programs.references) {
      const run = await this.run(reference, input, way);
      if ('fault' in run) return undefined;
      expected ??= run.output;
      if (judging.compare === 'json' && unlessRefused(() => readJson('', run.output)) === undefined)
        return undefined;
      const mark = await unlessCheckerFails(judge(run, { ...this.one, input, expected }, judging, patterns));
      if (mark?.verdict !== 'passed') return undefined;
    }
    return expected;
  }

  /** How the program fails on another input, if the references agree on it and the failure is like the last. */
  private async tryInput(
    script: unknown,
    text: string,
    last: Example,
    way: Way,
  ): Promise<Example | undefined> {
    const input = this.withText(text);
    const run = await this.run(this.programs.failing, input, way);
    // Where this run alone shows another failure, the references are spared.
    if ('fault' in run ? signFault(run, input.path) !== last.signature : last.values === undefined)
      return undefined;
    const expected = await this.askReferences(input, way);
    if (!expected) return undefined;
    const example = await unlessCheckerFails(
      this.examine(run, { ...this.one, input, expected }, script, text),
    );
    return example?.signature === last.signature ? example : undefined;
  }

  /** The input keeps its name and its side files. */
  private withText(text: string): ProgramInput {
    const { input } = this.one;
    return { ...input, files: new Map([...input.files, [input.path, text]]) };
  }

  private async run(program: OwnProgram, input: ProgramInput, way: Way): Promise<Run> {
    const run = await program[way](input);
    if ('fault' in run && run.fault === 'timeout') this.budget.forfeit(RUNS_PER_TIMEOUT);
    return run;
  }

  private async isValid(text: string): Promise<boolean> {
    const { validator } = this.judges;
    if (!validator) return true;
    this.budget.cuts += CUTS_PER_VALIDATION;
    return (await runValidator(validator, this.withText(text))) === undefined;
  }

  private async examine(run: Run, one: Judged, script: unknown, input: string): Promise<Example | undefined> {
    const { judging, patterns } = this.judges;
    const mark = await judge(run, one, judging, patterns);
    if (mark.verdict === 'passed') return undefined;
    const known = { script, input, mark, expected: toPlainUtf8(one.expected).toString() };
    if ('fault' in run)
      return { ...known, actual: '', values: undefined, signature: signFault(run, one.input.path) };

    const { signs, values } = mark.element
      ? signJsonDifference(one.expected, run.output, this.judges)
      : { signs: [], values: given(mark.mismatch?.expected, mark.mismatch?.actual) };
    const signature = [mark.symptom, ...signs].join('\n');
    return { ...known, actual: run.output.toString(), values: formatInline(values), signature };
  }
}
