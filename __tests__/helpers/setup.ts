import { afterAll } from '@jest/globals';
import { removeScratchFolders } from './repository.js';

afterAll(removeScratchFolders);
