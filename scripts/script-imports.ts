import { join } from 'node:path';
import { build, type Metafile, type Plugin } from 'esbuild';
import type { Plugin as VitestPlugin } from 'vitest/config';

// `import code from './main.tsx?script'` gives that module and all it imports as one script for a browser.
const SUFFIX = '?script';
const withoutSuffix = (path: string): string => path.slice(0, -SUFFIX.length);

async function moduleFor(entry: string, onBuilt?: (metafile: Metafile) => void): Promise<string> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2023',
    write: false,
    metafile: true,
  });
  onBuilt?.(metafile);
  return `export default ${JSON.stringify(outputFiles[0]!.text)};`;
}

export const scriptImports = (onBuilt: (metafile: Metafile) => void): Plugin => ({
  name: 'script-imports',
  setup(bundler) {
    bundler.onResolve({ filter: /\?script$/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, withoutSuffix(path)),
      suffix: SUFFIX,
    }));
    bundler.onLoad({ filter: /./ }, async ({ path, suffix }) =>
      suffix === SUFFIX ? { contents: await moduleFor(path, onBuilt) } : undefined,
    );
  },
});

export const scriptImportsInTests: VitestPlugin = {
  name: 'script-imports',
  load: (id) => (id.endsWith(SUFFIX) ? moduleFor(withoutSuffix(id)) : undefined),
};
