import * as v from 'valibot';
import type { GitHubClient } from './client.js';

const file = v.object({ filename: v.string(), patch: v.nullish(v.string(), '') });
const comparison = v.object({ merge_base_commit: v.object({ sha: v.string() }), files: v.optional(v.array(file), []) });

/** The compare endpoint lists only this many changed files. */
const MAX_COMPARED_FILES = 300;
const FILES_PER_PAGE = 100;
const FIRST_EXTRA_PAGE = MAX_COMPARED_FILES / FILES_PER_PAGE + 1;
/** Each page costs a request. A finding in a file past these gets no review comment, but is still in the report. */
const MAX_EXTRA_PAGES = 6;
/** Captures the 12 and the 5 of `@@ -10,4 +12,5 @@`: the hunk's first line at the head, and its length. */
const HUNK_HEADER = /(?:^|\n)@@ -[\d,]+ \+(\d+)(?:,(\d+))? @@/g;

/** The pull request's diff as GitHub shows it. GitHub accepts a review comment only on a line in this diff. */
export class DiffHunks {
  private constructor(
    private readonly github: GitHubClient,
    readonly mergeBase: string,
    private readonly patches: Map<string, string>,
  ) {}

  static async read(github: GitHubClient, tip: string, head: string): Promise<DiffHunks> {
    const { merge_base_commit: base, files } = await github.retrying(() =>
      github.rest('GET /compare/{range}', { range: `${tip}...${head}`, per_page: 1 }, comparison),
    );
    return new DiffHunks(github, base.sha, new Map(files.map(({ filename, patch }) => [filename, patch])));
  }

  /** In a large pull request, reads further pages of changed files until it has the patches of `paths`. */
  async loadPatches(paths: string[], number: number): Promise<void> {
    if (this.patches.size < MAX_COMPARED_FILES) return;
    for (let page = FIRST_EXTRA_PAGE; page < FIRST_EXTRA_PAGE + MAX_EXTRA_PAGES; page += 1) {
      if (paths.every((path) => this.patches.has(path))) return;
      const files = await this.github.retrying(() =>
        this.github.rest('GET /pulls/{number}/files', { number, page, per_page: FILES_PER_PAGE }, v.array(file)),
      );
      for (const { filename, patch } of files) this.patches.set(filename, patch);
      if (files.length < FILES_PER_PAGE) return;
    }
  }

  /** Whether a line of the head lies inside a hunk. */
  shows(path: string, line: number): boolean {
    const hunks = this.patches.get(path)?.matchAll(HUNK_HEADER) ?? [];
    return [...hunks].some(([, start, length = '1']) => line >= Number(start) && line < Number(start) + Number(length));
  }
}
