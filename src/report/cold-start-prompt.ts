import type { Change } from '../change/change.js';
import { list, oneLine, shorten } from '../core/text/format.js';

const FILES_NAMED = 8;

/** The checklist is a proxy. This is the real test, so it gives the agent nothing from the description. */
export function coldStartPrompt({ pullRequest, diff, head }: Change): string {
  const title = shorten(oneLine(pullRequest.title), 120);
  const files = list(
    [...diff.paths].slice(0, 1000).map((path) => shorten(oneLine(path), 120)),
    FILES_NAMED,
  );
  const commit = head.snapshot.commit?.slice(0, 7);
  return [
    `You are taking over this repository${commit === undefined ? '' : ` at commit ${commit}`}, with no memory of earlier sessions.`,
    'Use only what is committed: no pull request, issue or chat. Change nothing.',
    `The latest change${title && ` is titled "${title}", and`} touches ${files || 'no files'}.`,
    '',
    '1. Say what that change is for, and which decisions must still hold.',
    '2. Say how you would build and test it.',
    `3. Plan how you would ${pullRequest.draft ? 'finish it' : 'carry on from it'}.`,
    '4. List each question that the repository did not answer, and each thing that you had to guess.',
  ].join('\n');
}
