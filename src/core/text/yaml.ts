import yaml from 'js-yaml';
import { messageOf } from '../errors.js';

/** YAML 1.2 dropped numbers such as `10_000`, but configuration files have them. */
const groupedDigits = new yaml.Type('!grouped-digits', {
  kind: 'scalar',
  resolve: (text: string): boolean => /^\d+(_\d+)+$/.test(text),
  construct: (text: string): number => Number(text.replaceAll('_', '')),
});
const schema = yaml.CORE_SCHEMA.extend({ implicit: [groupedDigits] });

/** Plain YAML. Anchors are refused, since a few hundred bytes of them can stand for gigabytes. */
export function parseYaml(text: string, { duplicateKeys = false } = {}): unknown {
  // A tab is not indentation in YAML. It is skipped rather than refused, since a list indented with tabs is clear.
  return yaml.load(text.replace(/^( *)\t[ \t]*/gm, '$1'), {
    schema,
    json: duplicateKeys,
    listener: (_event, state) => {
      if ('anchor' in state && state.anchor) throw new Error('YAML anchors are not supported');
    },
  });
}

/** Why `parseYaml` threw, and on which line. */
export function yamlErrorOf(error: unknown): { reason: string; line: number } {
  const isSyntax = error instanceof yaml.YAMLException;
  return isSyntax ? { reason: error.reason, line: error.mark.line + 1 } : { reason: messageOf(error), line: 1 };
}
