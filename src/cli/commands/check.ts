import type { Argv } from 'yargs';
import { given } from '../../core/lists.ts';
import { DEFAULT_GAME, runInput } from '../../games/registry.ts';
import { checkSuite, type CheckedCase } from '../../grading/check.ts';
import { withLoader } from '../../loader/loader.ts';
import type { TestResult } from '../../reports/junit.ts';
import { COURSE_OPTIONS } from '../course-options.ts';
import { examples } from '../examples.ts';
import { EXIT } from '../failure.ts';
import { INPUT_OPTIONS } from '../game-options.ts';
import { warn } from '../log.ts';
import { RULE_OPTIONS, settingsFrom, switchOption, textOption } from '../options.ts';
import { COMPARE_OPTION, INPUTS_POSITIONAL } from '../shared-options.ts';
import { SOURCE_OPTIONS, sourcesFrom } from '../source-options.ts';
import { print, writeOutput } from '../streams.ts';

function describeCase({ name, expected, status, diff = '' }: CheckedCase): string {
  if (status === 'updated') return `updated ${expected}\n`;
  return status === 'failed' ? `FAIL ${name} (- ${expected}, + sim)\n${diff}\n` : '';
}

const testResult = ({ name, expected, diff }: CheckedCase): TestResult => ({
  name,
  fault:
    diff === undefined ? undefined : { kind: 'failure', message: `differs from ${expected}`, detail: diff },
});

export const checkCommand = (cli: Argv): Argv =>
  cli.command(
    'check <inputs> <expected>',
    'Play inputs and compare the reports with expected files',
    (command) =>
      command
        .positional('inputs', INPUTS_POSITIONAL)
        .positional('expected', {
          type: 'string',
          demandOption: true,
          describe: 'Its expected file, or their folder',
        })
        .options({
          'input-names': COURSE_OPTIONS['input-names'],
          'expected-names': COURSE_OPTIONS['expected-names'],
          compare: COMPARE_OPTION,
          tolerance: COURSE_OPTIONS.tolerance,
          update: switchOption('Write the expected files that differ or are missing'),
          junit: textOption('junit', 'Also write the results to this JUnit XML file'),
          ...INPUT_OPTIONS.flags,
          ...RULE_OPTIONS,
          ...SOURCE_OPTIONS,
        })
        .example(
          examples({
            'Check every input under in/': 'sim check in res',
            'Byte for byte, with a report for CI': 'sim check in res --compare exact --junit report.xml',
            'Write the outputs of changed rules': 'sim check in res --update --rules mine.csv',
          }),
        ),
    async (args) => {
      const { inputNames, expectedNames, compare, tolerance, update, junit } = args;
      const request = {
        format: 'text',
        settings: settingsFrom(args),
        options: INPUT_OPTIONS.valuesIn(args),
      } as const;
      const cases = await withLoader(sourcesFrom(args), (loader) =>
        checkSuite(args.inputs, args.expected, {
          parts: DEFAULT_GAME.parts,
          play: (input, host) => runInput(input, request, host, loader.gameOf(input)),
          inputNames,
          expectedNames,
          compare,
          tolerance,
          update,
          alsoRead: given(args.rules, ...loader.paths),
          alsoWritten: given(junit),
          onWarning: warn,
        }),
      );
      const count = (status: CheckedCase['status']): number =>
        cases.filter((one) => one.status === status).length;
      const others = update ? 'updated' : 'failed';

      if (junit !== '-')
        print(`${cases.map(describeCase).join('')}${count('passed')} passed, ${count(others)} ${others}\n`);
      if (junit !== undefined) {
        const { formatJUnit } = await import('../../reports/junit.ts');
        writeOutput(junit, formatJUnit('sim check', cases.map(testResult)), []);
      }
      if (count('failed') > 0) process.exitCode = EXIT.difference;
    },
  );
