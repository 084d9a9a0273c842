import pino, { type LevelWithSilent } from 'pino';
import { printLog } from './streams.ts';

export const LOG_LEVELS = ['silent', 'error', 'warn', 'info', 'debug'] as const satisfies LevelWithSilent[];

export type LogLevel = (typeof LOG_LEVELS)[number];

interface Entry {
  readonly level: string;
  readonly msg: string;
}

export const log = pino(
  { level: 'warn', base: null, timestamp: false, formatters: { level: (level) => ({ level }) } },
  {
    write(json) {
      const { level, msg } = JSON.parse(json) as Entry;
      printLog(level, msg);
    },
  },
);

export const warn = (message: string): void => log.warn('%s', message);
