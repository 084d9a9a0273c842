import { execSync } from 'node:child_process';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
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
  logLevel: 'warning',
};

await rm('dist', { recursive: true, force: true });

// Libraries are bundled because Node loads one file several times faster than their hundreds.
await build({
  ...common,
  entryPoints: {
    index: 'src/index.ts',
    main: 'src/cli/main.ts',
    'diagnosis-worker': 'src/grading/grade/diagnosis-worker.ts',
    'balance-worker': 'src/balance/play/worker.ts',
  },
  outdir: 'dist',
  format: 'esm',
  splitting: true,
  // Less to parse at each start. Names stay, for the stack trace of a fault.
  minifyWhitespace: true,
  minifySyntax: true,
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
});

execSync('tsc -p tsconfig.types.json', { stdio: 'inherit' });

// The command is CommonJS, which spares the plain `sim <input> <output>` the start of Node's ES module loader.
// It is built last, so that its age tells whether a whole build is fresh.
await build({
  ...common,
  entryPoints: ['src/cli/sim.ts'],
  outfile: 'dist/sim.cjs',
  format: 'cjs',
  external: ['./main.js'],
});
