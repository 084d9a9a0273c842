import * as z from 'zod';
import { ruleValuesSchema } from './fields.ts';
import type { Options } from './game-input.ts';
import type { RuleValues } from './rule-table.ts';

// A finding is a schema because it comes back from disk, in the journal and in shards.
export const findingSchema = z.object({
  /** The kind is `difference` if only a symptom is known, so that the cause may be that of another finding. */
  kind: z.enum(['rule', 'text', 'crash', 'open', 'difference']),
  title: z.string(),
  /** The same words for every student who has this kind of mistake, so that the class page can count them. */
  topic: z.string(),
  /** The rule that the program breaks, where the title does not say it. */
  rule: z.string().optional(),
  /** A small input on which the program was run. A finding drawn from the suite's outputs alone has none. */
  example: z.object({ input: z.string(), expected: z.string(), actual: z.string() }).optional(),
  /** The first wrong line of the example. A missing line has no `actual`, and a line too many has no `expected`. */
  difference: z
    .object({ expected: z.string().optional(), actual: z.string().optional(), note: z.string().optional() })
    .optional(),
  /** The arithmetic behind the right line, or what a program printed as it crashed. */
  details: z.array(z.string()).readonly().optional(),
  /** The flags to put after `sim run <input>` to see how the example should go. */
  view: z.string().optional(),
  /** The failed cases whose output shows the mistake. */
  cases: z.array(z.string()).readonly(),
  /** The change of the rule table under which `sim` makes the same mistake. */
  set: ruleValuesSchema.optional(),
  /** What the evidence does not settle, as a sentence. */
  doubt: z.string().optional(),
  /**
   * Present on the findings that together explain some failed cases in full: with all of these mistakes, `sim` prints
   * exactly what the program did on `cases`. `sentence` is this finding's part of that explanation.
   */
  reproduces: z.object({ cases: z.array(z.string()).readonly(), sentence: z.string() }).optional(),
});

/** One mistake of a program. It is the only result of diagnosis, whatever the evidence was. */
export type Finding = z.infer<typeof findingSchema>;

export type FindingWithExample = Finding & { readonly example: NonNullable<Finding['example']> };

/** A program's output for one input, or else the verdict on a run that left none. */
export type ProgramReply =
  { readonly output: string } | { readonly fault: string; readonly reason: string; readonly log: string };

/** Work that needs a program to be run. It yields each input, and its caller runs the program and passes the reply in. */
export type Interaction<Result> = Generator<string, Result, ProgramReply>;

/** How the course compares outputs. */
export interface OutputComparison {
  /** True if spaces and line ends count. */
  readonly isExact: boolean;
  /** Gives the same text for two outputs exactly if they count as the same. */
  normalise(output: string): string;
}

export interface SuiteScript<Script = unknown> {
  readonly name: string;
  readonly script: Script;
  /** True if the case's expected file is not what `sim` prints under the course's rules. */
  readonly isForeign: boolean;
}

/** What a diagnoser is told once, for a whole class. */
export interface DiagnoserSetup<Script = unknown> {
  /** The course's changes to the default rules. */
  readonly changes: RuleValues;
  readonly options: Options;
  readonly cases: readonly SuiteScript<Script>[];
  readonly comparison: OutputComparison;
}

export interface FailedCase {
  readonly name: string;
  readonly verdict: string;
  /** Undefined unless the verdict is `wrong`. */
  readonly output: string | undefined;
}

/** How one submission did on the suite. */
export interface SuiteOutcome {
  readonly passed: readonly string[];
  readonly failed: readonly FailedCase[];
  /** False if the diagnoser must do without running the program, as with recorded outputs. */
  readonly canRun: boolean;
}

export interface ProbeReport {
  readonly findings: readonly FindingWithExample[];
  /** False if the program gave no usable output at all. The first finding then says how it failed. */
  readonly canPlay: boolean;
  /** True only if the program played every probe, and got every one right. */
  readonly isRight: boolean;
  /** Sentences on what was tried, and on what that cannot show. */
  readonly summary: readonly string[];
}

/** An assignment's own way to find mistakes. It does no I/O. */
export interface Diagnoser {
  /** Finds the mistakes behind a submission's failed cases. Findings with an example come first. */
  explain(outcome: SuiteOutcome): Interaction<Finding[]>;
  /** Finds the mistakes of a program that has been given no suite. */
  probe(): Interaction<ProbeReport>;
}
