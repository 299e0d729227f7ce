// The subjects that most instruction files cover, and when a session needs each.
import { anyOf, FILLER, subjectWordsOf, wordsOf } from './titles.js';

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

export const DECISIONS: Topic = {
  name: 'design-choices',
  when: 'before you change a design, or to learn why it was chosen',
  nature: 'reference',
  keywords: anyOf('decisions? adrs?'),
  companions: anyOf('design architecture architectural technical log records made'),
};

export const ON_ALL_CODE = 'before you write or review code';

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
      'pre checklist requests? labels? ci messages? naming format conventional titles? descriptions? creating review flow responding comments lifecycle baseline style',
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
    when: 'before you add a feature, or change code that is new to you',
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
    when: ON_ALL_CODE,
    nature: 'convention',
    keywords: anyOf('style conventions? standards? patterns? practices guidelines'),
    companions: anyOf('code quality naming formatting linting design'),
  },
  HISTORY,
];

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

/** Whether a title names a task among other things, as "Playwright testing" does. */
export function isNearTask(title: string): boolean {
  return TOPICS.some(({ nature, keywords }) => nature === 'task' && wordsOf(title).some((word) => keywords.test(word)));
}
