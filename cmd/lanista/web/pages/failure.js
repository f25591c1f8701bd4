// A golden that fails: where it parts from the rules, and its story beside the one that they now give.

import { problemList } from './controls.js';
import { classes, h } from './dom.js';
import { t } from './words.js';

/** How many lines that are alike are shown on each side of a difference, and how many rows in all. */
const [AROUND, MOST_ROWS] = [2, 300];

/** Leaves out a place's folders, but the last. @param {string} [where] */
export function brief(where = '') {
  return where.split('/').slice(-2).join('/');
}

/** @param {Failure} failure @param {boolean} inherited */
export function failureView(failure, inherited) {
  const { expected, actual, behind, rows = [], typed } = failure;
  return [
    problemList(failure.faults?.map((fault) => ({ ...fault, where: brief(fault.where) }))),
    expected && h('dl.parting', {},
      h('dt', {}, t('test_expected')), h('dd', {}, h('code', {}, expected)),
      h('dt', {}, t('test_actual')), h('dd', {}, h('code', {}, actual))),
    behind && h('details', {}, h('summary', {}, t('test_behind')),
      behind.map(({ text, where }) => h('div.behind', {}, h('code', {}, text), h('small', {}, brief(where))))),
    typed ? typedView(typed, failure.line, rows) : rows.length > 0 && storiesView(rows, inherited),
  ];
}

/** @param {string} then @param {Child} body */
function sides(then, body) {
  return h('div.stories', { tabindex: 0 }, h('table', {},
    h('thead', {}, h('tr', {}, h('th', { scope: 'col' }, then), h('th', { scope: 'col' }, t('test_now')))), h('tbody', {}, body)));
}

/** @param {StoryRow[]} rows @param {boolean} inherited */
function storiesView(rows, inherited) {
  const cell = (/** @type {StoryLine | undefined} */ line, /** @type {string} */ side) => h(`td.${side}`, { class: line?.style ?? 'blank' }, line?.text);
  if (rows.every((row) => row.same)) return h('p.hint', {}, t('test_same_story'));
  return sides(t(inherited ? 'test_then_parent' : 'test_then'), fold(rows).map((row) => typeof row === 'number'
    ? h('tr.fold', {}, h('td', { colspan: 2 }, t('test_left_out', { count: row })))
    : h('tr', { class: classes({ differs: !row.same }) }, cell(row.then, 'then'), cell(row.now, 'now'))));
}

/** Puts a count in the place of the rows that are far from any difference, or too many. Both endings stay. @param {StoryRow[]} rows */
function fold(rows) {
  /** @type {(StoryRow | StoryRow[])[]} */
  const shown = [];
  rows.forEach((row, i) => {
    const near = rows.slice(Math.max(i - AROUND, 0), i + AROUND + 1).some((other) => !other.same);
    const last = shown.at(-1);
    if ((near && shown.length < MOST_ROWS) || i >= rows.length - AROUND) shown.push(row);
    else if (Array.isArray(last)) last.push(row);
    else shown.push([row]);
  });
  return shown.map((some) => (!Array.isArray(some) ? some : some.length === 1 ? some[0] : some.length));
}

/** @param {string[]} lines @param {number | undefined} failing from 1 @param {StoryRow[]} rows */
function typedView(lines, failing, rows) {
  return sides(t('test_typed'), h('tr', {},
    h('td.then', {}, lines.map((line, i) => h('p', { class: classes({ differs: i + 1 === failing }) }, h('code', {}, line)))),
    h('td.now', {}, rows.slice(-MOST_ROWS).map(({ now }) => h('p', { class: now?.style }, now?.text)))));
}
