export default {
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  modulePathIgnorePatterns: ['<rootDir>/lib', '<rootDir>/dist'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: {
    '^.+\\.ts$': ['@swc/jest', { jsc: { target: 'es2022', experimental: { keepImportAttributes: true } } }],
  },
  setupFilesAfterEnv: ['<rootDir>/__tests__/helpers/setup.ts'],
  collectCoverageFrom: ['src/**/*.ts'],
  maxWorkers: '100%',
  // Some tests start git, and a busy machine must not fail them.
  testTimeout: 300_000,
};
