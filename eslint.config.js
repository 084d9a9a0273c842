import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import ts from 'typescript-eslint';

const ENTRY_POINTS = ['cli', 'index.ts', 'commands', 'workers', 'loader'];
const LAYERS = [...ENTRY_POINTS, 'grading', 'balance', 'games', 'turns', 'reports', 'core'];
const GENERIC_LAYERS = LAYERS.filter((layer) => layer !== 'games' && !ENTRY_POINTS.includes(layer));
const GAMES = readdirSync(new URL('src/games', import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);
const TURN_GAME_PARTS = ['game', 'rules', 'content', 'engine', 'notation', 'bot', 'report', 'measures'];
const LEAGUE_WORDS = ['stages?', 'hero(es)?', 'angels?', 'league', 'rounds?'];
const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**', '**/testing.ts'];

const zones = [
  ...LAYERS.slice(1).map((layer) => ({
    target: layer,
    from: LAYERS.slice(0, LAYERS.indexOf(layer)),
    message: `Imports point down the list: ${LAYERS.join(', ')}.`,
  })),
  { target: GENERIC_LAYERS, from: 'games', message: 'Only an entry point loads a game, and hands it down.' },
  ...GAMES.map((game) => ({
    target: `games/${game}`,
    from: 'games',
    except: [game],
    message: 'No game imports another, or the registry.',
  })),
];

const commandLine = { regex: '^(yargs|pino|cli-progress)(/|$)', message: 'Only cli/ knows of the terminal.' };
const inputOutput = {
  regex: '^node:|/core/files\\.ts$',
  message: 'Games do no I/O: their caller hands them text.',
};

/** Finds a whole word in prose, camelCase or UPPER_CASE, so that `rounded` and `background` pass. */
const spellings = (word) => [
  `(?<![a-zA-Z])${word}(?![a-z])`,
  `${word[0].toUpperCase()}${word.slice(1)}(?![a-z])`,
  `(?<![A-Z])${word.toUpperCase()}(?![A-Z])`,
];
const LEAGUE_WORD = `/${[...LEAGUE_WORDS.flatMap(spellings), '--explain'].join('|')}/`;
const leagueWord = {
  selector: [
    `:matches(Identifier, PrivateIdentifier, JSXIdentifier)[name=${LEAGUE_WORD}]:not([object.name=Math] > .property)`,
    `:matches(Literal, JSXText)[value=${LEAGUE_WORD}]`,
    `TemplateElement[value.cooked=${LEAGUE_WORD}]`,
  ].join(),
  message: "A generic layer knows no word of League. What differs by game is in the game's descriptor.",
};
const strayFile = {
  selector: 'Program',
  message: `A turn game holds only ${TURN_GAME_PARTS.join(', ')}, their tests and testing.ts.`,
};

const sourcesOf = (folders, rules) => ({
  files: folders.map((folder) => `src/${folder}/**`),
  ignores: TESTS,
  rules,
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
  {
    files: ['src/**/*.{ts,tsx}'],
    plugins: { 'import-x': importX },
    settings: { 'import-x/extensions': ['.ts', '.tsx'], 'import-x/resolver-next': [createNodeResolver()] },
    rules: { 'import-x/no-cycle': ['error', { includeTypes: true, ignoreExternal: true }] },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: TESTS,
    rules: {
      'import-x/no-restricted-paths': [
        'error',
        { basePath: fileURLToPath(new URL('src', import.meta.url)), zones },
      ],
      // The rules above cannot see a type that is named as `import('./file.ts').Type`.
      '@typescript-eslint/consistent-type-imports': 'error',
    },
  },
  sourcesOf(LAYERS.slice(1), { 'no-restricted-imports': ['error', { patterns: [commandLine] }] }),
  sourcesOf(['turns', 'games/*'], {
    'no-restricted-imports': ['error', { patterns: [commandLine, inputOutput] }],
  }),
  sourcesOf(GENERIC_LAYERS, { 'no-restricted-syntax': ['error', leagueWord] }),
  {
    files: ['src/games/*/**'],
    ignores: [
      'src/games/league/**',
      'src/games/*/testing.ts',
      `src/games/*/{${TURN_GAME_PARTS.join()}}{.ts,.tsx,.test.ts,/**}`,
    ],
    rules: { 'no-restricted-syntax': ['error', strayFile] },
  },
);
