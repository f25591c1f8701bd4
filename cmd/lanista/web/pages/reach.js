// What the goldens miss: the rules that they never reach, and the small changes that they would not notice.

import { listen } from './api.js';
import { parts } from './cells.js';
import { button, problemList } from './controls.js';
import { h } from './dom.js';
import { openAt } from './draft.js';
import { brief } from './failure.js';
import { app } from './store.js';
import { t } from './words.js';

/** A gap is a row that is not reached, or a change that is not noticed. Its anchor is where in the tables it is shown. */
/** @typedef {{ path: string, where: string, change?: string, anchor?: string }} Gap */

const SORTS = ['rows', 'formulas', 'lines', 'messages'];

/** @type {{ files: string, follow: boolean, reach: Reach, gaps: Gap[] } | undefined} */
let found;
let stop = new AbortController();

function files() {
  return `${app.rules.id} ${app.rules.version}`;
}

/** What was found holds only until the next save. */
function current() {
  if (found?.files === files()) return found;
  stop.abort();
  return undefined;
}

/** Once the gaps have been asked for, they are sought again after each save, until this is called. */
export function stopMeasuring() {
  stop.abort();
  found = found?.reach.done ? { ...found, follow: false } : undefined;
}

function measure() {
  /** @type {NonNullable<typeof found>} */
  const mine = (found = { files: files(), follow: true, reach: {}, gaps: [] });
  stop = new AbortController();
  listen('reach', {}, stop.signal, (/** @type {Reach} */ news) => {
    Object.assign(mine.reach, news);
    if (news.coverage || news.mutants) mine.gaps = gapsOf(mine.reach);
    app.draw();
  });
}

/** @param {(path: string) => Child} note */
function marked(note) {
  return app.rules.ruletext ? parts(app.rules.ruletext, undefined, { fixed: true, mark: note }) : [];
}

/** @param {Reach} reach @returns {Gap[]} */
function gapsOf({ coverage, mutants }) {
  const known = new Set();
  for (const part of marked((path) => void known.add(path))) part.draw();
  /** @type {(path: string) => string | undefined} */
  const anchor = (path) => (known.has(path) ? path : path.includes('.') ? anchor(path.slice(0, path.lastIndexOf('.'))) : undefined);
  return [
    ...(coverage?.missed ?? []).map(({ sort, name, where }) => ({ path: name, where, anchor: ['rows', 'formulas'].includes(sort) ? anchor(name) : undefined })),
    ...(mutants?.survivors ?? []).map(({ path, file, line, change }) => ({ path, where: `${file}:${line}`, change, anchor: /\.lua$/i.test(file) ? undefined : anchor(path) })),
  ];
}

/** @param {Gap} gap */
function label({ change }) {
  return change ? h('small.gap.unnoticed', {}, `${t('test_unnoticed')} `, h('code', {}, change.replaceAll(' -> ', ' → '))) : h('small.gap.unreached', {}, t('test_unreached'));
}

/** Draws what the goldens miss of a row, a cell, a formula or an option, once that has been sought. @param {string} path */
export function mark(path) {
  return current()?.gaps.filter((gap) => gap.anchor === path).map(label);
}

/** @param {Reach} reach */
function figures({ coverage, mutants }) {
  const sorts = SORTS.filter((sort) => coverage?.items[sort]);
  const reached = (/** @type {string} */ sort) => (coverage?.items[sort] ?? 0) - (coverage?.missed.filter((item) => item.sort === sort).length ?? 0);
  return h('ul.figures', {},
    sorts.map((sort) => h('li', {}, t(`test_reached_${sort}`, { n: reached(sort), count: coverage?.items[sort] ?? 0 }))),
    coverage && !sorts.length && h('li', {}, t('test_nothing_own')),
    mutants && h('li', {}, t('test_noticed', { n: mutants.noticed, count: mutants.changes })),
    Boolean(mutants?.harmless.length) && h('li', {}, t('test_harmless', { count: mutants?.harmless.length ?? 0 })));
}

/** Draws the tables that have gaps, and then lists the gaps that are in none. @param {Gap[]} gaps */
function gapsView(gaps) {
  const loose = gaps.filter((gap) => !gap.anchor);
  return [
    marked(mark).filter((part) => gaps.some((gap) => gap.anchor?.startsWith(`${part.value}.`))).map((part) => h('section.part', {}, h('h4', {}, part.label), part.draw())),
    loose.length > 0 && h('section', {}, h('h4', {}, t('test_elsewhere')),
      h('ul.loose', {}, loose.map((gap) => h('li', {}, button(brief(gap.where), () => openAt(gap.where), { class: 'quiet', title: gap.where }), h('code', {}, gap.path), label(gap))))),
  ];
}

export function reachView() {
  if (!current() && found?.follow && app.rules.ruletext) measure();
  const { reach, gaps = [] } = current() ?? {};
  const working = reach && !reach.done;
  const stale = reach?.mutants?.stale.map(({ name, where }) => ({ where, text: name }));
  return h('section.card', { id: 'reach', 'data-done': Boolean(reach?.done) },
    h('div.bar', {}, h('h3', {}, t('test_reach')),
      working
        ? h('div.work', {}, h('progress', { max: 1, value: reach.progress ?? 0 }), button(t('cancel'), () => (stopMeasuring(), app.draw()), { id: 'stop-measuring' }))
        : button(t('test_measure'), () => (measure(), app.draw()), { id: 'measure', disabled: !app.rules.ruletext })),
    h('p.hint', {}, t('test_reach_lead')),
    reach && [figures(reach), problemList(reach.problems), problemList(stale, t('test_stale')), gaps.length > 0 && h('p', {}, t('test_gaps_hint')), gapsView(gaps)]);
}
