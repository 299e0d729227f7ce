export const PROVIDERS = ['anthropic', 'openai'] as const;

/** These come from flags or inputs alone. A file in the repository must never choose where a key is sent. */
export interface JudgeSettings {
  provider: (typeof PROVIDERS)[number];
  model: string;
  /** The base URL. Empty for the provider's default. */
  url: string;
  key: string;
}

export type Fetch = (
  url: string,
  init: { method: string; headers: Record<string, string>; body: string; signal: AbortSignal; redirect: 'error' },
) => Promise<Pick<Response, 'ok' | 'status' | 'text'>>;
