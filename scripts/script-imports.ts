import { build, type Plugin, type RolldownOutput } from 'rolldown';

const SUFFIX = '?script';

/** `import code from './main.tsx?script'` gives that module and all it imports as one script for a browser. */
export const scriptImports = (onBuilt?: (bundle: RolldownOutput) => void): Plugin => ({
  name: 'script-imports',
  load: {
    filter: { id: /\?script$/ },
    async handler(id) {
      const bundle = await build({
        input: id.slice(0, -SUFFIX.length),
        transform: { target: 'es2023' },
        output: { format: 'iife', minify: true, comments: false },
        write: false,
      });
      onBuilt?.(bundle);
      return { code: `export default ${JSON.stringify(bundle.output[0].code)};`, moduleType: 'js' };
    },
  },
});
