// All that needs the parsers and the checks, which take a while to load. Coming in by one door, it is bundled together.
export { printReport } from './check-report.js';
export { run as context } from './context.js';
export { objectionTo } from './hook-check.js';
export { run as init } from './init.js';
export { run as record } from './record.js';
export { run as replay } from './replay.js';
