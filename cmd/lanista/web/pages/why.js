// What lies behind a number: each die and formula of its hook, with the terms folded under them.

import { button } from './controls.js';
import { classes, h } from './dom.js';
import { t } from './words.js';

/** @typedef {{ at: number, number: number, reasons: Reason[] }} Why */

/** @param {Why} why @param {boolean} hidden some of it is the referee's @param {() => void} shut */
export function whyView({ at, number, reasons }, hidden, shut) {
  // A term that comes to the same number is most likely chance, if a whole die or formula does too.
  const whole = reasons.some((reason) => reason.match && reason.depth === 0);
  const marked = reasons.map((reason) => ({ ...reason, match: reason.match && (reason.depth === 0 || !whole) }));
  return h('section.why.card', { role: 'region', 'aria-live': 'polite', 'aria-labelledby': 'why' },
    h('div.bar', {}, h('h3', { id: 'why' }, t('why', { number })), button('×', shut, { class: 'quiet', 'aria-label': t('close') })),
    (hidden || !reasons.length) && h('p.hint', {}, t(hidden ? 'why_secret' : 'why_nothing')),
    h('div.reasons', { key: `${at} ${number}`, tabindex: 0 }, groups(marked).map(([first, ...terms]) => terms.length
      ? h('details', { open: first.match || terms.some((term) => term.match) }, line('summary', first), terms.map((term) => line('div', term)))
      : line('div', first))));
}

/** Returns each reason with its terms after it. @param {Reason[]} reasons */
function groups(reasons) {
  /** @type {Reason[][]} */
  const all = [];
  for (const reason of reasons) {
    if (reason.depth === 0 || !all.length) all.push([]);
    all[all.length - 1].push(reason);
  }
  return all;
}

/** @param {string} tag @param {Reason} reason */
function line(tag, { text, where, depth, match }) {
  return h(`${tag}.reason`, { class: `depth-${Math.min(depth, 4)} ${classes({ match })}` }, h('code', {}, text), where && h('small', {}, where));
}
