import { isObject, stringsIn } from '../../core/collections.js';
import { flagValue, splitArguments } from '../../core/shell/arguments.js';
import type { OpenFile } from '../../core/snapshot/snapshot.js';
import { readYaml, valueAt } from '../../core/text/settings.js';
import { includeOf, readWithIncludes, type ParsedBuildFile } from './includes.js';
import { MAY_DEFINE_ANYTHING, type BuildTool } from './types.js';

const FILE_STEMS = ['Taskfile', 'taskfile', 'Taskfile.dist', 'taskfile.dist'];
const FILE_NAMES = FILE_STEMS.flatMap((stem) => [`${stem}.yml`, `${stem}.yaml`]);

export const task: BuildTool = {
  noun: 'task',
  fileNames: FILE_NAMES,
  programs: ['task'],
  callsIn([, ...words]) {
    const parsed = splitArguments(words, ['-d', '--dir', '-t', '--taskfile']);
    const name = parsed.operands.find((word) => !word.includes('='));
    if (name === undefined || flagValue(parsed, '-t', '--taskfile', '-g', '--global') !== undefined) return [];
    return [{ name, isCertain: true, folder: flagValue(parsed, '-d', '--dir') }];
  },
  read: (snapshot, root) => readWithIncludes(snapshot, root, parseTaskfile),
};

function parseTaskfile(file: OpenFile): ParsedBuildFile {
  const taskfile = readYaml(file.document);
  if (!taskfile) return { ...MAY_DEFINE_ANYTHING, includes: [] };
  const entriesOf = (field: string): [nameAndAliases: string[], value: unknown][] =>
    Object.entries(isObject(taskfile[field]) ? taskfile[field] : {}).map(([name, value]) => [
      [name, ...stringsIn(valueAt(value, 'aliases'))],
      value,
    ]);
  const names = entriesOf('tasks').flatMap(([aliases]) => aliases);
  const namespaces = entriesOf('includes');
  return {
    // A namespace alone runs its default task.
    names: [...names, ...namespaces.flatMap(([aliases]) => aliases)],
    patterns: names.filter((name) => name.includes('*')),
    includes: namespaces.flatMap(([aliases, value]) => {
      const [path = ''] = stringsIn(valueAt(value, 'taskfile') ?? value);
      const include = includeOf(file, path, ...FILE_NAMES.map((name) => `${path}/${name}`));
      if (valueAt(value, 'flatten') === true) return include;
      return aliases.map((alias) => ({ ...include, prefix: `${alias}:` }));
    }),
  };
}
