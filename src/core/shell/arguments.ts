interface Arguments {
  /** The words that are neither flags nor their values, up to any `--`. */
  operands: string[];
  /** A flag with no value maps to ''. */
  flags: Map<string, string>;
}

/** Splits a command's arguments. `withValue` lists the flags whose value is the next word, as in `-C folder`. */
export function splitArguments(words: readonly string[], withValue: readonly string[]): Arguments {
  const result: Arguments = { operands: [], flags: new Map() };
  for (let index = 0; index < words.length && words[index] !== '--'; index += 1) {
    const word = words[index] ?? '';
    const [flag = '', inline] = word.split(/=(.*)/s);
    if (!word.startsWith('-')) result.operands.push(word);
    else result.flags.set(flag, inline ?? (withValue.includes(flag) ? (words[(index += 1)] ?? '') : ''));
  }
  return result;
}

export function flagValue({ flags }: Arguments, ...names: string[]): string | undefined {
  return names.map((name) => flags.get(name)).find((value) => value !== undefined);
}
