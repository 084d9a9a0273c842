import { SingleBar } from 'cli-progress';
import pino from 'pino';
import type { OnProgress, Terminal } from '../commands/command.ts';
import { oneOf, type OptionTable } from '../core/options.ts';
import { EXIT } from './failure.ts';
import { Human } from './human.ts';
import { print, printLog, readInput, writeOutput } from './streams.ts';

/** Every command takes these. */
export const LOG_OPTIONS = {
  logLevel: {
    type: oneOf(['silent', 'error', 'warn', 'info', 'debug']),
    help: 'How much to log to stderr',
    default: 'warn',
  },
} as const satisfies OptionTable;

export const log = pino(
  {
    level: LOG_OPTIONS.logLevel.default,
    base: null,
    timestamp: false,
    formatters: { level: (level) => ({ level }) },
  },
  {
    write(json) {
      const { level, msg } = JSON.parse(json) as { level: string; msg: string };
      printLog(level, msg);
    },
  },
);

/** Draws a bar with the time left on stderr, if that is a terminal, and clears it afterwards. */
async function withProgress<Result>(
  unit: string,
  work: (onProgress: OnProgress) => Result | Promise<Result>,
): Promise<Result> {
  const bar = new SingleBar({
    format: `{bar} {value}/{total} ${unit}, {eta_formatted} left`,
    stream: process.stderr,
    clearOnComplete: true,
    // With line wrapping left alone, an interrupted bar leaves the terminal as it was.
    linewrap: true,
    etaBuffer: 50,
  });
  let hasStarted = false;
  try {
    return await work((done, total) => {
      // An update straight after the start would show a speed of 0, and "NFs left".
      if (hasStarted) {
        bar.setTotal(total);
        bar.update(done);
      } else bar.start(total, done);
      hasStarted = true;
    });
  } finally {
    bar.stop();
  }
}

export const terminal: Terminal = {
  readInput,
  writeOutput,
  print,
  printAside: (text) => void process.stderr.write(text),
  info: (message) => log.info('%s', message),
  warn: (message) => log.warn('%s', message),
  withProgress,
  createHuman: (scenario, flags) => new Human(scenario, flags),
  fail() {
    process.exitCode = EXIT.failed;
  },
  reportFault(message) {
    log.error('%s', message);
    process.exitCode = EXIT.fault;
  },
};
