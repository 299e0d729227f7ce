// Words that stand for one another in a rule. A word may be in several groups, and regular endings need not be listed.
import { getOrSet, lazy } from '../../core/memo.js';
import { termsOf } from '../../core/text/terms.js';

const VERBS = `
  start begin open prefix lead kick, end finish close suffix terminate, stop cease halt quit discontinue end drop retire sunset,
  delete remove purge erase wipe drop discard prune destroy clear clean tear torn evict strip, continue keep stay remain,
  keep retain preserve store save persist hold live put place belong sit reside host locate go,
  create make generate produce build emit write author, add append attach include insert carry contain hold bear ship come,
  change modify edit alter update mutate touch amend rewrite, replace swap substitute switch, move migrate relocate,
  run execute invoke launch perform trigger fire call apply happen occur, call invoke hit query contact talk reach access request,
  send deliver dispatch emit post publish push transmit forward route pass stream submit, ship release publish deploy cut distribute,
  return respond reply answer yield give serve, get fetch retrieve load read obtain pull receive take download acquire,
  show display render print present surface expose reveal disclose leak output write list, hide conceal mask redact obscure,
  log record write track capture note report document, check verify validate confirm ensure assert inspect enforce vet scan,
  require demand mandate insist, allow permit accept tolerate support take, ban forbid prohibit disallow bar block refuse reject deny,
  disable deactivate suppress silence mute, enable activate, limit cap restrict bound, expire lapse, last take, retry attempt try,
  cancel abort abandon kill interrupt, fail break, raise throw, notify alert page warn tell inform announce, ask prompt,
  own maintain handle manage, approve review, follow conform comply adhere match obey meet satisfy, split divide partition shard,
  combine merge join batch bundle group, pick select adopt prefer favor favour prioritize, compute calculate derive measure count,
  convert transform translate map normalize, encode serialize format, name call label, mark tag label flag annotate,
  define declare specify set configure describe give express, pin lock fix freeze, queue enqueue, wrap enclose, sort order rank,
  provide offer supply expose export, rotate renew refresh, resize scale shrink, reset restart reboot, evaluate score assess,
  bump increment increase raise, decrease lower reduce, enter join, find search look locate query, base build power back run,
  override beat win, mock stub fake, protect guard gate secure, extend inherit subclass, run operate work function,
  confine restrict isolate, write code implement, fill populate, wait await, cover include, share reuse, treat consider regard,
  truncate shorten trim crop, drop fall sink, detect determine identify infer recognize, read view see, shuffle randomize, expire vanish disappear,
  register enrol enroll, depend rely`;

const OTHERS = `
  require mandatory compulsory obligatory necessary, limit cap maximum ceiling budget, minimum least floor oldest lowest,
  expire expiry timeout lifetime ttl, approve approval signoff, own owner responsible, immutable unchangeable frozen,
  identical equal, single sole, entire whole full complete, large larger big bigger greater, small smaller less fewer,
  ahead advance beforehand prior, newest latest recent current, first initial, last final, fast quick, straight directly, down unavailable unreachable offline, separate dedicated distinct,
  next beside alongside adjacent, nearest closest, inside within, weekly week, monthly month, daily day, nightly night,
  hourly hour, yearly year annual, quarterly quarter, business working, inactive idle, default fallback,
  user customer people person, engineer developer contributor, team group squad, admin administrator,
  folder directory, file document, function method, parameter argument option flag, setting configuration option,
  field column property attribute, row record entry item, library package crate dependency module, schema spec,
  service server backend, job task, error failure exception fault, bug defect, ticket issue, font typeface,
  image picture photo, message notification, email mail, identifier id, url link address, endpoint route,
  secret credential, text string, size length, time duration, kind type, machine host node, state data,
  pipeline workflow, data dataset, payload body, source code, public exported, euro eur, dollar usd,
  production prod, development dev, developer dev, application app, environment envs, database dbs, directory dir, library lib,
  parameter param, argument arg, authentication auth, authorization auth, specification spec, information info, deploy deployment,
  temporary temp, asynchronous async, synchronous sync, organization org, performance perf, package pkg, automatic auto`;

const verbs = lazy(() => new Set(termsOf(VERBS)));

const synonymsByTerm = lazy(() => {
  const byTerm = new Map<string, Set<string>>();
  for (const group of `${VERBS},${OTHERS}`.split(',').map(termsOf)) {
    for (const term of group) for (const other of group) getOrSet(byTerm, term, () => new Set<string>()).add(other);
  }
  return byTerm;
});

export function areSynonyms(word: string, other: string): boolean {
  return (
    synonymsByTerm()
      .get(String(termsOf(word)))
      ?.has(String(termsOf(other))) ?? false
  );
}

export function isCommonVerb(term: string): boolean {
  return verbs().has(term);
}
