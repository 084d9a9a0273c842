import { shellWord } from '../../core/shell-word.ts';

// Quotes that the user put around a placeholder go with it, and `${input}` stays the shell's own variable.
const PLACEHOLDERS = /(["']?)(?<!\$)\{(\w+)\}\1/g;

export const mentions = (command: string, placeholder: string): boolean =>
  [...command.matchAll(PLACEHOLDERS)].some((match) => match[2] === placeholder);

export const fillIn = (
  command: string,
  paths: Readonly<Record<string, string | readonly string[]>>,
): string =>
  command.replace(PLACEHOLDERS, (match, _quote, name: string) =>
    Object.hasOwn(paths, name) ? [paths[name]!].flat().map(shellWord).join(' ') : match,
  );
