// Try out: change the rules, and see what that does to the odds and the goldens.

import { ask, download, listen, problemsOf } from './api.js';
import { parts } from './cells.js';
import { chartView, goldensView, heatView } from './charts.js';
import { button, labelled, problemList, select } from './controls.js';
import { classes, h } from './dom.js';
import { entrantFields, filledIn, formOf, lineupOf, modeField } from './lineup.js';
import { keepChanges } from './own.js';
import { app, changed, kept, sets } from './store.js';
import { tunedView } from './tune.js';
import { capital, percent, say, t } from './words.js';

/** How long typing must pause before it is weighed, in milliseconds. */
const PAUSE = 400;

/**
 * @typedef {object} Findings
 * @property {boolean} [playable]
 * @property {Chart} [odds]
 * @property {Goldens} [goldens]
 * @property {Choice[]} [kinds]
 * @property {Tuned} [tuned]
 * @property {Map<string, HeatCell>} cells
 * @property {Map<string, HeatCell>} [old] the cells before the latest edit, until all have been weighed again
 */

/** @type {Findings} */
let found = { cells: new Map() };
/** The odds before the latest edit, shown faintly until there are new ones. @type {Chart | undefined} */
let stale;
/** @type {RuleText | undefined} */
let tried;
/** The latest changes that could be played. @type {string[]} */
let playable = [];
/** The kinds of the matchup that is charted in place of the line-up. @type {string[] | undefined} */
let pair;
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
  [found, stale, tried, playable, pair, faults, problems] = [{ cells: new Map() }, undefined, undefined, [], undefined, [], []];
}

