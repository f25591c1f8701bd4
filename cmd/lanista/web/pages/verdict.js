// The goldens' verdict on the ruleset in hand, which is sought afresh after each save.

import { attempt, listen } from './api.js';
import { button } from './controls.js';
import { app } from './store.js';
import { t } from './words.js';

export { mark } from './reach.js';

/** @type {TestRun} */
let run = {};
/** The last verdict stays in sight until the next is in, if it was of the same ruleset. */
let tested = { id: '', version: -1, fresh: false };
let stop = new AbortController();

/** Returns how the goldens stand, and has them run if the files have changed. */
export function verdicts() {
  const { id, version } = app.rules;
  if (id !== tested.id || version !== tested.version) {
    run = id === tested.id ? { own: run.own, inherited: run.inherited } : {};
    tested = { id, version, fresh: false };
    stop.abort();
    stop = new AbortController();
    listen('test', {}, stop.signal, hear);
  }
  return { ...run, fresh: tested.fresh };
}

/** @param {TestRun} news */
function hear(news) {
  const slight = news.progress !== undefined && news.progress < (run.progress ?? 0) + 0.05;
  if (slight || !Object.keys(news).length) return;
  run = news.problems ? news : { ...run, ...news };
  tested.fresh ||= Boolean(news.own ?? news.problems);
  app.draw();
}

export function testAgain() {
  tested.version = -1;
  app.draw();
}

/** Says how a ruleset's own goldens went. @param {Tally} own */
export function tally({ passed, failed }) {
  if (!passed && !failed) return t('test_none');
  return t(failed ? 'test_some_fail' : 'test_all_pass', { passed, failed });
}

/** Draws the verdict, as a way to the Test page. */
export function verdictView() {
  const { own, fresh, problems } = verdicts();
  const state = !fresh ? 'running' : own?.passed && !own.failed ? 'passes' : 'fails';
  const words = own && fresh ? tally(own) : t(problems ? 'test_unrun' : 'test_running');
  return button(words, () => attempt(() => app.go('test')), { id: 'verdict', class: `verdict ${state}`, 'aria-live': 'polite' });
}
