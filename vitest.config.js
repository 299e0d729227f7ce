import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['__tests__/**/*.test.ts'],
    setupFiles: ['__tests__/helpers/setup.ts'],
    // Loading the source again for each test file is slow. So the files of one worker share their modules,
    // and a test must undo any change that it makes to a module or a global.
    isolate: false,
    maxWorkers: '100%',
    // Some tests start git, and a busy machine must not fail them.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    coverage: { include: ['src/**/*.ts'] },
  },
});
