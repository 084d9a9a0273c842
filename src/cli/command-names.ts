/** Listed apart from the commands, so that the quick start can tell a command from a file without loading any. */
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
