// Try out: change the rules, and see what that does to the odds and the goldens.

import { ask, download, listen, problemsOf } from './api.js';
import { formulaFields, optionFields, tableFields } from './cells.js';
import { chartView, goldensView, heatView } from './charts.js';
import { button, labelled, problemList, select, tick } from './controls.js';
import { classes, h } from './dom.js';
import { entrantFields, filledIn, formOf, lineupOf, modeField } from './lineup.js';
import { app, changed, kept, sets } from './store.js';
import { capital, say, t } from './words.js';

/** How long typing must pause before it is weighed, in milliseconds. */
const PAUSE = 400;

/**
 * @typedef {object} Findings
 * @property {Chart} [odds]
 * @property {Goldens} [goldens]
 * @property {Choice[]} [kinds]
 * @property {Map<string, HeatCell>} cells
 * @property {Map<string, HeatCell>} [old] the cells before the latest edit, until all have been weighed again
 */

/** @type {Findings} */
let found = { cells: new Map() };
/** The odds before the latest edit, shown faintly until there are new ones. @type {Chart | undefined} */
let stale;
/** @type {RuleText | undefined} */
let tried;
/** What is wrong with the edits. @type {Problem[]} */
let faults = [];
/** What stopped the weighing. @type {Problem[]} */
let problems = [];
let work = { stage: '', progress: 0, cancelled: false };
let job = new AbortController();
let timer = 0;

export async function enter() {
  restart(0);
}

export function leave() {
  stop();
  [found, stale, tried, faults, problems] = [{ cells: new Map() }, undefined, undefined, [], []];
}

function stop(cancelled = false) {
  clearTimeout(timer);
  job.abort();
  work = { stage: '', progress: 0, cancelled };
}

/** @param {number} wait */
function restart(wait) {
  stop();
  stale = found.odds ?? stale;
  [found, problems] = [{ cells: new Map(), kinds: found.kinds, old: new Map([...found.old ?? [], ...found.cells]) }, []];
  if (!app.rules.ruletext) return;
  work.stage = 'odds';
  timer = setTimeout(weigh, wait);
}

function edited() {
  restart(PAUSE);
}

async function weigh() {
  const { signal } = (job = new AbortController());
  const { trial } = kept();
  const request = { ...filledIn(trial), sets: sets(trial.edits), thorough: trial.thorough };
  try {
    /** @type {RuleText} */
    const ruletext = await ask('tried', request);
    if (signal.aborted) return;
    [tried, faults] = [ruletext, []];
    await listen('weigh', request, signal, hear);
  } catch (error) {
    if (signal.aborted) return;
    [faults, work.stage] = [problemsOf(error).map((fault) => ({ ...fault, where: fault.where?.replace('--set', '') })), ''];
    app.draw();
  }
}

let drawing = false;

/** @param {News} news */
function hear({ stage, progress, odds, goldens, heat, cell, done, ...news }) {
  if (stage) work = { stage, progress: progress ?? 0, cancelled: false };
  if (odds) [found.odds, stale] = [odds, undefined];
  if (goldens) found.goldens = goldens;
  if (heat) found.kinds = heat.kinds;
  if (cell) found.cells.set([cell.side, cell.first, cell.second].join(), cell);
  if (done) [work.stage, problems] = ['', news.problems ?? []];
  if (done && !problems.length) found.old = undefined;
  if (done && !found.cells.size) found.kinds = undefined;
  if (drawing) return;
  drawing = true;
  setTimeout(() => {
    drawing = false;
    app.draw();
  }, 80);
}

