import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const LAYERS = ['cli', 'grading', 'balance', 'games', 'turns', 'reports', 'core'];
const GAMES = readdirSync(new URL('src/games', import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);
const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**', '**/testing.ts'];

const above = (layer) => ({
  regex: `^(\\.\\./)+(${['index\\.ts', ...LAYERS.slice(0, LAYERS.indexOf(layer))].join('|')})(/|$)`,
  message: `Imports point down the list: ${LAYERS.join(', ')}.`,
});
const otherGames = (game) => ({
  regex: `^(\\.\\./)+(games/)?(${['registry\\.ts', ...GAMES.filter((other) => other !== game)].join('|')})(/|$)`,
  message: 'No game imports another.',
});
const commandLine = { regex: '^(yargs|pino|cli-progress)(/|$)', message: 'Only cli/ knows of the terminal.' };
const inputOutput = {
  regex: '^node:|/core/files\\.ts$',
  message: 'Games do no I/O: their caller hands them text.',
};
const forbid = (folder, ...patterns) => ({
  files: [`src/${folder}/**`],
  ignores: TESTS,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

export default defineConfig(
  { ignores: ['dist', 'fixtures'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error', 'no-eval': 'error' } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked, ts.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      // `!` marks an index that is in range by construction, where a check would cost the hot loops.
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
  { files: TESTS, rules: { '@typescript-eslint/explicit-function-return-type': 'off' } },
  ...LAYERS.slice(1).map((layer) => forbid(layer, above(layer), commandLine)),
  forbid('turns', above('turns'), commandLine, inputOutput),
  ...GAMES.map((game) => forbid(`games/${game}`, above('games'), otherGames(game), commandLine, inputOutput)),
);
