// Test: the ruleset's own goldens, those that it inherits, and what they miss.

import { ask, attempt, listen, problemsOf } from './api.js';
import { button, problemList } from './controls.js';
import { h } from './dom.js';
import { openAt } from './draft.js';
import { failureView } from './failure.js';
import { forgetSaved, keepView } from './keep.js';
import { reachView, stopMeasuring } from './reach.js';
import { open } from './replay.js';
import { app } from './store.js';
import { tally, testAgain, verdicts } from './verdict.js';
import { t } from './words.js';

/** @typedef {{ name: string, inherited: boolean }} Golden */

/** The failure that was clicked, or null for none at all. Until then it is the first of the ruleset's own. @type {Golden | null | undefined} */
let chosen;
/** @type {{ key: string, name?: string, failure?: Failure }} */
let shown = { key: '' };
/** What could not be accepted. It outlasts the news of those that were. @type {Problem[] | undefined} */
let refused;
let accepting = false;

export async function enter() {}

export function leave() {
  [chosen, shown, refused] = [undefined, { key: '' }, undefined];
  forgetSaved();
  stopMeasuring();
}

/** @param {Tally | undefined} some */
function failing(some) {
  return some?.tests.filter((test) => test.error) ?? [];
}

/** @returns {Golden | undefined} */
function unfolded() {
  const run = verdicts();
  if (chosen === null || !app.rules.ruletext) return undefined;
  if (chosen && failing(chosen.inherited ? run.inherited : run.own).some((test) => test.name === chosen?.name)) return chosen;
  return failing(run.own).map(({ name }) => ({ name, inherited: false }))[0];
}

/** Fetches the failure that is unfolded, whenever that, the files or the language have changed. */
export async function drawn() {
  const golden = unfolded();
  const key = JSON.stringify([golden, app.rules.version, app.rules.language]);
  if (!golden || key === shown.key || !verdicts().fresh) return;
  /** @type {typeof shown} */
  const mine = (shown = { key, name: golden.name });
  mine.failure = await ask('failure', golden).catch((error) => ({ faults: problemsOf(error) }));
  app.draw();
}

/** @param {Record<string, string>} stamps */
function accept(stamps) {
  if (accepting) return;
  accepting = true;
  attempt(async () => {
    await listen('accept', { stamps }, new AbortController().signal, (news) => (refused = news.problems));
    await app.take(app.rules.id);
    if (refused) testAgain();
  }).then(() => (accepting = false));
}

/** @param {string} name */
function label(name) {
  return name.slice(name.lastIndexOf('/') + 1).replace(/\.golden(\.txt)?$/i, '');
}

/** @param {string} name @param {string} words @param {string} look */
function replayButton(name, words, look) {
  const listed = app.rules.goldens?.some((golden) => golden.value === name);
  return button(words, () => attempt(() => open({ golden: name })), { class: look, disabled: !listed });
}

/** Says what can be done about a failure. @param {Failure} failure @param {boolean} inherited */
function advice({ stamp, expects }, inherited) {
  if (inherited) return t('test_not_own');
  if (!app.rules.own) return t('shelf_not_own', { name: app.rules.id });
  if (expects) return t(stamp ? 'test_expects_stay' : 'test_expects_only');
  return t(stamp ? 'test_accept_hint' : 'test_mend');
}

/** @param {Verdict} test @param {boolean} inherited */
function failureItem({ name }, inherited) {
  const golden = unfolded();
  const isOpen = golden?.name === name && golden.inherited === inherited;
  const failure = isOpen && shown.name === name ? shown.failure : undefined;
  const { stamp } = failure ?? {};
  const toggle = () => {
    chosen = isOpen ? null : { name, inherited };
    app.draw();
  };
  return h('li.failure', { key: name, 'data-golden': label(name) },
    button(label(name), toggle, { class: 'quiet', title: name, 'aria-expanded': String(isOpen) }),
    failure && h('div.told', {},
      failureView(failure, inherited),
      h('div.actions', {},
        stamp && button(t('test_accept'), () => accept({ [name]: stamp }), { id: 'accept', class: 'primary' }),
        !inherited && !stamp && button(t('test_edit'), () => openAt(`${name}:${failure.line ?? 1}`), { id: 'edit-test' }),
        replayButton(name, t('replay'), ''),
        h('p.hint', {}, advice(failure, inherited)))));
}

/** @param {Tally} some @param {boolean} inherited */
function lists(some, inherited) {
  const passing = some.tests.filter((test) => !test.error);
  return [
    h('ul.failures', {}, app.rules.ruletext && failing(some).map((test) => failureItem(test, inherited))),
    passing.length > 0 && h('details', {}, h('summary', {}, t('test_passing', { count: passing.length })),
      h('ul.goldens', {}, passing.map(({ name }) => h('li', {}, replayButton(name, label(name), 'quiet'))))),
  ];
}

/** @param {ReturnType<typeof verdicts>} run */
function ownView({ own, stamps = {}, fresh }) {
  const acceptable = fresh && failing(own).some((test) => stamps[test.name]);
  return h('section.card', { id: 'own', 'aria-busy': String(!fresh) },
    h('div.bar', {},
      h('h3', {}, t('goldens')),
      acceptable && button(t('test_accept_all'), () => accept(stamps), { id: 'accept-all' })),
    h('p.verdict', { role: 'status', class: !own ? 'running' : own.passed && !own.failed ? 'passes' : 'fails' }, own ? tally(own) : t('test_running')),
    problemList(refused),
    own && (own.tests.length ? lists(own, false) : h('p.hint', {}, t('test_none_hint'))));
}

/** @param {ReturnType<typeof verdicts>} run */
function inheritedView({ inherited, done }) {
  if (!inherited?.tests.length) return null;
  return h('section.card', { id: 'inherited', 'aria-busy': String(!done) },
    h('h3', {}, t('test_inherited')),
    h('p.verdict', {}, t('test_differ', { n: inherited.failed, count: inherited.tests.length })),
    lists(inherited, true));
}

export function view() {
  const run = verdicts();
  return h('div.library.tests', { 'data-done': Boolean(run.done) },
    h('div.bar', {},
      h('div.lead', {}, h('h2', {}, t('test')), h('p', {}, t('test_lead'))),
      !run.done && h('div.work', {}, h('progress', { max: 1, value: run.progress ?? 0, 'aria-label': t('test_running') }))),
    keepView(),
    run.problems ? h('div', {}, problemList(run.problems), button(t('again'), testAgain)) : [ownView(run), inheritedView(run)],
    reachView());
}
