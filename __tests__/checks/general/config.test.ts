import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { config, MARKED } from '../../helpers/samples.js';

const waiving = (line: string) => ({ body: `${MARKED}\n\nCold-start-waive: ${line}` });

fires('config', {
  'a change': { head: config('size: { max-lines: 300 }'), finds: { severity: 'notice' } },
  'an unknown key': {
    head: config('size:\n  max-line: 300\n'),
    finds: { severity: 'error', line: 2, message: saying('`max-lines`') },
  },
  'an unknown check': { head: config('checks: { dairy: off }'), finds: { message: saying('`diary`') } },
  'a wrong type': { head: config('size: { max-lines: many }'), finds: { message: saying('whole number') } },
  'broken YAML': { head: config('size: [') },
  'the mending of a broken file': { base: config('sise: 1'), head: config(''), finds: { severity: 'notice' } },
  'a waiver without a reason': {
    ...waiving('unrecorded-decision'),
    finds: { severity: 'warning', fix: saying('Cold-start-waive: unrecorded-decision-') },
  },
  'the offered line, unfilled': waiving('unrecorded-decision <reason>'),
  'a misspelt waiver': { ...waiving('unrecorded-decison in the handbook'), finds: { fix: saying('in the handbook') } },
  'an unused waiver': waiving('file-size it is generated'),
  'a waiver without its label': {
    ...waiving('unrecorded-decision in the handbook'),
    base: config('waivers: { label: waived }'),
  },
});
staysQuiet('config', {
  'an unchanged file': { base: config('checks: { diary: off }') },
  'empty sections': { base: config('size:\ndecisions:\n  records:\nchecks:\n') },
  'UTF-16': { base: { '.github/cold-start.yml': Buffer.from('\uFEFFsize: { max-lines: 300 }\r\n', 'utf16le') } },
  'a sound waiver': waiving('unrecorded-decision in the handbook'),
  'a quoted waiver': { body: '> Cold-start-waive: file-size' },
});
