import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/deploy/**/*.test.ts'],
    // The first file installs the tools for the second.
    maxWorkers: 1,
    reporters: ['verbose'],
    testTimeout: 120_000,
    hookTimeout: 400_000,
  },
});
