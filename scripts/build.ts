import { execSync } from 'node:child_process';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { compiledPath, loadPlainRun } from '../src/cli/precompiled.ts';
import { scriptImports } from './script-imports.ts';

/** `import text from './file?raw'`, as vitest reads it. */
const rawImports: Plugin = {
  name: 'raw-imports',
  setup(bundler) {
    bundler.onResolve({ filter: /\?raw$/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, path.replace(/\?raw$/, '')),
      suffix: '?raw',
    }));
    bundler.onLoad({ filter: /./ }, async ({ path, suffix }) =>
      suffix === '?raw' ? { contents: await readFile(path), loader: 'text' } : undefined,
    );
  },
};

const common: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  plugins: [rawImports, scriptImports],
  // Less to parse at each start. Names stay, for the stack trace of a fault.
  minifyWhitespace: true,
  minifySyntax: true,
  logLevel: 'warning',
};

await rm('dist', { recursive: true, force: true });

// Libraries are bundled because Node loads one file several times faster than their hundreds.
await build({
  ...common,
  entryPoints: {
    index: 'src/index.ts',
    main: 'src/cli/main.ts',
    'diagnosis-worker': 'src/workers/diagnosis.ts',
    'balance-worker': 'src/workers/balance.ts',
  },
  outdir: 'dist',
  format: 'esm',
  splitting: true,
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
});

execSync('tsc -p tsconfig.types.json', { stdio: 'inherit' });

// These two are CommonJS, which spares the plain `sim <input> <output>` the start of Node's ES module loader.
const plain = resolve('dist/plain-run.cjs');
await build({ ...common, entryPoints: ['src/cli/plain-run.ts'], outfile: plain, format: 'cjs' });

// V8 compiles a function when it first runs, so some games are played before the code is saved.
const { plainRun, script } = loadPlainRun(plain, createRequire(import.meta.url));
for (const name of ['wizard-and-rogue', 'skirmish', 'every-angel'])
  plainRun(`fixtures/league/${name}.in`, 'dist/played');
await rm('dist/played');
await writeFile(compiledPath(plain), script.createCachedData());

// The command is built last, so that its age tells whether a whole build is fresh.
await build({
  ...common,
  entryPoints: ['src/cli/sim.ts'],
  outfile: 'dist/sim.cjs',
  format: 'cjs',
  external: ['./main.js'],
});
