// What a number was worked out from, with each term's own terms folded under it.

import { button } from './controls.js';
import { h } from './dom.js';
import { brief } from './failure.js';
import { capital, t } from './words.js';

/** @param {Why} why @param {() => void} shut */
export function whyView({ at, number, reason, hidden }, shut) {
  return h('section.why.card', { role: 'region', 'aria-live': 'polite', 'aria-labelledby': 'why' },
    h('div.bar', {}, h('h3', { id: 'why' }, reason ? t('why', { number: reason.value }) : t('why_title')), button('×', shut, { class: 'quiet', 'aria-label': t('close') })),
    reason ? h('div.reasons', { key: `${at} ${number}`, tabindex: 0 }, tree(reason, true)) : h('p.hint', {}, t(hidden ? 'why_secret' : 'why_recorded')));
}

/** A lone term is unfolded with what it is the term of. @param {Reason} reason @param {boolean} open @returns {Child} */
function tree(reason, open) {
  const { terms } = reason;
  if (!terms) return line('div', reason);
  return h('details', { open }, line('summary', reason), terms.map((term) => tree(term, terms.length === 1)));
}

/** @param {string} tag @param {Reason} reason */
function line(tag, { sign, label, who, how, value, where }) {
  return h(`${tag}.reason`, {},
    h('b', {}, sign && `${sign} `, value),
    h('span', {}, ' ', capital(label), who && ` (${who})`, how && h('i', {}, ` ${how}`), ' ', where && h('small', { title: where }, brief(where))));
}
