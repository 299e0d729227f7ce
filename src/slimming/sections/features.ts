// What the section model sees of a section. The names are those in weights.json, so any change here needs retraining.
import { sum, unique } from '../../core/collections.js';
import { isWithin } from '../../core/text/line-range.js';
import type { Block } from '../../core/text/markdown.js';
import { termsOf } from '../../core/text/terms.js';
import type { InstructionFile } from '../../instructions/instruction-files.js';
import { everydayCommandLines } from './commands.js';
import { blocksIn, linesIn, sectionsAbove, type Section } from './outline.js';
import { FORCES, hasRule, wordsOutsideCode } from './rules.js';

export type Features = Map<string, number>;

/** The start of a text says enough of what it is, and a long one would drown its title. */
const MAX_CHARACTERS = 1_500;
const NAMES_A_PAGE = /(?<!:\/\/\S{0,200})\.md\b/;

/** Few labelled files are in other languages, so the commonest words of titles are put into English. */
const IN_ENGLISH = Object.entries({
  project: /\b((du|del|do) )?(projet|proyecto|projeto)\b|projekt|项目|プロジェクト|프로젝트/gi,
  structure: /estructura|estrutura|struktur|структура|结构|構成|構造|구조/gi,
  architecture: /arquitec?tura|architektur|архитектура|架构|アーキテクチャ|아키텍처/gi,
  testing: /\btestes\b|pruebas|测试|テスト|테스트/gi,
  deployment: /déploiement|despliegue|部署|デプロイ|배포/gi,
  commands: /comandos|commandes|befehle|команды|命令|コマンド|명령어?/gi,
  overview: /vue d'ensemble|vis[aã]o geral|descripci[oó]n|概述|概要|简介|개요/gi,
  rules: /règles|reglas|regras|regeln|правила|规则|ルール|규칙/gi,
});

/** Unlike a search, this needs words such as "never", "before" and "every". */
function wordsIn(text: string): string[] {
  return (text.slice(0, MAX_CHARACTERS).match(/[\p{L}\d]+|\p{Extended_Pictographic}/gu) ?? []).flatMap((word) => {
    const terms = termsOf(word);
    return terms.length > 0 ? terms : word.toLowerCase();
  });
}

const pairsOf = (words: string[]): string[] => words.slice(1).map((word, index) => `${words[index] ?? ''} ${word}`);

/** Training sees each section this way too, so that a telling title is enough where the text says little. */
export const titleAlone = (features: Features): Features =>
  new Map([...features].filter(([name]) => name.startsWith('title:')));

export function featuresOf(section: Section, file: InstructionFile): Features {
  const features: Features = new Map();
  // Each family weighs the same however many words it has.
  const add = (family: string, words: string[], weight = 1): void => {
    const distinct = unique(words);
    for (const word of distinct) features.set(`${family}:${word}`, weight / Math.sqrt(distinct.length));
  };
  const own = section.passages.flatMap((passage) => passage.blocks);
  const blocks = own.length > 0 ? own : blocksIn(section);
  const prose = blocks.filter(({ kind }) => kind !== 'code');
  const title = wordsIn(IN_ENGLISH.reduce((text, [word, forms]) => text.replace(forms, ` ${word} `), section.title));
  const above = sectionsAbove(section);
  const words = wordsIn(prose.map(({ text }) => wordsOutsideCode(text)).join('\n'));
  add('title', title);
  add('title', pairsOf(['^', ...title, '$']), 0.5);
  add('above', wordsIn(above.map((one) => one.title).join(' ')));
  add('below', wordsIn(section.children.map((one) => one.title).join(' ')), 0.5);
  add('text', words, 2);
  add(
    'opening',
    prose.flatMap(({ text }) => wordsIn(text.slice(0, 40)).slice(0, 1)),
  );
  add('code', wordsIn(blocks.map(({ kind, text }) => (kind === 'code' ? text : text.match(/`[^`]+`/g))).join(' ')));
  add('path', wordsIn(file.path), 0.5);

  const linesOf = (some: Block[]): number => sum(some, (block) => linesIn(block).length);
  const share = (holds: (block: Block) => boolean): number => linesOf(blocks.filter(holds)) / (linesOf(blocks) || 1);
  const shapes = {
    [`${file.role} at depth ${Math.min(above.length, 2)}`]: 1,
    [`size ${Math.round(Math.log2(linesOf(blocks) + 1))}`]: 1,
    [`place ${Math.floor((8 * section.line) / file.document.lines().length)}`]: 1,
    title: Number(section.isTitle),
    nested: Number(file.guidedFolder !== '.'),
    empty: Number(own.length === 0),
    code: share(({ kind }) => kind === 'code'),
    table: share(({ kind }) => kind === 'row'),
    list: share(({ listDepth }) => listDepth > 0),
    pages: share(({ kind, text }) => kind !== 'code' && NAMES_A_PAGE.test(text)),
    commands: Number(everydayCommandLines(file).some((line) => blocks.some((block) => isWithin(block, line)))),
  };
  for (const [name, value] of Object.entries(shapes)) features.set(`shape:${name}`, value);
  for (const force of FORCES) {
    features.set(
      `rules:${force}`,
      share((block) => hasRule(block, force)),
    );
    features.set(`rules:some ${force}`, Number(blocks.some((block) => hasRule(block, force))));
  }
  return features;
}
