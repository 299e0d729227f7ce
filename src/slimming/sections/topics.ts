// The subjects that most instruction files cover, and when a session needs each. The section model knows them by name.

/** `task`: a session can tell that it starts on this. `subject`: it names a part of the project. `vague`: neither. */
export type Sureness = 'task' | 'subject' | 'vague';

export interface Topic {
  /** Also its page's name. */
  name: string;
  /** Completes "Read this …". */
  when: string;
  sureness: Sureness;
}

export const ON_ALL_CODE = 'before you write or review code';

const OCCASIONS: Record<Sureness, Record<string, string>> = {
  task: {
    testing: 'before you write, change or run tests',
    troubleshooting: 'when something fails, or you need to debug',
    'pull-requests': 'before you branch, commit, or work on a pull request',
    reviewing: 'before you review a change',
    releasing: 'before you change a version or make a release',
    deployment: 'before you deploy, or change the deployment',
    ci: 'before you change CI, or when it fails',
    setup: 'to set up a development environment',
    running: 'before you start the application',
    database: 'before you change a table, a migration or a query',
    api: 'before you add, change or call an endpoint',
    'user-interface': 'before you build or change the user interface',
    translations: 'before you add or change text that users see',
    changelog: 'before you commit a change that users will notice',
    performance: 'before you measure or tune performance',
    issues: 'before you pick up, file or close an issue',
  },
  subject: {
    configuration: 'before you add, change or use a setting',
    layout: 'before you look for code, or add a file',
    architecture: 'before you add a feature, or change code that is new to you',
    'design-choices': 'before you change a design, or to learn why it was chosen',
    documentation: 'before you change documentation, or anything that it describes',
    dependencies: 'before you choose, add or upgrade a dependency',
    security: 'before you work on authentication, secrets or untrusted input',
    'history-and-plans': 'to learn what has been done and what is planned',
    links: 'to find further documentation',
    examples: 'when you want an example to follow',
  },
  vague: {
    commands: 'when you need a command that is not shown here',
    conventions: ON_ALL_CODE,
    starting: 'before you start or plan a task',
    finishing: 'before you finish a task',
  },
};

export const TOPICS: Topic[] = (['task', 'subject', 'vague'] as const).flatMap((sureness) =>
  Object.entries(OCCASIONS[sureness]).map(([name, when]) => ({ name, when, sureness })),
);
