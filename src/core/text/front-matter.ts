import { isObject } from '../collections.js';
import { LIMITS } from '../limits.js';
import { parseYaml, yamlErrorOf } from './yaml.js';

export interface FrontMatter {
  /** Empty if the block does not parse. */
  data: Record<string, unknown>;
  /** Why it does not parse. */
  problem?: string;
}

/** The number of lines in the front matter, both fences included. 0 if there is none or it is never closed. */
export function frontMatterLength(lines: readonly string[], fence = '---'): number {
  const isFence = (line: string | undefined): boolean => line?.trimEnd() === fence;
  return isFence(lines[0]) ? lines.findIndex((line, index) => index > 0 && isFence(line)) + 1 : 0;
}

/** Reads the lines between the fences as Claude Code does: as YAML and, if that fails, with each line repaired. */
export function parseFrontMatter(lines: readonly string[]): FrontMatter {
  if (lines.join('\n').length > LIMITS.frontMatterCharacters) {
    return { data: {}, problem: `it is longer than ${LIMITS.frontMatterCharacters} characters` };
  }
  const strict = parseBlock(lines);
  return strict.problem === undefined ? strict : parseBlock(lines.map(repairLine));
}

/** Quotes a value that is not valid YAML, as in `paths: *.ts`, and turns leading tabs into spaces. */
function repairLine(line: string): string {
  const [, key, value] = /^([\w-]+):[ \t]+(\S.*)$/.exec(line.trimEnd()) ?? [];
  if (key === undefined || value === undefined) return line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));
  const isQuoted = /^(["']).*\1$/.test(value);
  return isQuoted || parseBlock([line]).problem === undefined ? line : `${key}: ${JSON.stringify(value)}`;
}

function parseBlock(lines: readonly string[]): FrontMatter {
  try {
    const data = parseYaml(lines.join('\n'), { duplicateKeys: true }) ?? {};
    return isObject(data) ? { data } : { data: {}, problem: 'it is not a list of keys and values' };
  } catch (error) {
    return { data: {}, problem: yamlErrorOf(error).reason };
  }
}

/** A top-level key's value as written, found without parsing YAML. A list of `- item` lines is joined with commas. */
export function rawField(lines: readonly string[], key: string): string | undefined {
  const index = lines.findIndex((line) => line.startsWith(`${key}:`));
  const inline = lines[index]?.slice(key.length + 1).trim();
  if (inline !== '') return inline;
  const rest = lines.slice(index + 1);
  const end = rest.findIndex((line) => !/^\s*- /.test(line));
  const items = end < 0 ? rest : rest.slice(0, end);
  return items.map((line) => line.trim().slice(2).trim()).join(',');
}
