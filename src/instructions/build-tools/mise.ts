import { flatMapAsync, isObject, stringsIn } from '../../core/collections.js';
import { childOf, folderOf } from '../../core/paths.js';
import { flagValue, splitArguments } from '../../core/shell/arguments.js';
import { readToml, valueAt } from '../../core/text/settings.js';
import { MAY_DEFINE_ANYTHING, type BuildTool } from './types.js';

const FILE_NAMES = [
  'mise.toml',
  '.mise.toml',
  'mise/config.toml',
  '.mise/config.toml',
  '.config/mise.toml',
  '.config/mise/config.toml',
];
const TASK_FOLDERS = ['mise-tasks', '.mise-tasks', 'mise/tasks', '.mise/tasks', '.config/mise/tasks'];

export const mise: BuildTool = {
  noun: 'task',
  fileNames: FILE_NAMES,
  parse([program, ...words]) {
    if (program !== 'mise') return [];
    const parsed = splitArguments(words, ['-C', '--cd', '-E', '--env', '-j', '--jobs']);
    const [first, second] = parsed.operands;
    const isRun = first === 'run' || first === 'r';
    const name = isRun ? second : first;
    if (name === undefined || name.includes('/') || flagValue(parsed, '-E', '--env') !== undefined) return [];
    return [{ name, isCertain: isRun, folder: flagValue(parsed, '-C', '--cd') }];
  },
  async read(snapshot, file) {
    const config = readToml(file.document);
    if (!config || valueAt(config, 'task_config', 'includes') !== undefined) return MAY_DEFINE_ANYTHING;
    const project = folderOf(file.via).replace(/(^|\/)(\.config(\/mise)?|\.?mise)$/, '') || '.';
    const inline = Object.entries(isObject(config.tasks) ? config.tasks : {}).flatMap(([name, value]) => [
      name,
      ...stringsIn(valueAt(value, 'alias')),
    ]);
    const scripts = await flatMapAsync(
      TASK_FOLDERS.map((name) => childOf(project, name)),
      async (folder) =>
        (await snapshot.openAll(await snapshot.walk(folder))).flatMap(({ via, document }) => {
          const name = via
            .slice(folder.length + 1)
            .replace(/\/_default$/, '')
            .replaceAll('/', ':');
          const aliases = /MISE\]? alias(?:es)?=(.*)/.exec(document.text())?.[1]?.match(/[\w:-]+/g) ?? [];
          return [name, name.replace(/\.\w+$/, ''), ...aliases];
        }),
    );
    return { names: [...inline, ...scripts], patterns: [] };
  },
};
