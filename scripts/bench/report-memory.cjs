// Preloaded into each measured process. As an ES module, it would make CommonJS programs start Node's other loader too.
process.on('exit', () => console.error(`peak ${process.resourceUsage().maxRSS}`));
