/** Commands by what they do, for a help page. Beside a description, yargs would fold a long one past copying. */
export const examples = (commands: Readonly<Record<string, string>>): [string][] =>
  Object.entries(commands).flatMap(([purpose, command]): [string][] => [[`# ${purpose}`], [command]]);
