import { afterAll, afterEach, vi } from 'vitest';
import { cleanUp } from './clean-up.js';

afterEach(() => void vi.restoreAllMocks());
afterAll(cleanUp);
