/** An error that the user can fix. Its message is one line that names the cause and the fix. */
export class InputError extends Error {}

/** The clone lacks a file's content, as a partial or damaged one may. */
export class MissingObjectError extends InputError {}

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).trim().split('\n')[0] ?? '';
}
