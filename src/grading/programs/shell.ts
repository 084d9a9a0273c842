import { shellWord } from '../../core/shell-word.ts';

type Placeholder = 'input' | 'output';

// Quotes that the user put around a placeholder go with it, and `${input}` stays the shell's own variable.
const PLACEHOLDERS = /(["']?)(?<!\$)\{(input|output)\}\1/g;

export const mentions = (command: string, placeholder: Placeholder): boolean =>
  [...command.matchAll(PLACEHOLDERS)].some((match) => match[2] === placeholder);

export const fillIn = (command: string, paths: Readonly<Record<Placeholder, string>>): string =>
  command.replace(PLACEHOLDERS, (_match, _quote, name: Placeholder) => shellWord(paths[name]));
