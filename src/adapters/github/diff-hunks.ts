import * as v from 'valibot';
import type { GitHubClient } from './client.js';

const file = v.object({ filename: v.string(), patch: v.nullish(v.string(), '') });
const comparison = v.object({ merge_base_commit: v.object({ sha: v.string() }), files: v.optional(v.array(file), []) });

const COMPARED_FILES = 300;
const FILES_A_PAGE = 100;
/** GitHub lists up to 30 pages. Past a few, the requests are worth more than a comment that the main one repeats. */
const MAX_PAGES = 6;

/** The pull request's diff as GitHub shows it. We need it only to anchor review comments. */
export class DiffHunks {
  private readonly patches: Map<string, string>;

  private constructor(
    private readonly github: GitHubClient,
    readonly mergeBase: string,
    files: v.InferOutput<typeof file>[],
  ) {
    this.patches = new Map(files.map(({ filename, patch }) => [filename, patch]));
  }

  static async read(github: GitHubClient, tip: string, head: string): Promise<DiffHunks> {
    const { merge_base_commit: base, files } = await github.retrying(() =>
      github.rest('GET /compare/{range}', { range: `${tip}...${head}`, per_page: 1 }, comparison),
    );
    return new DiffHunks(github, base.sha, files);
  }

  /** Reads on past the files that the comparison listed, until it has those of `paths`. */
  async include(paths: string[], number: number): Promise<void> {
    const firstPage = COMPARED_FILES / FILES_A_PAGE + 1;
    let isComplete = this.patches.size < COMPARED_FILES;
    for (
      let page = firstPage;
      !isComplete && page < firstPage + MAX_PAGES && !paths.every((path) => this.patches.has(path));
      page += 1
    ) {
      const files = await this.github.retrying(() =>
        this.github.rest('GET /pulls/{number}/files', { number, page, per_page: FILES_A_PAGE }, v.array(file)),
      );
      for (const { filename, patch } of files) this.patches.set(filename, patch);
      isComplete = files.length < FILES_A_PAGE;
    }
  }

  /** Whether a line of the head lies inside a hunk. */
  shows(path: string, line: number): boolean {
    const hunks = this.patches.get(path)?.matchAll(/(?:^|\n)@@ -[\d,]+ \+(\d+)(?:,(\d+))? @@/g) ?? [];
    return [...hunks].some(([, start, length = '1']) => line >= Number(start) && line < Number(start) + Number(length));
  }
}
