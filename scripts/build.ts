import { readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { build, type BuildOptions, type Metafile, type Plugin } from 'esbuild';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import { loadQuickRun } from '../src/cli/run/precompiled.ts';
import { lazyStringWidth } from './lazy-string-width.ts';
import { licenceNotices } from './licence-notices.ts';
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

const metafiles: Metafile[] = [];

async function bundle(options: BuildOptions): Promise<void> {
  const { metafile } = await build({
    ...options,
    bundle: true,
    platform: 'node',
    target: 'node20',
    plugins: [rawImports, lazyStringWidth, scriptImports((script) => metafiles.push(script))],
    // Less to parse at each start. Names stay, for the stack trace of a fault.
    minifyWhitespace: true,
    minifySyntax: true,
    metafile: true,
    logLevel: 'warning',
  });
  metafiles.push(metafile);
}

/** One file, with only the types that the entry's exports need. */
async function bundleTypes(input: string, file: string): Promise<void> {
  const types = await rollup({
    input,
    plugins: [dts({ compilerOptions: { noCheck: true } })],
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
  entryPoints: {
    index: 'src/index.ts',
    main: 'src/cli/main.ts',
    'diagnosis-worker': 'src/workers/diagnosis.ts',
    'bot-program-worker': 'src/workers/bot-program.ts',
    'probes-worker': 'src/workers/probes.ts',
    'balance-worker': 'src/workers/balance.ts',
  },
  outdir: 'dist',
  format: 'esm',
  splitting: true,
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
});

await bundleTypes('src/index.ts', 'dist/index.d.ts');

/** V8 compiles a function when it first runs, so some games are played before the code is saved. */
async function bundleQuickRun(name: string, runs: readonly string[]): Promise<void> {
  const outfile = resolve(`dist/${name}.cjs`);
  await bundle({ entryPoints: [`src/cli/run/${name}.ts`], outfile, format: 'cjs' });
  const { quickRun, saveCode } = loadQuickRun(outfile, createRequire(import.meta.url));
  for (const run of runs) {
    if (!quickRun([...run.split(' '), '-o', 'dist/played']) || process.exitCode)
      throw new Error(`${name} did not play ${run}.`);
  }
  await rm('dist/played');
  saveCode();
}

// These three are CommonJS, which spares `sim run` the start of Node's ES module loader.
await bundleQuickRun('quick-league', [
  'fixtures/league/wizard-and-rogue.in',
  'fixtures/league/skirmish.in',
  'fixtures/league/every-angel.in --stage 2 --set knight.hp=800',
]);
await bundleQuickRun(
  'quick-scenario',
  ['koltsina', 'rings', 'quest', 'duel'].map((game) => `fixtures/${game}/scripted.yaml`),
);

await bundle({
  entryPoints: ['src/cli/sim.ts'],
  outfile: 'dist/sim.cjs',
  format: 'cjs',
  external: ['./main.js'],
});

// This is written last, so that its age tells whether a whole build is fresh.
await writeFile('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(metafiles));
