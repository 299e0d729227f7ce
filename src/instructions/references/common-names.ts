// Many projects have a `Dockerfile` or a `main.py`. So such a name may stand for the kind of file, or for a user's own.
import { isProse } from '../../core/paths.js';
import { isBareName, isFileLike, isSourceFile } from './path-mentions.js';
import type { Snippet } from './snippets.js';
import { proseOf, wordsBefore } from './surroundings.js';

const USUAL_STEM = /^(main|index|app|server|settings|setup|conftest|readme|changelog)\.|(^|\.)config\.|^\./i;
/** "See", "edit the", "are set in", "add it to". */
const LEADS_THERE =
  /\b(see|read|open|edit|update|change|check|follow|run|(is|are|lives?|stays?|go(es)?|sits?)( \w+ed| kept| set)?( in| at| by| from)?|(add|keep|put|set|change|list|register|configure|define)\b.*\b(to|in))( the)? $|[(:→] ?$/i;
const OF_THIS_PROJECT = /\b(our|root|this (repo|repository|project))\b/i;

/** A name with no folder that a tool prescribes for its settings, or that is usual for a program's parts. */
export function isCommonName(path: string): boolean {
  if (!isBareName(path) || !isFileLike(path)) return false;
  return USUAL_STEM.test(path) || !(isSourceFile(path) || isProse(path));
}

/** Whether the text describes the file, sends the reader to it, or says that it is this project's. */
export function pointsAtOwnFile(snippet: Snippet): boolean {
  const { sentence, text, block, kind } = snippet;
  const opensWithIt = (part: string): boolean => part.replace(/^(the |[*_])+/i, '').startsWith(`\`${text}\``);
  return (
    kind === 'shell' ||
    (block.cells ?? [sentence]).some(opensWithIt) ||
    LEADS_THERE.test(wordsBefore(snippet)) ||
    OF_THIS_PROJECT.test(proseOf(sentence))
  );
}
