import { capitalised } from '../../../core/wording.ts';
import type { LeagueRules } from '../rules/table.ts';
import { HERO_CLASSES, type Stage } from '../vocabulary.ts';

/** The rules and stages that a statement describes. A course's has one stage, and the one in the manual has both. */
export interface StatementScope {
  readonly rules: LeagueRules;
  readonly stages: readonly Stage[];
}

/** Paragraphs, lists and tables in Markdown. Those that do not apply are `false`. */
export type MarkdownBlocks = readonly (string | false)[];

export const CLASS_TITLES = HERO_CLASSES.map(capitalised);

export const code = (text: string): string => `\`${text}\``;

export const codeBlock = (text: string): string => `\`\`\`text\n${text}\`\`\``;

export const signed = (number: number): string => (number > 0 ? `+${number}` : String(number));

export const joinBlocks = (parts: MarkdownBlocks, separator: string): string =>
  parts.filter((part) => part !== false).join(separator);

export const sentences = (...parts: MarkdownBlocks): string => joinBlocks(parts, ' ');

export const bullets = (...items: MarkdownBlocks): string =>
  items.flatMap((item) => (item === false ? [] : `- ${item}`)).join('\n');

export const numbered = (...items: MarkdownBlocks): string =>
  items
    .filter((item) => item !== false)
    .map((item, at) => `${at + 1}. ${item.replaceAll('\n', '\n   ')}`)
    .join('\n');

/** The columns line up, since many students will read the file as plain text. */
export function table(header: readonly string[], ...body: readonly (readonly string[] | false)[]): string {
  const rows = body.filter((row) => row !== false);
  const widths = header.map((_, at) => Math.max(...[header, ...rows].map((row) => row[at]!.length)));
  return [header, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at]!)).join(' | ')} |`)
    .join('\n');
}
