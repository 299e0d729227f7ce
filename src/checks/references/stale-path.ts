import { flatMapAsync } from '../../core/collections.js';
import type { Check } from '../common/check.js';
import { missingFromLists } from './listed-modules.js';
import { surelyMissing } from './missing-target.js';
import { withOtherPlaces } from './moved-folder.js';
import { missingRecords } from './record-citations.js';
import { removedHere } from './removed-target.js';
import { missingSections } from './section-links.js';

export const stalePath: Check = {
  id: 'stale-path',
  severity: 'warning',
  summary: 'A link or path that does not exist',
  checkChange: async (change) =>
    withOtherPlaces(
      await flatMapAsync(change.referencesToRemoved, (reference) => removedHere(reference, change)),
      change,
    ),
  async checkCommit(commit, { config, base, shared }) {
    const further = await Promise.all([missingFromLists(commit), missingSections(commit, config)]);
    further.push(missingRecords(commit, base.records, shared));
    return [...commit.references.flatMap((reference) => surelyMissing(reference, commit)), ...further.flat()];
  },
};
