import pino, { type LevelWithSilent } from 'pino';

export const LOG_LEVELS = ['silent', 'error', 'warn', 'info', 'debug'] as const satisfies LevelWithSilent[];

interface Entry {
  readonly level: string;
  readonly msg: string;
}

const LABELS: Partial<Record<string, string>> = { warn: 'warning' };

/** Logs go to stderr as plain lines, like errors, since people read them there. */
export const log = pino(
  { level: 'warn', base: null, timestamp: false, formatters: { level: (level) => ({ level }) } },
  {
    write(json) {
      const { level, msg } = JSON.parse(json) as Entry;
      process.stderr.write(`${LABELS[level] ?? level}: ${msg}\n`);
    },
  },
);

export const warn = (message: string): void => log.warn('%s', message);
