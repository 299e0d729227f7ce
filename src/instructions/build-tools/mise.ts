import { flatMapAsync, isObject, stringsIn } from '../../core/collections.js';
import { childOf, folderOf, relativeTo } from '../../core/paths.js';
import { flagValue, splitArguments } from '../../core/shell/arguments.js';
import type { Snapshot } from '../../core/snapshot/snapshot.js';
import { readToml, valueAt } from '../../core/text/settings.js';
import { MAY_DEFINE_ANYTHING, type BuildTool } from './types.js';

const FILE_STEMS = ['mise', '.mise', 'mise/config', '.mise/config', '.config/mise', '.config/mise/config'];
const TASK_FOLDERS = ['mise-tasks', '.mise-tasks', 'mise/tasks', '.mise/tasks', '.config/mise/tasks'];

export const mise: BuildTool = {
  noun: 'task',
  fileNames: FILE_STEMS.map((stem) => `${stem}.toml`),
  programs: ['mise'],
  callsIn([, ...words]) {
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
    // A configuration in `.config/` or `mise/` belongs to the folder above.
    const project = folderOf(file.requestedPath).replace(/(^|\/)(\.config(\/mise)?|\.?mise)$/, '') || '.';
    const tasks = Object.entries(isObject(config.tasks) ? config.tasks : {});
    const inConfig = tasks.flatMap(([name, task]) => [name, ...stringsIn(valueAt(task, 'alias'))]);
    const inScripts = await flatMapAsync(TASK_FOLDERS, (name) => scriptTasksIn(snapshot, childOf(project, name)));
    return { names: [...inConfig, ...inScripts], patterns: [] };
  },
};

/** Each script in a task folder is a task: `db/seed.sh` is `db:seed`, and a `#MISE alias=` line adds names. */
async function scriptTasksIn(snapshot: Snapshot, folder: string): Promise<string[]> {
  return (await snapshot.openAll(await snapshot.walk(folder))).flatMap(({ requestedPath, document }) => {
    const name = relativeTo(folder, requestedPath)
      .replace(/\/_default$/, '')
      .replaceAll('/', ':');
    const aliases = /MISE\]? alias(?:es)?=(.*)/.exec(document.text())?.[1]?.match(/[\w:-]+/g) ?? [];
    return [name, name.replace(/\.\w+$/, ''), ...aliases];
  });
}
