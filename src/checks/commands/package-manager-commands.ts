import type { Document } from '../../core/text/document.js';
import { PACKAGE_MANAGERS } from '../../instructions/build-tools/package-json.js';
import { commandsOf, type CommandLine } from '../../instructions/references/command-lines.js';
import { isIllustration, isWarnedAgainst } from '../../instructions/references/nearby-words.js';

const MAX_LEAD = 100;
const WORKS_ON_THE_PROJECT = /^(install|i|ci|add|run|test|start|build|lint|dev)$/;

/** The commands that tell an agent to work on this project with some JavaScript package manager. */
export function packageManagerCommands(document: Document): CommandLine[] {
  return commandsOf(document).filter(({ words, snippet }) => {
    const [program = '', verb = '', ...rest] = words;
    if (!PACKAGE_MANAGERS.includes(program) || !WORKS_ON_THE_PROJECT.test(verb) || isWarnedAgainst(snippet))
      return false;
    // Deep in a long sentence, a command is being described rather than prescribed.
    if (snippet.kind === 'span' && (isIllustration(snippet) || snippet.sentence.indexOf(snippet.text) > MAX_LEAD))
      return false;
    const installs = /^(install|i|ci|add)$/.test(verb);
    // Installing a named package is how users get this project, or a global tool. Bun is also a plain runtime.
    if (installs)
      return (
        rest.every((word) => word.startsWith('-') && !/^(-g|--global)$/.test(word)) ||
        rest.some((word) => /^(-D|--save-dev)$/.test(word))
      );
    return program !== 'bun';
  });
}
