import { FORMAT_VERSION } from '../core/version.ts';

export const formatJson = (report: object): string =>
  `${JSON.stringify({ formatVersion: FORMAT_VERSION, ...report }, null, 2)}\n`;
