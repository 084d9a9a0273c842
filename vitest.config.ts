import { defineConfig } from 'vitest/config';
import { scriptImports } from './scripts/script-imports.ts';

export default defineConfig({
  plugins: [scriptImports()],
  test: {
    include: ['src/**/*.test.{ts,tsx}'],
    tags: [
      {
        name: 'slow',
        description:
          'Drives a browser, or uses the whole product for many seconds, so npm test leaves it out',
      },
    ],
    // By default one core is left idle, which is half of a small runner.
    maxWorkers: '100%',
    setupFiles: ['src/testing/seed-properties.ts'],
    // Only a guard against hangs: speed is the benchmark's business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    css: { include: [/\?raw$/] },
  },
});
