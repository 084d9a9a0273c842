import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import type { Finding } from '../../core/diagnosis.ts';
import { onceEach, type Warn } from '../../core/input-error.ts';
import { given, groupBy, sumBy } from '../../core/lists.ts';
import { Budget } from '../../core/shrinker.ts';
import { toPlainUtf8 } from '../../core/text-file.ts';
import { listFirst } from '../../core/wording.ts';
import type { Mark } from '../gradebook/gradebook.ts';
import type { Built } from '../marking/build.ts';
import { Scratch, withScratch } from '../programs/scratch.ts';
import type { Case } from '../suite/cases.ts';
import { toValidator } from '../suite/checker.ts';
import { findThrown } from '../suite/symptoms.ts';
import { Cutter } from './cutter.ts';
import { openReference, type ReferenceProgram, type ReferenceContext } from './references.ts';
import { requireValid, Trials, type Example, type Judges } from './trials.ts';

const MOST_EXAMPLES = 10;
const MOST_RUNS = { example: 400, submission: 1500 };
/** In characters. A larger example helps nobody, and would be copied into every report. */
const LARGEST_EXAMPLE = 200_000;
const MOST_LOG_LINES = 12;

/** A failed case whose content students may see. */
interface VisibleFailure {
  readonly one: Case;
  readonly text: string;
  readonly mark: Mark;
}

/** Undefined for an input that is no one text, such as a folder of parts. */
function readInputText({ input: { path, files } }: Case): string | undefined {
  const content = files.get(path);
  return content !== undefined && isUtf8(Buffer.from(content)) ? content.toString() : undefined;
}

/** The lines around the exception, whose trace comes after it in Java and before it in Python. */
function abridge(log = ''): string[] {
  const lines = log.split('\n').filter((line) => line.trim() !== '');
  const thrown = lines.findLastIndex((line) => findThrown(line) !== undefined);
  const end = thrown === -1 ? lines.length : Math.max(thrown + MOST_LOG_LINES / 2, MOST_LOG_LINES);
  return lines.slice(0, end).slice(-MOST_LOG_LINES);
}

type ShownExample = Pick<Example, 'input' | 'expected' | 'actual' | 'mark'>;

function toFinding(
  { one, text, mark: { symptom } }: VisibleFailure,
  { input, expected, actual, mark }: ShownExample,
  group: readonly VisibleFailure[],
): Finding {
  const sides = mark.mismatch ?? mark.element;
  // Two single lines show a difference at a glance, with no sentence on where it is.
  const isPlain = sides && !given(sides.expected, sides.actual).some((side) => side.includes('\n'));
  const sideFiles = [...one.input.files.keys()].filter((path) => path !== one.input.path);
  return {
    kind: 'difference',
    title: symptom!,
    topic: symptom!,
    example: { input, expected, actual },
    difference: sides && { expected: sides.expected, actual: sides.actual },
    details: given(
      mark.reason === symptom || isPlain ? undefined : mark.reason,
      ...(mark.verdict === 'crashed' ? abridge(mark.log) : []),
      input === text
        ? `The input is that of ${one.name}, as it is.`
        : `The input is cut down from that of ${one.name}.`,
      sideFiles.length > 0 ? `Like that case, it needs ${listFirst(sideFiles)}.` : undefined,
    ),
    cases: group.map((failed) => failed.one.name),
  };
}

/** Gives each group of a submission's similar failures an example, which the references help to make small. */
export class Examples {
  private readonly cutter: Cutter;
  private readonly warn: Warn;

  private constructor(
    private readonly cases: readonly Case[],
    readonly references: readonly ReferenceProgram[],
    private readonly judges: Judges,
    private readonly scratch: Scratch,
    onWarning?: Warn,
  ) {
    const inputs = cases.flatMap((one) => given(one.isHidden ? undefined : readInputText(one)));
    this.cutter = new Cutter(inputs, judges.validator !== undefined);
    this.warn = onceEach(onWarning);
    if (inputs.length > 0 && !inputs.some((text) => this.cutter.open(text)) && !judges.validator)
      this.warn(
        'no input has a safe cut, so the examples are whole cases; text is cut only with --validator',
      );
  }

