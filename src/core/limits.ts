const MIB = 1024 * 1024;

/** Caps on the work of one run, so that no input can exhaust time or memory. Real repositories stay well below them. */
export const LIMITS = {
  fileBytes: 5 * MIB,
  /** Parsed text takes many times its size, so a further file over this size is read only within `largeFilesTogether`. */
  largeFileBytes: MIB / 4,
  largeFilesTogether: 2 * MIB,
  /** The instructions and records that one pull request adds, together. Many checks parse new text in full. */
  addedBytes: 2 * MIB,
  /** All other files of one commit, together. */
  commitBytes: 32 * MIB,
  filesRead: 20_000,
  bytesRead: 256 * MIB,
  bodyCharacters: MIB,
  frontMatterCharacters: 16_384,
  filesPerSession: 5_000,
  pathsChecked: 10_000,
  linkHops: 16,
  globCharacters: 1_000,
  globExpansions: 1_000,
  globWildcards: 3,
  buildFiles: 400,
  buildIncludeHops: 4,
  changedProseFiles: 200,
  changedProseBytes: MIB,
  bytesSearched: 3 * MIB,
  mergedLines: 20_000,
  renameCandidates: 50,
  renamedFiles: 200,
  renameBytes: 4 * MIB,
  decisions: 200,
} as const;
