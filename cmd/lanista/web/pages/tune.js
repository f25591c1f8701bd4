// What a tuning found: small changes that make the odds even, each ready to be tried.

import { button } from './controls.js';
import { h } from './dom.js';
import { capital, decimal, percent, t } from './words.js';

/**
 * @param {Tuned} tuned
 * @param {Choice[]} kinds
 * @param {(edits: Edits) => void} take
 * @param {() => void} close
 */
export function tunedView({ goals, now, findings }, kinds, take, close) {
  let title = t(findings[0]?.reached ? 'tune_title' : 'tune_missed');
  if (!findings.length) title = now.reached ? t('tune_already', { within: `${decimal(goals[0].within, 0)}%` }) : t('tune_no_effect');
  return h('section.card', { id: 'tuned' },
    h('div.bar', {}, h('strong', { role: 'status' }, title), button('×', close, { class: 'quiet', 'aria-label': t('tune_close') })),
    h('ol', {}, findings.map((finding) => {
      const edits = Object.fromEntries(finding.changes.map((change) => [change.path, change.now]));
      const moved = (finding.others ?? []).map((odds, i) => [odds, now.others?.[i]])
        .filter(([odds, was]) => odds && was && odds.entrants.some((one, i) => Math.abs(one.win - was.entrants[i].win) >= 0.0005));
      return h('li', {},
        h('div', {},
          finding.changes.map((change) => h('code', {}, `${change.path}: ${change.was}\u00a0→\u00a0${change.now}`)),
          finding.lineups.map((odds) => chances(odds, kinds)),
          moved.length > 0 && h('details', {}, h('summary', {}, t('tune_others', { count: moved.length })), moved.map(([odds, was]) => odds && chances(odds, kinds, was)))),
        button(t('tune_take'), () => take(edits)));
    })));
}

/** @param {Odds} odds @param {Choice[]} kinds @param {Odds | null} [was] */
function chances(odds, kinds, was) {
  const name = (/** @type {string} */ id) => capital(kinds.find((kind) => kind.value === id)?.label ?? id);
  const parts = odds.entrants.map((one, i) => `${name(one.name)} ${was ? `${percent(was.entrants[i].win)} → ` : ''}${percent(one.win)}`);
  return h('p', {}, parts.join(' · '), odds.margins && h('small', {}, ` ±${decimal(100 * odds.margins.entrants[0].win, 1)}`));
}