  /** Undefined if no examples are wanted. It refuses a reference or a validator that fails any case. */
  static async start(context: ReferenceContext, onWarning?: Warn): Promise<Examples | undefined> {
    const { course, cases, patterns } = context;
    if (course.reference.length === 0 || !course.diagnose) return undefined;
    const validator = toValidator(course);
    for (const { input, source } of cases) await requireValid(validator, input, source.path);
    const scratch = new Scratch();
    try {
      const references: ReferenceProgram[] = [];
      for (const [at, path] of course.reference.entries())
        references.push(await openReference(path, join(scratch.folder, String(at)), context));
      return new Examples(cases, references, { judging: course, patterns, validator }, scratch, onWarning);
    } catch (error) {
      scratch.close();
      throw error;
    }
  }

  /**
   * The findings for the failures that no finding in `known` was seen in, or undefined if the search broke down. It
   * never throws, and never changes a verdict.
   */
  async find(
    built: Built,
    marks: readonly Mark[],
    known: readonly Finding[],
  ): Promise<Finding[] | undefined> {
    const told = new Set(known.flatMap(({ cases }) => cases));
    const failed = this.cases.flatMap((one, at) => {
      const mark = marks[at]!;
      const text =
        mark.symptom === undefined || one.isHidden || told.has(one.name) ? undefined : readInputText(one);
      return text === undefined ? [] : [{ one, text, mark }];
    });
    const groups = [...groupBy(failed, ({ mark }) => mark.symptom).values()].sort(
      (a, b) => b.length - a.length,
    );
    if (groups.length === 0) return [];
    try {
      return await this.withReferences((references) =>
        this.illustrate(groups.slice(0, MOST_EXAMPLES), built, references),
      );
    } catch (error) {
      this.warn(
        `shrinking a failed case failed, which changes no score, and the next run tries it again: ${(error as Error).message}`,
      );
      return undefined;
    }
  }

  close(): void {
    this.scratch.close();
  }

  /** Each submission gets copies of its own, so that nothing that they keep or suffer reaches another's examples. */
  private withReferences<Result>(use: (copies: readonly Built[]) => Promise<Result>): Promise<Result> {
    return withScratch(async (scratch) => {
      const copies: Built[] = [];
      try {
        for (const [at, { built }] of this.references.entries())
          copies.push(await built.copyTo(join(scratch, String(at))));
        return await use(copies);
      } finally {
        await Promise.all(copies.map((copy) => copy.close()));
      }
    });
  }

  private async illustrate(
    groups: readonly VisibleFailure[][],
    built: Built,
    references: readonly Built[],
  ): Promise<Finding[]> {
    const findings: Finding[] = [];
    const budgets: Budget[] = [];
    for (const [at, group] of groups.entries()) {
      const share = (MOST_RUNS.submission - sumBy(budgets, ({ runs }) => runs)) / (groups.length - at);
      budgets.push(new Budget(Math.min(MOST_RUNS.example, share)));
      const smallest = group.reduce((best, next) => (next.text.length < best.text.length ? next : best));
      const shown = await this.makeExample(smallest, built, references, budgets[at]!);
      if (shown && shown.input.length + shown.expected.length + shown.actual.length <= LARGEST_EXAMPLE)
        findings.push(toFinding(smallest, shown, group));
    }
    return findings;
  }

  /** Undefined if the program does not fail the case again as it did. */
  private async makeExample(
    { one, text, mark }: VisibleFailure,
    built: Built,
    references: readonly Built[],
    budget: Budget,
  ): Promise<ShownExample | undefined> {
    // Which cuts of a slow case still take too long would depend on the machine.
    if (mark.verdict === 'timeout')
      return { input: text, expected: toPlainUtf8(one.expected).toString(), actual: '', mark };
    const trials = new Trials(one, { failing: built, references }, this.judges, budget);
    const cuttable = this.cutter.open(text);
    const first = cuttable && (await trials.tryWhole(cuttable.script, text, 'runProbe'));
    const shrunk = first?.mark.symptom === mark.symptom ? await trials.shrink(first!, cuttable!) : undefined;
    if (shrunk?.smaller) return shrunk.smaller;
    const whole = await trials.tryWhole(undefined, text, 'run');
    return whole?.mark.symptom === mark.symptom ? whole : undefined;
  }
}
