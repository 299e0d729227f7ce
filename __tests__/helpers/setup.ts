import { afterAll, afterEach, vi } from 'vitest';
import { stopStandIns } from './pull-request.js';
import { removeScratchFolders } from './repository.js';

afterEach(() => void vi.restoreAllMocks());
afterAll(stopStandIns);
afterAll(removeScratchFolders);
