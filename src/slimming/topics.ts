// The subjects that most instruction files cover, and what a title says about its section.

/**
 * What kind of text a section holds. `scoped`: it is for one folder or one procedure. `task`: a session can tell when it
 * starts on that task, and so when to follow a pointer. `subject`: it is on something that only this project has. `guidance`: rules on such a subject. `convention`: rules for all code.
 */
export type Nature =
  | 'reference'
  | 'scoped'
  | 'task'
  | 'subject'
  | 'guidance'
  | 'convention'
  | 'commands'
  | 'overview'
  | 'essential'
  | 'firm';

export interface Topic {
  /** Its page's name. */
  name: string;
  /** Completes "Read this …". */
  when: string;
  nature: Nature;
  /** Set if it means the same in a skill. There, "Setup" and "Testing" are steps of the skill's own task. */
  suitsSkills?: true;
  /** A title with one of these words is near the topic. */
  keywords: RegExp;
  /** A title is surely on the topic if its other words are among these, or say nothing. */
  companions?: RegExp;
}

const anyOf = (words: string): RegExp => new RegExp(`^(${words.trim().split(/\s+/).join('|')})$`, 'i');

/** Words that a title has whatever its subject. */
const FILLER =
  anyOf(`a an the and or of for to at in on how we our this key core main common general important additional
  other useful quick high level project repo repository codebase monorepo workspace development dev overview guides?
  guidelines? guidance conventions? standards? rules? patterns? best practices notes? details? reference summary tips
  strategy approach process workflows? instructions requirements policy glance deep dive section information working shared engineering
  coding operating (coding-)?agents? ai implementation expectations considerations facts statistics tasks misc miscellaneous extra
  etiquette hygiene idioms context default behaviou?rs? current specific de du des et la le les del y e do da dos und projet proyecto projeto projekt`);

export const DECISIONS: Topic = {
  name: 'design-choices',
  when: 'before you change a design, or to learn why it was chosen',
  nature: 'reference',
  keywords: anyOf('decisions? adrs?'),
  companions: anyOf('design architecture architectural technical log records made'),
};

/** For text that describes the code, and has no subject of its own. */
export const ON_NEW_GROUND = 'before you add a feature, or change code that is new to you';

export const HISTORY: Topic = {
  name: 'history-and-plans',
  when: 'to learn what has been done and what is planned',
  nature: 'reference',
  keywords: anyOf('history recent roadmap progress milestones? completed status'),
  companions: anyOf('changes updates work current implementation features version'),
};

const TESTING: Topic = {
  name: 'testing',
  when: 'before you write, change or run tests',
  nature: 'task',
  keywords: anyOf('tests? testing testes pruebas 测试.{0,2} テスト.{0,2} 테스트'),
  companions: anyOf(
    'unit integration e2e writing structure organi[sz]ation framework helpers coverage infrastructure architecture automated checks philosophy running locally quality',
  ),
};

