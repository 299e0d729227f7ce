#!/usr/bin/env node
import { runCli } from './main.js';

const streams = [process.stdout, process.stderr];
// A reader such as `head` may close the pipe early, which is not an error.
for (const stream of streams) stream.on('error', () => undefined);

void runCli(process.argv.slice(2), process).then(async (status) => {
  // Left to itself, Node would wait for its background compiling to finish. So flush the output, and exit.
  await Promise.all(streams.map((stream) => new Promise((flushed) => stream.write('', flushed))));
  process.exit(status);
});
