import type { Argv } from 'yargs';
import { given } from '../../core/lists.ts';
import { DEFAULT_GAME } from '../../games/registry.ts';
import { Problem } from '../../grading/cases/problem.ts';
import { DEFAULT_TIMEOUT, SECONDS } from '../../grading/course/limits.ts';
import { examples } from '../examples.ts';
import { EXIT } from '../failure.ts';
import { INPUT_OPTIONS } from '../game-options.ts';
import { warn } from '../log.ts';
import { numberOption, RULE_OPTIONS, settingsFrom, textOption } from '../options.ts';
import { COMPARE_OPTION } from '../shared-options.ts';
import { print } from '../streams.ts';

const DEFAULT_OUT = 'findings';

export const diagnoseCommand = (cli: Argv): Argv =>
  cli.command(
    'diagnose',
    "Find a League program's mistakes, each with a tiny input that shows it",
    (command) =>
      command
        .options({
          run: {
            ...textOption('run', 'The shell command, with {input} and {output} or else stdin and stdout'),
            demandOption: true,
          },
          out: textOption('out', `The folder for the tiny inputs (default: ${DEFAULT_OUT})`),
          timeout: numberOption('timeout', `Seconds a run (default: ${DEFAULT_TIMEOUT})`, SECONDS),
          compare: COMPARE_OPTION,
          ...INPUT_OPTIONS.flags,
          stage: { ...INPUT_OPTIONS.flags.stage, describe: 'The stage of the program, 1 or 2 (default: 2)' },
          ...RULE_OPTIONS,
        })
        .example(
          examples({
            'Probe a program that is built in this folder':
              "sim diagnose --run 'java main.Main {input} {output}'",
          }),
        ),
    async (args) => {
      const { diagnoseProgram, formatResults, saveExamples } =
        await import('../../grading/diagnosis/diagnose.ts');
      const { out = DEFAULT_OUT, timeout = DEFAULT_TIMEOUT, compare = 'tokens', rules, set = [] } = args;
      const problem = new Problem(DEFAULT_GAME, settingsFrom(args));
      const program = { command: args.run, folder: process.cwd(), timeout };
      const results = await diagnoseProgram(problem, program, INPUT_OPTIONS.valuesIn(args), compare);
      const ruleArguments = [
        ...(rules === undefined ? [] : ['--rules', rules]),
        ...set.flatMap((one) => ['--set', one]),
      ];
      await saveExamples({ folder: out, inputs: given(rules), onWarning: warn }, results);
      print(formatResults(results, out, ruleArguments));
      if (results.findings.length > 0) process.exitCode = EXIT.difference;
    },
  );
