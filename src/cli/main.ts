import { guardProcess } from '../loader/user-code.ts';
import { reportFailure } from './failure.ts';
import { buildParser, rewriteForYargs } from './parser.ts';
import { log } from './terminal.ts';

export async function main(args: readonly string[]): Promise<void> {
  const cli = buildParser(args)
    .middleware(({ logLevel }) => {
      if (typeof logLevel === 'string') log.level = logLevel;
    })
    // The guard takes over the console, which yargs needs for its help until a command runs.
    .middleware(guardProcess);
  try {
    await cli.parseAsync(rewriteForYargs(args));
  } catch (error) {
    reportFailure(error);
  }
}
