import { ISSUE_REFERENCE, type Description } from '../../decisions/description/description.js';

const CHAT =
  /slack\.com|discord(app)?\.(com|gg)|teams\.microsoft|chatgpt\.com|chat\.openai|claude\.ai\/|ampcode\.com\/threads|\bas (we )?(discussed|agreed|requested)\b|\b(see|per|from|in|on) (the |our |my )?(slack|discord|chat|dm|call|thread|conversation|session)\b/i;
const MIN_WORDS = 3;
const MIN_WORDS_BESIDE_CHAT = 10;

/** Why a body gives no reason for its change, if it gives none. A linked issue counts as a reason. */
export function whyMissing({ lines, blocks }: Description): 'empty' | 'template' | 'chat' | undefined {
  const text = blocks
    .filter((block) => block.kind !== 'heading' && !/^\[[ xX]\]/.test(block.text))
    .map((block) => block.text)
    .join('\n');
  if (ISSUE_REFERENCE.test(text) || (/https?:\/\//.test(text) && !CHAT.test(text))) return undefined;
  // Scripts without spaces say in two characters about what others say in a word.
  const words = text.replace(/https?:\/\/\S+/g, '').match(/[\u3040-\ud7af]{1,2}|[^\s\u3040-\ud7af]{2,}/g)?.length ?? 0;
  if (CHAT.test(text)) return words < MIN_WORDS_BESIDE_CHAT ? 'chat' : undefined;
  if (words >= MIN_WORDS) return undefined;
  return lines.filter((line) => line.trim() !== '').length > 1 ? 'template' : 'empty';
}
