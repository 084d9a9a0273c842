/** Known apart from the commands themselves, so that telling one from a file's name loads none of them. */
export const COMMAND_NAMES = [
  'run',
  'rules',
  'check',
  'grade',
  'diagnose',
  'cases',
  'balance',
  'compare',
  'tournament',
  'merge',
  'files',
  'inspect',
  'schema',
  'completion',
  'help',
] as const;

export const isCommandName = (word: string): boolean => (COMMAND_NAMES as readonly string[]).includes(word);
