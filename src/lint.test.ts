import { ESLint } from 'eslint';
import ts from 'typescript-eslint';
import { expect, it } from 'vitest';
import { ROOT } from './testing/command.ts';

const eslint = new ESLint({
  cwd: ROOT,
  // Planted files are in no TypeScript project, and the rules of the project's shape need no types.
  overrideConfig: ts.configs.disableTypeChecked,
  ruleFilter: ({ ruleId }) => /restricted|import/.test(ruleId),
});

async function complaints(file: string, code: string) {
  const [result] = await eslint.lintText(code, { filePath: `src/${file}` });
  return result!.messages.map(({ message }) => message);
}

const QUEST = "'../games/quest/game.ts'";

it.each([
  ['core/a.ts', "import '../reports/csv.ts';", 'point down'],
  ['grading/a.ts', "await import('../index.ts');", 'point down'],
  ['commands/a.ts', "import '../cli/main.ts';", 'point down'],
  ...['core', 'reports', 'turns', 'balance', 'grading'].flatMap((layer) => [
    [`${layer}/a.ts`, `import ${QUEST};`, 'Only an entry point'],
    [`${layer}/a.ts`, 'let stage;', 'no word of League'],
  ]),
  ['grading/a.ts', `await import(${QUEST});`, 'Only an entry point'],
  ['grading/a.ts', `export type * from ${QUEST};`, 'Only an entry point'],
  ['grading/a.ts', `type A = import(${QUEST}).A;`, '`import()` type annotations'],
  ['games/duel/bot.ts', "import '../quest/game.ts';", 'No game imports another'],
  ['games/duel/bot/a.ts', "await import('../../registry.ts');", 'or the registry'],
  ['games/duel/bot.ts', "import 'node:fs';", 'no I/O'],
  ['workers/a.ts', "import 'pino';", 'Only cli/'],
  ['core/input-error.ts', "import { decode } from './text-file.ts';", 'cycle'],
  ['core/input-error.ts', "import type { TextFile } from './text-file.ts';", 'cycle'],
  ...[
    'let lastRound;',
    'let MAX_HEROES;',
    'interface AngelKind {}',
    'a.rounds;',
    "'a League input';",
    '`run ${a} --explain`;',
    '<p>Round 1</p>;',
  ].map((code) => ['reports/a.tsx', code, 'no word of League']),
  ['games/duel/moves.ts', '', 'A turn game holds only'],
  ['games/duel/cards/game.ts', '', 'A turn game holds only'],
  ['games/duel/moves.test.ts', '', 'A turn game holds only'],
])('refuses %s with %j', async (file, code, complaint) => {
  expect(await complaints(file, code)).toContainEqual(expect.stringContaining(complaint));
});

it.each([
  ...['cli', 'commands', 'workers'].map((entry) => [`${entry}/a.ts`, `import ${QUEST}; let hero;`]),
  ['grading/a.test.ts', `import ${QUEST}; let hero;`],
  ['grading/a.ts', "Math.round(rounded + explained + BACKGROUND); 'around a colleague';"],
  ['games/duel/engine/a.ts', "import '../game.ts'; import '../../../turns/contract.ts';"],
  ['games/duel/bot.test.ts', ''],
  ['games/duel/testing.ts', ''],
  ['games/league/a.ts', ''],
  ['games/a.ts', "import './quest/game.ts';"],
])('allows %s with %j', async (file, code) => {
  expect(await complaints(file, code)).toEqual([]);
});
