const pending: (() => void)[] = [];

/** Runs `step` once the test file ends, since a folder or server may serve several of its tests. */
export function cleanUpLater(step: () => void) {
  pending.push(step);
}

/** Goes from the newest to the oldest, so that a server stops before the folder that it reads is removed. */
export function cleanUp() {
  for (const step of pending.splice(0).reverse()) step();
}