/** The changes that the rulebook is shown with. */
export function changes() {
  return playable;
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

function entered() {
  pair = undefined;
  edited();
}

/** Weighs on from the figures that are shown. @param {number} [games] of the chart */
function resume(games = found.odds?.after.games) {
  const counts = [...found.cells.values()].flatMap((cell) => cell.games ?? []);
  stop();
  [work.stage, problems] = ['odds', []];
  weigh({ games, each: counts.length ? Math.min(...counts) : 0 });
  changed();
}

// Only so much long work is done at once, so a tab that is out of sight leaves its turn to others.
document.addEventListener('visibilitychange', () => {
  if (work.stage === 'narrow' && document.hidden) job.abort();
  else if (work.stage === 'narrow') resume();
});

/** A sample of two starts without its secrets, which lie folded, so that the first chart is that of a matchup. @param {Form} form */
function ownLineup(form) {
  const open = (/** @type {Row} */ row) => Object.entries(row.cells).filter(([name]) => !form.fields?.some((field) => field.name === name && field.secret));
  const sample = form.kinds && form.sample.length === 2 ? form.sample.map((row) => ({ ...row, cells: Object.fromEntries(open(row)) })) : form.sample;
  return lineupOf(kept().trial, { ...form, sample });
}

/** Returns what is to be weighed. */
function request() {
  const { trial } = kept();
  const form = formOf(trial);
  if (form) ownLineup(form);
  const own = filledIn(trial);
  return { ...own, entrants: pair?.map((kind) => ({ kind, cells: {}, person: false })) ?? own.entrants ?? [], sets: sets(trial.edits) };
}

/** @param {{ games?: number, each?: number }} [from] */
async function weigh(from) {
  const { signal } = (job = new AbortController());
  const asked = request();
  try {
    /** @type {RuleText} */
    const ruletext = await ask('tried', asked);
    if (signal.aborted) return;
    [tried, faults] = [ruletext, []];
    await listen('weigh', { ...asked, ...from, narrow: true }, signal, hear);
  } catch (error) {
    if (signal.aborted) return;
    [faults, work.stage] = [problemsOf(error), ''];
    app.draw();
  }
}

/** @param {boolean} all the matchups, and not the chart */
function tune(all) {
  stop();
  [work.stage, found.tuned, job] = ['tune', undefined, new AbortController()];
  listen('tune', { ...request(), all }, job.signal, (news) => {
    hear(news);
    if (news.tuned) resume();
  });
  changed();
  document.getElementById('work')?.scrollIntoView({ block: 'nearest' });
}

let drawing = false;

/** @param {News} news */
function hear({ stage, progress, odds, goldens, heat, cell, tuned, done, ...news }) {
  if (stage) work = { stage, progress: progress ?? 0, cancelled: false };
  if (news.playable) [found.playable, playable] = [true, sets(kept().trial.edits)];
  if (odds) [found.odds, stale] = [odds, undefined];
  if (goldens) found.goldens = goldens;
  if (heat) found.kinds = heat.kinds;
  if (cell) found.cells.set([cell.side, cell.first, cell.second].join(), cell);
  if (tuned) found.tuned = tuned;
  if (done) [work.stage, problems] = ['', news.problems ?? []];
  if (done && !found.playable && !problems[0]?.word) [faults, problems] = [problems, []];
  if (stage === 'narrow' || (done && !tuned && !news.problems)) [found.old, found.kinds] = [undefined, found.cells.size ? found.kinds : undefined];
  if (stage === 'narrow' && document.hidden) job.abort();
  if (drawing) return;
  drawing = true;
  setTimeout(() => {
    drawing = false;
    app.draw();
  }, 80);
}

/** Charts a matchup, or with none the line-up again. @param {HeatCell} [cell] */
function chartPair(cell) {
  [pair, stale, found.odds, found.tuned] = [cell && [cell.first, cell.second], found.odds ?? stale, undefined, undefined];
  resume(cell?.games);
  document.getElementById('work')?.scrollIntoView({ block: 'nearest' });
}

/** @param {(edits: Edits) => void} change */
function edit(change) {
  change(kept().trial.edits);
  restart(0);
  changed();
}

export function view() {
  const { trial } = kept();
  const { ruletext } = app.rules;
  const form = formOf(trial);
  if (!ruletext || !form) return null;
  const chart = found.odds ?? stale;
  const idle = Boolean(found.odds) && work.stage !== 'tune' && !problems.length;
  const close = () => {
    found.tuned = undefined;
    changed();
  };
  return h('div.trial', {},
    h('section.card.editor', {}, editor(ruletext, form), glance(chart),
      problemList(faults), changeList()),
    h('div.findings', {},
      h('section.card', {},
        h('div.bar', { id: 'work' }, h('h3', {}, t('odds')), progressView()),
        h('div.extras', {}, modeField(trial, form, entered),
          h('details', {}, h('summary', {}, say('ui.rules.entrant')), entrantFields({ form, lineup: ownLineup(form), problems: [], people: false, edited: entered }))),
        pair && h('div.bar.notice', {}, h('span', {}, t('try_pair')), button(t('try_back'), () => chartPair(), { id: 'unpair' })),
        problemList(problems),
        h('div', { id: 'odds', class: classes({ stale: !found.odds }) }, chart && chartView(chart, request().entrants.map((row) => given(form, row)))),
        chart && chart.names.length > 1 && button(t('tune_even'), () => tune(false), { id: 'tune', disabled: !idle })),
      found.tuned && tunedView(found.tuned, form.kinds ?? [], (some) => edit((edits) => Object.assign(edits, some)), close),
      found.kinds && heatView(found.kinds, found, chart?.parent ?? '', chartPair, button(t('tune_all'), () => tune(true), { id: 'tune-all', disabled: !idle })),
      found.goldens && goldensView(found.goldens)));
}

/** Spells the fields that an entrant is given, which may lie folded. @param {Form} form @param {Row} row */
function given(form, { cells }) {
  return (form.fields ?? []).filter((field) => Object.hasOwn(cells, field.name) && cells[field.name].trim())
    .map(({ name, label, choices }) => `${label}: ${choices?.find((choice) => String(choice.value) === cells[name])?.label ?? cells[name]}`).join(', ');
}

/** The odds in a line, for a screen too narrow to have the chart beside the editor. @param {Chart | undefined} chart */
function glance(chart) {
  return h('p.glance', { class: classes({ stale: !found.odds }) }, chart?.names.map((name, i) => `${capital(name)} ${percent(chart.after.entrants[i].win)}`).join(' · '));
}

function progressView() {
  const cancel = () => {
    stop(true);
    changed();
  };
  if (work.cancelled) return h('div.work', {}, h('span', { role: 'status' }, t('cancelled')), null, button(t('again'), () => resume(), { id: 'again' }));
  if (!work.stage) return h('div.work', { id: 'weighed' });
  return h('div.work', {}, h('span', { role: 'status' }, t(`stage_${work.stage}`)),
    h('progress', { value: work.progress, 'aria-label': t(`stage_${work.stage}`) }), button(t('cancel'), cancel, { id: 'cancel' }));
}

/** @param {RuleText} ruletext @param {Form} form */
function editor(ruletext, form) {
  const { trial } = kept();
  const all = parts(ruletext, tried, { edits: trial.edits, edited, onTop: true });
  const kinds = ruletext.tables?.find((table) => table.kind === 'records' && table.rows[0]?.key === form.kinds?.[0].value);
  const part = all.find((one) => one.value === (trial.table || `records.${kinds?.name}`)) ?? all[0];
  return [
    h('div.bar', {}, h('h2', {}, t('try')), part && labelled(t('part'), select(all, part.value, (value) => (trial.table = value), { id: 'part' }), 'inline')),
    h('p.hint', {}, t('try_lead')),
    h('div.part', { key: part?.value }, part ? part.draw() : say('ui.rules.empty')),
  ];
}

function changeList() {
  const { edits } = kept().trial;
  const paths = Object.keys(edits);
  const drop = (/** @type {string[]} */ some) => edit(() => some.forEach((path) => delete edits[path]));
  const sound = paths.length > 0 && Boolean(found.playable) && !faults.length && !problems.length;
  return h('div.changes', {},
    h('ul', { 'aria-label': say('ui.rules.changes') }, paths.map((path) => h('li', {},
      h('code', {}, `${path} = ${edits[path]}`), button('×', () => drop([path]), { class: 'quiet', 'aria-label': `${t('undo')}: ${path}` })))),
    paths.length > 0 && faults.length > 0 && h('p.hint', {}, t('try_unplayable')),
    paths.length > 0 && h('fieldset.keeping', { disabled: !sound }, keepChanges(edits, () => drop(paths))),
    h('div.actions', {},
      button(t('try_download'), () => download('variant', { sets: sets(edits) }), { id: 'save-variant', disabled: !sound }),
      button(t('reset'), () => drop(paths), { id: 'reset', disabled: !paths.length })));
}
