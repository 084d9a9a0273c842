import type { Options } from '../core/game-input.ts';
import { InputError, unlessRefused } from '../core/input-error.ts';
import { given } from '../core/lists.ts';
import { fillDefaults, findGivenFlag, PATH, pickValues, type OptionTable } from '../core/options.ts';
import { DEFAULT_GAME } from '../games/registry.ts';
import { Problem } from '../grading/cases/problem.ts';
import { findInputs, readInput } from '../grading/suite/inputs.ts';
import { defineCommand } from './command.ts';
import { OWN_PROGRAM_OPTIONS, readOwnCourse, reportingMachineFaults } from './own-program.ts';
import { formatRuleFlags, mergeRuleChanges, readRuleChanges, RULE_OPTIONS } from './rule-options.ts';
import { COMPARE_OPTION, INPUT_OPTIONS, STAGE_OPTION } from './shared-options.ts';

const DIAGNOSE_OPTIONS = {
  ...OWN_PROGRAM_OPTIONS,
  compare: COMPARE_OPTION,
  out: { type: PATH, help: 'The folder for the tiny inputs', default: 'findings' },
  ...INPUT_OPTIONS,
  stage: {
    ...STAGE_OPTION,
    help: "The stage of the program, 1 or 2 (default: that of the course file's inputs, or 2)",
  },
  ...RULE_OPTIONS,
} as const satisfies OptionTable;

/** What kind of input a course's suite has, if the suite is at hand. */
function inferOptions(problem: Problem, inputs: string | undefined): Options | undefined {
  if (inputs === undefined) return undefined;
  return unlessRefused(() => {
    const scripts = findInputs(inputs, problem.game.parts).map((input) => problem.read(readInput(input)));
    return problem.assignment.inferOptions(scripts);
  });
}

export const diagnoseCommand = defineCommand({
  name: 'diagnose',
  summary: "Find a League program's mistakes, each with a tiny input that shows it",
  options: DIAGNOSE_OPTIONS,
  examples: {
    'Build and probe the program in this folder': 'sim diagnose --language java',
    'Probe a program that is built in this folder': "sim diagnose --run 'java main.Main {input} {output}'",
  },
  run: reportingMachineFaults(async (options, terminal) => {
    const { diagnoseProgram, formatResults, saveExamples } = await import('../grading/diagnosis/diagnose.ts');
    const { withOwnProgram } = await import('../grading/marking/own-program.ts');
    const { out } = fillDefaults(DIAGNOSE_OPTIONS, options);
    const { course, file } = readOwnCourse(options);
    if (course.compare === 'json' || (course.checker ?? course.tolerance) !== undefined)
      throw new InputError('judges outputs in a way that League has no probes for; use sim check', {
        file: options.course!,
      });
    const changes = mergeRuleChanges(options, file);
    const problem = new Problem(DEFAULT_GAME, readRuleChanges(changes));
    const flags = pickValues(INPUT_OPTIONS, options);
    const kind = findGivenFlag(INPUT_OPTIONS, options)
      ? flags
      : (inferOptions(problem, course.inputs) ?? flags);
    const results = await withOwnProgram({ course, cases: [], onWarning: terminal.warn }, ({ runProbe }) =>
      diagnoseProgram(problem, runProbe, kind, course.compare),
    );
    await saveExamples(
      { folder: out, inputs: given(changes.ruleFile, options.course), onWarning: terminal.warn },
      results,
    );
    terminal.print(formatResults(results, out, formatRuleFlags(changes)));
    if (!results.isRight) terminal.fail();
  }),
});