/** The first that fits a title is its topic. */
const TOPICS: Topic[] = [
  DECISIONS,
  TESTING,
  {
    name: 'troubleshooting',
    suitsSkills: true,
    when: 'when something fails, or you need to debug',
    nature: 'task',
    keywords: anyOf('troubleshooting debugging debug faq problems solutions'),
    companions: anyOf('issues errors known build profiling'),
  },
  {
    name: 'pull-requests',
    when: 'before you branch, commit, or work on a pull request',
    nature: 'task',
    keywords: anyOf('commits? committing pull prs? git branch(es|ing)? changesets?'),
    companions: anyOf(
      'pre checklist requests? labels? ci messages? naming format conventional titles? descriptions? creating review flow responding comments',
    ),
  },
  {
    name: 'releasing',
    when: 'before you change a version or make a release',
    nature: 'task',
    keywords: anyOf('releases? releasing publishing versioning'),
    companions: anyOf('pipeline management'),
  },
  {
    name: 'deployment',
    when: 'before you deploy, or change the deployment',
    nature: 'task',
    keywords: anyOf('deploy(ing|ments?)? déploiement despliegue 部署 デプロイ 배포'),
    companions: anyOf('pipeline management production releases?'),
  },
  {
    name: 'ci',
    when: 'before you change CI, or when it fails',
    nature: 'task',
    keywords: anyOf('ci continuous'),
    companions: anyOf('cd pipelines? github actions integration'),
  },
  {
    name: 'setup',
    when: 'to set up a development environment',
    nature: 'task',
    keywords: anyOf('setup installation prerequisites'),
    companions: anyOf('local environment initial first time'),
  },
  {
    name: 'configuration',
    when: 'before you add, change or use a setting',
    nature: 'reference',
    keywords: anyOf('configuration config variables'),
    companions: anyOf('environment env files system management'),
  },
  {
    name: 'architecture',
    when: 'before you look for code, or add a file',
    nature: 'reference',
    keywords: anyOf(
      'structure layout map tree directories files locations organi[sz]ation packages modules crates estructura estrutura (projekt)?struktur структура .{0,6}(结构|構成|構造|구조)',
    ),
    companions: anyOf('directory file folder module package code source crate'),
  },
  {
    name: 'architecture',
    when: ON_NEW_GROUND,
    nature: 'reference',
    keywords: anyOf(
      'architecture architectural components concepts abstractions flow arquitectura arquitetura architektur архитектура .{0,4}(架构|アーキテクチャ|아키텍처).{0,2}',
    ),
    companions: anyOf('system design code data technical file layout crate package module'),
  },
  {
    name: 'database',
    when: 'before you change a table, a migration or a query',
    nature: 'task',
    keywords: anyOf('databases? db migrations?'),
    companions: anyOf('schemas? tables models? design operations management changes architecture structure'),
  },
  {
    name: 'api',
    when: 'before you add, change or call an endpoint',
    nature: 'task',
    keywords: anyOf('endpoints routes'),
    companions: anyOf('api rest http structure available'),
  },
  {
    name: 'translations',
    when: 'before you add or change text that users see',
    nature: 'task',
    keywords: anyOf('i18n l10n translations? internationali[sz]ation locali[sz]ation'),
    companions: anyOf('system'),
  },
  {
    name: 'changelog',
    when: 'before you commit a change that users will notice',
    nature: 'task',
    keywords: anyOf('changelog'),
    companions: anyOf('entries format updates'),
  },
  {
    name: 'running',
    when: 'before you start the application',
    nature: 'task',
    keywords: anyOf('running'),
    companions: anyOf('app applications? locally servers? services'),
  },
  {
    name: 'dependencies',
    when: 'before you add or upgrade a dependency',
    nature: 'reference',
    keywords: anyOf('dependenc(y|ies) libraries'),
    companions: anyOf('external'),
  },
  {
    name: 'tech-stack',
    when: 'before you choose a library or a tool',
    nature: 'reference',
    keywords: anyOf('tech technology technologies'),
    companions: anyOf('stack active dependencies'),
  },
  {
    name: 'reference',
    when: 'to find further documentation',
    nature: 'reference',
    keywords: anyOf('resources references links help reading'),
    companions: anyOf('further external related documentation getting'),
  },
  {
    name: 'examples',
    suitsSkills: true,
    when: 'when you want an example to follow',
    nature: 'reference',
    keywords: anyOf('examples? samples?'),
    companions: anyOf('complete full worked usage code'),
  },
  {
    name: 'documentation',
    when: 'before you change documentation, or anything that it describes',
    nature: 'guidance',
    keywords: anyOf('documentation docs'),
    companions: anyOf('writing style site'),
  },
  {
    name: 'reviewing',
    when: 'before you review a change',
    nature: 'task',
    keywords: anyOf('reviews? reviewing'),
    companions: anyOf('code checklist'),
  },
  {
    name: 'performance',
    when: 'before you measure or tune performance',
    nature: 'task',
    keywords: anyOf('benchmarks? benchmarking profiling optimi[sz]ation'),
    companions: anyOf('performance running'),
  },
  {
    name: 'conventions',
    when: 'before you write or review code',
    nature: 'convention',
    keywords: anyOf('style conventions? standards? patterns? practices guidelines'),
    companions: anyOf('code quality naming formatting linting design'),
  },
  HISTORY,
];

/** A title without the number or emoji in front of it. */
export function unnumbered(title: string): string {
  return title.replace(/^[^\p{L}\d`."“]*(\d+(\.\d+)*[a-z]?[.):]?\s+)?[^\p{L}\d`."“]*/u, '') || title;
}

/** As in "Step 2: …", "Option B — …" and "A1: …". */
const LABEL = /^\W*(\p{L}+ (\d[\d.]*[a-z]?|[A-Z])|[A-Z]\d+)(: |\. | [—–-] )(?=\S)/u;

/** As in "3.1 Format". Such a number is an address, and not a place in a series of steps. */
export const IN_AN_OUTLINE = /^\W*\d+\.\d/;

export const isNumbered = (title: string): boolean =>
  /^\W*(\d+(\.\d+)*[a-z]?[.):]? |(step|phase|stage) \d)/i.test(title) || LABEL.test(title);

/** The same, and without a label before it or the remark after a dash, a colon or a bracket. */
export function headOf(title: string): string {
  const [head = ''] = unnumbered(title.replace(LABEL, '')).split(/ [—–-]+ |: | \(|（/);
  return head.replace(/(?<=[\p{L}\d`)+#"”])[^\p{L}\d`)+#"”]+$/u, '').trim() || title;
}

const wordsOf = (title: string): string[] => headOf(title).match(/[\p{L}\d]+/gu) ?? [];

/** The topic of a title that is about nothing else. "Cache configuration" has none: it is about the cache. */
export function topicOf(title: string): Topic | undefined {
  // In "Codebase: package map", only the remark says what it is about.
  const said = subjectWordsOf(title) === '' ? title.replace(/^.*?( [—–-] |: )/, '') : title;
  const words = /^how (it|this) works$/i.test(title) ? ['architecture'] : wordsOf(said);
  return TOPICS.find(
    ({ keywords, companions }) =>
      words.some((word) => keywords.test(word)) &&
      words.every((word) => keywords.test(word) || companions?.test(word) || FILLER.test(word)),
  );
}

/** What a title is about: "Python" for "Python conventions". Empty if it says nothing, as "General notes" does. */
export function subjectWordsOf(title: string): string {
  const words = headOf(title).split(' ');
  const last = words.findLastIndex((word) => !FILLER.test(word) && word !== '&');
  return words.slice(0, last + 1).join(' ');
}