export function view() {
  const { trial } = kept();
  const { ruletext } = app.rules;
  const form = formOf(trial);
  if (!ruletext || !form) return null;
  const lineup = lineupOf(trial, form);
  const pair = (/** @type {string[]} */ kinds) => {
    lineup.entrants = kinds.map((kind) => ({ kind, cells: {}, person: false }));
    restart(0);
    changed();
  };
  const chart = found.odds ?? stale;
  return h('div.trial', {},
    h('section.card.editor', {}, editor(ruletext), problemList(faults), changes()),
    h('div.findings', {},
      h('section.card', {},
        h('div.bar', {}, h('h3', {}, t('odds')), progressView()),
        h('div.extras', {}, modeField(trial, form, edited),
          h('details', {}, h('summary', {}, say('ui.rules.entrant')), entrantFields({ form, lineup, problems: [], people: false, edited }))),
        problemList(problems),
        h('div', { id: 'odds', class: classes({ stale: !found.odds }) }, chart && chartView(chart)),
        (trial.thorough || chart?.method === 'simulated') && tick(t('thorough'), trial.thorough, (on) => {
          trial.thorough = on;
          edited();
        })),
      found.kinds && heatView(found.kinds, found, chart?.parent ?? '', pair),
      found.goldens && goldensView(found.goldens)));
}

function progressView() {
  const again = () => {
    restart(0);
    changed();
  };
  const cancel = () => {
    stop(true);
    changed();
  };
  if (work.cancelled) return h('div.work', {}, h('span', { role: 'status' }, t('cancelled')), null, button(t('again'), again, { id: 'again' }));
  if (!work.stage) return h('div.work', { id: 'weighed' });
  return h('div.work', {}, h('span', { role: 'status' }, t(`stage_${work.stage}`)),
    h('progress', { value: work.progress, 'aria-label': t(`stage_${work.stage}`) }), button(t('cancel'), cancel, { id: 'cancel' }));
}

/** @param {RuleText} ruletext */
function editor(ruletext) {
  const { trial } = kept();
  const editing = { edits: trial.edits, edited };
  const id = (/** @type {RuleTable} */ table) => `${table.kind}.${table.name}`;
  const tables = (/** @type {RuleText | undefined} */ of) => [...of?.tables ?? [], ...of?.modifiers ?? []];
  const parts = tables(ruletext).map((table) => ({
    value: id(table), label: capital(table.title), draw: () => tableFields(table, tables(tried).find((one) => id(one) === id(table)), editing),
  }));
  const { options, formulas } = ruletext;
  if (options) parts.unshift({ value: 'options', label: say('ui.rules.options'), draw: () => optionFields(options, editing) });
  if (formulas) parts.push({ value: 'formulas', label: say('ui.rules.formulas'), draw: () => formulaFields(formulas, editing) });
  const kinds = tables(ruletext).find((table) => table.kind === 'records' && table.rows[0]?.key === formOf(trial)?.kinds?.[0].value);
  const part = parts.find((one) => one.value === (trial.table || (kinds && id(kinds)))) ?? parts[0];
  return [
    h('div.bar', {}, h('h2', {}, t('try')), part && labelled(t('part'), select(parts, part.value, (value) => (trial.table = value), { id: 'part' }), 'inline')),
    h('p.hint', {}, t('try_lead')),
    h('div.part', { key: part?.value }, part ? part.draw() : say('ui.rules.empty')),
  ];
}

function changes() {
  const { edits } = kept().trial;
  const paths = Object.keys(edits);
  const drop = (/** @type {string[]} */ some) => {
    for (const path of some) delete edits[path];
    restart(0);
    changed();
  };
  return h('div.changes', {},
    h('ul', { 'aria-label': say('ui.rules.changes') }, paths.map((path) => h('li', {},
      h('code', {}, `${path} = ${edits[path]}`), button('×', () => drop([path]), { class: 'quiet', 'aria-label': `${t('undo')}: ${path}` })))),
    h('div.actions', {},
      button(t('save_variant'), () => download('variant', { sets: sets(edits) }), { id: 'save-variant', class: 'primary', disabled: !paths.length || faults.length > 0 }),
      button(t('reset'), () => drop(paths), { id: 'reset', disabled: !paths.length })));
}
