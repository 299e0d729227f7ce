// Links to a heading that is not there, in another Markdown file or in the same one.
import { closest, distance } from 'fastest-levenshtein';
import type { CommitModel } from '../../change/commit-model.js';
import { exclusionMatcher } from '../../config/per-path.js';
import type { Config } from '../../config/schema.js';
import { flatMapAsync } from '../../core/collections.js';
import { extensionOf, nameOf } from '../../core/paths.js';
import type { TextFile } from '../../core/text/document.js';
import { code } from '../../core/text/format.js';
import { isForOtherProjects, type InstructionFile } from '../../instructions/instruction-files.js';
import { headingAnchorsOf, mayHaveAnchor } from '../../instructions/references/anchors.js';
import { pathMayBeMissing } from '../../instructions/references/nearby-words.js';
import { safeDecode } from '../../instructions/references/path-mentions.js';
import { filesWithCheckedPaths } from '../../instructions/references/path-references.js';
import { linksOf, type Snippet } from '../../instructions/references/snippets.js';
import type { Observation } from '../common/check.js';

/** MDX is left out, since its components make anchors of their own. */
const MARKDOWN = ['md', 'mdc', 'markdown'];
/** An anchor that only stands for one, as in a sample of a link. */
const PLACEHOLDER = /[<>{}$…]|\.\.\.|^(anchor|section|heading|link)(-(name|id|title))?$|^\d+$/i;

interface SectionLink {
  file: InstructionFile;
  snippet: Snippet;
  /** The file that it leads to. */
  page: string;
}

type Commit = Pick<CommitModel, 'instructions' | 'references' | 'snapshot'>;

export function missingSections(commit: Commit, config: Config): Promise<Observation[]> {
  const isExcluded = exclusionMatcher(config);
  const links = sectionLinksIn(commit).filter(({ page }) => MARKDOWN.includes(extensionOf(page)) && !isExcluded(page));
  return flatMapAsync(links, async (link) => {
    const page = await commit.snapshot.open(link.page);
    return page ? missingFrom(page, link) : [];
  });
}

function sectionLinksIn({ instructions, references }: Commit): SectionLink[] {
  const toOthers = references.flatMap(({ file, mention: { snippet }, target }) =>
    target?.isExact && snippet.text.includes('#') ? { file, snippet, page: target.path } : [],
  );
  const toItself = filesWithCheckedPaths(instructions).flatMap((file) =>
    linksOf(file.document).flatMap((snippet) =>
      snippet.text.startsWith('#') ? { file, snippet, page: file.path } : [],
    ),
  );
  return [...toOthers, ...toItself].filter(({ file, snippet }) => snippet.kind === 'link' && !isForOtherProjects(file));
}

function missingFrom(page: TextFile, { file, snippet }: SectionLink): Observation[] {
  const anchor = safeDecode(snippet.text.slice(snippet.text.indexOf('#') + 1));
  if (PLACEHOLDER.test(anchor) || mayHaveAnchor(page.document, anchor) || pathMayBeMissing(snippet)) return [];
  const isSameFile = page.path === file.path;
  const similar = similarAnchor(anchor, headingAnchorsOf(page.document));
  return [
    {
      kind: 'section',
      // Without the page's folder, so that the problem stays the same one when either file moves.
      subject: `${isSameFile ? '' : nameOf(page.path)}#${anchor}`,
      path: file.path,
      line: snippet.line,
      problem: `This links to ${code(`#${anchor}`)}, but ${isSameFile ? 'this file' : code(page.path)} has no such heading.`,
      fix: `Link to where that section is now, or remove the link.${similar === undefined ? '' : ` It may be ${code(`#${similar}`)}.`}`,
    },
  ];
}

/** The closest anchor, if at least half of the letters agree. */
function similarAnchor(anchor: string, anchors: string[]): string | undefined {
  if (anchors.length === 0) return undefined;
  const nearest = closest(anchor, anchors);
  return distance(anchor, nearest) <= Math.max(anchor.length, nearest.length) / 2 ? nearest : undefined;
}
