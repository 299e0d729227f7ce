/** An error that the user can fix. Its message is one line that names the cause and the fix. */
export class InputError extends Error {}

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).trim().split('\n')[0] ?? '';
}
