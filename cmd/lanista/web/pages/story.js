// The narration, with the dice as they fell.

import { button } from './controls.js';
import { classes, h } from './dom.js';
import { findSheet, paint } from './sheets.js';
import { capital, say, t } from './words.js';

/** @typedef {import('./display.js').Around} Around */

/** @param {Display} display @param {Around} around */
export function storyView(display, around) {
  const end = display.story.at(-1);
  return h('section.story.card', {},
    h('h3', { id: 'story' }, say('ui.screen.story')),
    h('div.lines', { role: 'log', tabindex: 0, 'aria-labelledby': 'story', 'data-end': `${end?.at} ${end?.rolls?.length}` }, h('div', {},
      display.earlier && button(t('earlier'), around.earlier, { class: 'quiet' }),
      display.story.map((line) => h('p', { class: `${line.style} ${classes({ fresh: line.at >= around.fresh })}` },
        line.rolls?.map((one) => roll(one, display.scene?.sheets ?? [])),
        sentence(line, around))))));
}

/** A row can break after a button, so each number is tied to the marks that follow it. @param {Display['story'][number]} line @param {Around} around */
function sentence({ parts = [], at }, { explain }) {
  if (!explain) return parts.map((part) => part.text);
  const marks = (/** @type {number} */ i) => (parts[i - 1]?.number !== undefined && parts[i]?.text.match(/^[).,;:!?%]+/)?.[0]) || '';
  return parts.map(({ text, number }, i) => number === undefined
    ? text.slice(marks(i).length)
    : h('span.tied', {}, button(text, () => explain(at, number), { class: 'number', title: t('why', { number: text }) }), marks(i + 1)));
}

/** @param {Roll} one @param {Sheet[]} sheets */
function roll(one, sheets) {
  const faces = one.faces ?? [];
  const plain = faces.length === 1 && String(faces[0]) === one.value;
  return h('span.roll', { class: paint(findSheet(sheets, one.who)) },
    h('span', {}, [one.name && capital(one.name), one.label].filter(Boolean).join(': '), ' ', h('small', {}, one.dice)),
    faces.map((face) => [' ', h('b.die', {}, face)]),
    !plain && h('b', {}, ` = ${one.value}`));
}

/** @type {WeakMap<Element, string | null>} */
const followed = new WeakMap();

/** Scrolls to the story's end when that has changed, and otherwise leaves the reader where they are. */
export function followStory() {
  const lines = document.querySelector('.story .lines');
  if (!lines || followed.get(lines) === lines.getAttribute('data-end')) return;
  followed.set(lines, lines.getAttribute('data-end'));
  lines.scrollTop = lines.scrollHeight;
}
