import { chmod, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { build, type BuildOptions, type Plugin, type RolldownOutput } from 'rolldown';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import { loadQuickRun } from '../src/cli/run/precompiled.ts';
import { RULES } from '../src/games/league/rules/standard.ts';
import { lazyStringWidth } from './lazy-string-width.ts';
import { licenceNotices } from './licence-notices.ts';
import { optionComments } from './option-comments.ts';
import { scriptImports } from './script-imports.ts';

/** `import text from './file?raw'`, as vitest reads it. */
const rawImports: Plugin = {
  name: 'raw-imports',
  load: {
    filter: { id: /\?raw$/ },
    handler: async (id) => ({ code: await readFile(id.replace(/\?raw$/, ''), 'utf8'), moduleType: 'text' }),
  },
};

/** Putting League's rules together takes half as long as the largest official game. */
const readyRules: Plugin = {
  name: 'ready-rules',
  load: {
    filter: { id: /league[\\/]rules[\\/]standard\.ts$/ },
    handler: () => `export const RULES = JSON.parse(${JSON.stringify(JSON.stringify(RULES))});`,
  },
};

/** `sim run` grades nothing, so its quick bundles do without League's diagnosis and its generator of cases. */
const withoutAssignment: Plugin = {
  name: 'without-assignment',
  load: {
    filter: { id: /league[\\/]assignment[\\/]assignment\.ts$/ },
    handler: () => 'export const leagueAssignment = undefined;',
  },
};

const bundles: RolldownOutput[] = [];

/** Rolldown keeps a module's `const`, which V8 folds into hot code, where esbuild would make it a `var`. */
async function bundle({ output, ...options }: BuildOptions): Promise<void> {
  const built = await build({
    ...options,
    platform: 'node',
    // This also turns a pattern with the flag `v` into a call. V8 would build a literal even if it never ran.
    transform: { target: 'es2023' },
    plugins: [
      options.plugins,
      rawImports,
      readyRules,
      lazyStringWidth,
      scriptImports((script) => bundles.push(script)),
    ],
    output: {
      ...output,
      // Less to parse at each start. Names stay, for the stack trace of a fault.
      minify: { compress: false, mangle: false },
      strict: true,
      charset: 'ascii',
      comments: false,
    },
  });
  bundles.push(built);
}

/** One file, with only the types that the entry's exports need. */
async function bundleTypes(input: string, file: string): Promise<void> {
  const types = await rollup({
    input,
    plugins: [dts({ compilerOptions: { noCheck: true, stripInternal: true } }), optionComments],
    external: /^node:/,
    treeshake: { moduleSideEffects: false },
  });
  const [{ imports }] = (await types.write({ file })).output;
  if (imports.length > 0)
    throw new Error(`The types of ${input} need ${imports.join(', ')}, which users do not install.`);
}

await rm('dist', { recursive: true, force: true });

// Libraries are bundled because Node loads one file several times faster than their hundreds.
// So they are all devDependencies, and the package installs nothing else.
await bundle({
  input: {
    index: 'src/index.ts',
    main: 'src/cli/main.ts',
    'diagnosis-worker': 'src/workers/diagnosis.ts',
    'bot-program-worker': 'src/workers/bot-program.ts',
    'balance-worker': 'src/workers/balance.ts',
    typescript: 'src/loader/typescript.ts',
    'typescript-hooks': 'src/loader/typescript-hooks.ts',
  },
  output: { dir: 'dist', format: 'esm' },
});

await bundleTypes('src/index.ts', 'dist/index.d.ts');

/** V8 compiles a function when it first runs, so some games are played before the code is saved. */
async function bundleQuickRun(name: string, runs: readonly string[]): Promise<void> {
  const file = resolve(`dist/${name}.cjs`);
  await bundle({
    input: `src/cli/run/${name}.ts`,
    plugins: [withoutAssignment],
    output: { file, format: 'cjs', postBanner: '(function (exports, require) {', postFooter: '})' },
  });
  const { quickRun, saveCode } = loadQuickRun(file, createRequire(import.meta.url));
  for (const run of runs) {
    if (!quickRun([...run.split(' '), '-o', 'dist/played']) || process.exitCode)
      throw new Error(`${name} did not play ${run}.`);
  }
  await rm('dist/played');
  saveCode();
}

// The quick runs and their launcher are CommonJS, which spares `sim run` the start of Node's ES module loader.
await writeFile('dist/rules.csv', 'key,value\nxp.kill,100\nreading.heal_cap,"uncapped"\n');
await bundleQuickRun('quick-league', [
  'fixtures/league/wizard-and-rogue.in',
  'fixtures/league/skirmish.in',
  'fixtures/league/every-angel.in --stage 2 --set knight.hp=800 --rules dist/rules.csv',
]);
await rm('dist/rules.csv');
await bundleQuickRun(
  'quick-games',
  ['koltsina', 'rings', 'quest', 'duel'].map((game) => `fixtures/${game}/scripted.yaml`),
);

await bundle({
  input: 'src/cli/sim.ts',
  external: './main.js',
  output: { file: 'dist/sim.cjs', format: 'cjs' },
});

await chmod('dist/sim.cjs', 0o755);

// This is written last, so that its age tells whether a whole build is fresh.
await writeFile('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(bundles));
