import { given } from '../core/lists.ts';
import { fillDefaults, PATH, pickValues, type OptionTable } from '../core/options.ts';
import { DEFAULT_GAME } from '../games/registry.ts';
import { Problem } from '../grading/cases/problem.ts';
import { defineCommand } from './command.ts';
import { formatRuleFlags, listInlineSettings, readSettings, RULE_OPTIONS } from './rule-options.ts';
import { INPUT_OPTIONS, PROGRAM_OPTIONS, STAGE_OPTION } from './shared-options.ts';

const DIAGNOSE_OPTIONS = {
  ...PROGRAM_OPTIONS,
  out: { type: PATH, help: 'The folder for the tiny inputs', default: 'findings' },
  ...INPUT_OPTIONS,
  stage: { ...STAGE_OPTION, help: 'The stage of the program, 1 or 2 (default: 2)' },
  ...RULE_OPTIONS,
} as const satisfies OptionTable;

export const diagnoseCommand = defineCommand({
  name: 'diagnose',
  summary: "Find a League program's mistakes, each with a tiny input that shows it",
  options: DIAGNOSE_OPTIONS,
  examples: {
    'Probe a program that is built in this folder': "sim diagnose --run 'java main.Main {input} {output}'",
  },
  async run(options, terminal) {
    const { diagnoseProgram, formatResults, saveExamples } = await import('../grading/diagnosis/diagnose.ts');
    const { run, out, timeout, compare, rules } = fillDefaults(DIAGNOSE_OPTIONS, options);
    const problem = new Problem(DEFAULT_GAME, readSettings(options));
    const program = { command: run, folder: process.cwd(), timeout };
    const results = await diagnoseProgram(problem, program, pickValues(INPUT_OPTIONS, options), compare);
    await saveExamples({ folder: out, inputs: given(rules), onWarning: terminal.warn }, results);
    terminal.print(formatResults(results, out, formatRuleFlags(rules, listInlineSettings(options))));
    if (results.findings.length > 0) terminal.fail();
  },
});
