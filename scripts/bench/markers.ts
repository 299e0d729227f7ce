// Scores the `Decision:` marker on a file of made-up descriptions. Each follows a line `=== BLOCK kind` or `=== PASS kind`.
import { readFileSync } from 'node:fs';
import { reportOf } from '../../__tests__/helpers/memory.js';

const [path = 'data/markers-measuring.txt', flag] = process.argv.slice(2);
const cases = readFileSync(path, 'utf8').split(/^=== /m).slice(1);
const counts = { BLOCK: { error: 0, warning: 0, nothing: 0 }, PASS: { error: 0, warning: 0, nothing: 0 } };
for (const text of cases) {
  const label = text.startsWith('BLOCK') ? 'BLOCK' : 'PASS';
  const report = await reportOf({ body: text.slice(text.indexOf('\n') + 1) });
  const findings = report.findings.filter(({ check }) => check.endsWith('-decision'));
  const result = findings.some(({ severity }) => severity === 'error') ? 'error' : findings[0] ? 'warning' : 'nothing';
  counts[label][result] += 1;
  if (flag === '--misses' && (label === 'BLOCK') !== (result === 'error')) console.log(`${result}: ${text}`);
}
console.table(counts);
