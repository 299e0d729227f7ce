// An example repository, a pull request that trips all three parts of the check, and the changes that fix it.
// This is plain JavaScript so that the demo runs in a fresh clone, with nothing installed.

const INTRO = `# Shop

An online shop. Build with \`npm run build\`, and test with \`npm test\`.

- Prices are whole cents.
`;

const ENDPOINTS = `## API endpoints

The handlers are in \`src/api/orders.ts\` and \`src/api/carts.ts\`.

${Array.from({ length: 196 }, (_, n) => `- Error ${4000 + n} is never retried.`).join('\n')}
`;

const STORE = 'export const carts = new Map();\nexport const load = (id) => carts.get(id);\n';

export const main = {
  'CLAUDE.md': `${INTRO}- Carts are loaded through \`src/cart/cache.ts\`.\n`,
  'package.json': '{ "scripts": { "build": "tsc", "test": "node --test" } }\n',
  'docs/adr/0001-prices-in-cents.md':
    '# 1. Prices in cents\n\nDate: 2026-01-12\n\n## Status\n\nAccepted\n\n## Decision\n\nAll of `src/cart` counts in whole cents, because floats drift.\n',
  'src/api/carts.ts': 'export {};\n',
  'src/api/orders.ts': 'export const orders = [];\n',
  'src/cart/cache.ts': STORE,
};

export const title = 'Keep carts across restarts';

export const body = `Carts vanished on every deploy.

Decision: store carts in Postgres rather than Redis, because they must outlive a restart.
`;

export const change = {
  'CLAUDE.md': `${main['CLAUDE.md']}\n${ENDPOINTS}`,
  'src/cart/cache.ts': null,
  'src/cart/store.ts': STORE,
};

export const fixes = {
  'CLAUDE.md': `${INTRO}- Carts are loaded through \`src/cart/store.ts\`.\n`,
  '.claude/rules/api.md': `---\npaths:\n  - "src/api/**"\n---\n\n${ENDPOINTS.split('\n- ')[0]}\n- Errors from 4000 up are never retried.\n`,
};
