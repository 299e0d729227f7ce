// Holds the token estimate against a real tokenizer. Usage: npm run bench:tokens -- CLONES
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { groupBy, unique } from '../../src/core/collections.js';
import { estimateTokens } from '../../src/instructions/loading/sent-text.js';
import { cloneOf } from '../model/corpus.js';

const INSTRUCTIONS = /(^|\/)(CLAUDE|AGENTS|GEMINI)\.md$|\.claude\/(rules|skills)\/.*\.md$/;
const MIN_FILE = 1_000;
const NON_LATIN_SHARE = 0.1;

const [clones] = process.argv.slice(2);
if (clones === undefined) throw new Error('Usage: npm run bench:tokens -- CLONES');

const texts = readdirSync(clones)
  .filter((name) => name.includes('+'))
  .flatMap((name) => {
    const git = (...args: string[]): string =>
      execFileSync('git', ['-C', cloneOf(clones, name), ...args], { encoding: 'utf8', maxBuffer: Infinity });
    return git('ls-tree', '-r', '-z', '--name-only', 'HEAD')
      .split('\0')
      .filter((path) => INSTRUCTIONS.test(path))
      .map((path) => git('show', `HEAD:${path}`));
  })
  .filter((text) => text.length >= MIN_FILE);

const scriptOf = (text: string): string =>
  (text.match(/(?!\p{sc=Latin})\p{L}/gu)?.length ?? 0) / text.length > NON_LATIN_SHARE ? 'non-Latin' : 'Latin';

for (const [script, own] of groupBy(unique(texts), scriptOf)) {
  const errors = own
    .map((text) => estimateTokens(text) / encode(text, { disallowedSpecial: new Set() }).length - 1)
    .sort((a, b) => a - b);
  const at = (share: number): string => `${(100 * (errors[Math.floor(share * (errors.length - 1))] ?? 0)).toFixed(1)}%`;
  console.log(
    `${script}: ${own.length} files, median error ${at(0.5)}, 5th to 95th percentile ${at(0.05)} to ${at(0.95)}`,
  );
}
