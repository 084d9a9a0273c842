import type { Finding } from '../diagnosis/finding.ts';

/** The file that holds the input of a submission's finding, by its place among them. */
export const exampleFileOf = (at: number): string => `finding-${at + 1}.in`;

/** A finding as a student reads it. `file` is where its input is saved, and `ruleArguments` go to `sim run`. */
export const formatFinding = ({ title }: Finding, file: string, _ruleArguments: readonly string[]): string =>
  `${title}\n${file}`;
