import type { Document } from '../../core/text/document.js';
import { PACKAGE_MANAGERS } from '../../instructions/build-tools/package-json.js';
import { commandsIn, type CommandLine } from '../../instructions/references/command-lines.js';
import { mayBeElsewhere } from '../../instructions/references/elsewhere.js';
import { isHistory, isIllustration, isWarnedAgainst } from '../../instructions/references/nearby-words.js';

const MAX_CHARACTERS_BEFORE_COMMAND = 100;
export const INSTALLS = /^(install|i|ci|add)$/;
const WORKS_ON_THE_PROJECT = /^(install|i|ci|add|run|test|start|build|lint|dev)$/;

/** The commands that tell an agent to work on this project with one of these JavaScript package managers. */
export function packageManagerCommands(
  document: Document,
  managers: readonly string[] = PACKAGE_MANAGERS,
): CommandLine[] {
  return document
    .blocks()
    .filter(({ text }) => managers.some((manager) => text.includes(manager)))
    .flatMap(commandsIn)
    .filter(({ words, snippet }) => {
      const [program = '', verb = '', ...rest] = words;
      if (!managers.includes(program) || !WORKS_ON_THE_PROJECT.test(verb)) return false;
      // Deep in a long sentence, a command is being described rather than prescribed.
      const isDeep = snippet.sentence.indexOf(snippet.text) > MAX_CHARACTERS_BEFORE_COMMAND;
      if ([isWarnedAgainst, isHistory, mayBeElsewhere].some((cue) => cue(snippet))) return false;
      if (snippet.kind === 'span' && (isDeep || isIllustration(snippet))) return false;
      // Bun also runs scripts and tests in projects that install with another manager.
      if (!INSTALLS.test(verb)) return program !== 'bun';
      // Installing a named package is how users get this project or a global tool, unless it is a dev dependency.
      const installsAll = rest.every((word) => word.startsWith('-') && !/^(-g|--global)$/.test(word));
      return installsAll || rest.some((word) => /^(-D|--save-dev)$/.test(word));
    });
}
