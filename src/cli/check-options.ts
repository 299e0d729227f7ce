import type { parseArgs, ParseArgsConfig } from 'node:util';

export const CHECK_OPTIONS = {
  repo: { type: 'string', default: '.' },
  base: { type: 'string' },
  head: { type: 'string' },
  title: { type: 'string', default: '' },
  'body-file': { type: 'string' },
  draft: { type: 'boolean', default: false },
  all: { type: 'boolean', default: false },
  author: { type: 'string', default: '' },
  label: { type: 'string', multiple: true, default: [] },
  config: { type: 'string' },
  'fail-on': { type: 'string', default: 'error' },
  format: { type: 'string', default: 'text' },
  'judge-provider': { type: 'string', default: '' },
  'judge-model': { type: 'string', default: '' },
  'judge-url': { type: 'string', default: '' },
  'judge-max-tokens': { type: 'string', default: '' },
  'judge-timeout': { type: 'string', default: '' },
} satisfies ParseArgsConfig['options'];

export type CheckFlags = ReturnType<typeof parseArgs<{ options: typeof CHECK_OPTIONS }>>['values'];
