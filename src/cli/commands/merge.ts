import type { Argv } from 'yargs';
import { loadShards } from '../../core/shards.ts';
import { textOption } from '../options.ts';
import { print } from '../streams.ts';
import { printGrades } from './grade.ts';

export const mergeCommand = (cli: Argv): Argv =>
  cli.command(
    'merge <shards..>',
    'Join the shards of a grade or balance run',
    (command) =>
      command
        .positional('shards', {
          type: 'string',
          array: true,
          demandOption: true,
          describe: 'The --out folder of every shard',
        })
        .option('out', { ...textOption('out', 'The folder for the results'), demandOption: true })
        .example('sim merge shard-* --out report', 'Write what one unsharded run would have'),
    async ({ shards: folders, out }) => {
      const shards = loadShards(folders);
      if (shards[0]!.command === 'grade') {
        const { mergeGrades } = await import('../../grading/grade/merge.ts');
        await printGrades(await mergeGrades(shards, out), out);
      } else {
        const { mergeExperiments } = await import('../../balance/shards.ts');
        const { formatSummary } = await import('../../balance/report/summary.ts');
        print(formatSummary(await mergeExperiments(shards, out)));
      }
    },
  );
