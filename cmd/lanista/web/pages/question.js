// What the game asks of a person: one choice or several, a number or their own dice.

import { button } from './controls.js';
import { classes, h } from './dom.js';
import { badge, findSheet } from './sheets.js';
import { capital, say, t } from './words.js';

/** A range with no more numbers than this has a button for each. */
const FEW = 12;

const TURNS = new Map([[-1, '↺ '], [1, '↻ ']]);

/** Returns what makes a box one for a number. A browser's own sort would hand over a slip such as "2-" as empty. @param {number} [least] */
export function numeric(least = -1) {
  return { inputmode: least >= 0 && 'numeric' }; // a phone's number pad may have no minus
}

/** @param {Answer} option */
function label(option) {
  return [capital(option.label), option.price && [' ', h('small.price', {}, option.price)]];
}

/** @param {Question} question @param {Scene} scene @param {PlayDisplay} display @param {(given: object) => void} answer */
export function questionView(question, scene, display, answer) {
  const asked = findSheet(scene.sheets, question.who);
  return h('div.prompt', { key: `ask ${question.who}`, class: classes({ private: display.holder }), 'data-turn': display.turn, role: 'group', 'aria-labelledby': 'question' },
    h('h3', { id: 'question', 'aria-live': 'polite' }, asked && badge(asked), h('span', {}, h('b', {}, capital(question.name)), ' ', question.text)),
    h('div.answers', {}, answers(question, display.turn, answer)),
    display.refused && h('p.refused', { role: 'alert' }, display.refused));
}

/** @param {Question} question @param {number} turn @param {(given: object) => void} answer */
function answers(question, turn, answer) {
  if (question.several) return several(question, turn, answer);
  return question.options ? choices(question.options, answer) : numbers(question, turn, answer);
}

/** @param {Question} question @param {number} turn @param {(given: object) => void} answer */
function several({ options = [], hint }, turn, answer) {
  const onsubmit = (/** @type {SubmitEvent & { target: HTMLFormElement }} */ event) => {
    event.preventDefault();
    answer({ several: new FormData(event.target).getAll('several').map(Number) });
  };
  return h('form', { key: turn, onsubmit },
    options.map((option, i) => h('label.several', {}, h('input', { type: 'checkbox', name: 'several', value: String(i) }), label(option))),
    h('button.answer', { type: 'submit' }, t('send')),
    h('span.hint', {}, hint));
}

/** Hexes come last, since the board has them too. @param {Answer[]} options @param {(given: object) => void} answer */
function choices(options, answer) {
  const isHex = (/** @type {Answer} */ option) => Boolean(option.hex && !option.piece);
  return options
    .map((option, i) => ({ option, i }))
    .sort((a, b) => Number(isHex(a.option)) - Number(isHex(b.option)))
    .map(({ option, i }) => button([TURNS.get(option.turn ?? 0), label(option)], () => answer({ option: i }), { class: classes({ answer: true, place: isHex(option) }) }));
}

/** @param {Question} question @param {number} turn @param {(given: object) => void} answer */
function numbers({ range, dice }, turn, answer) {
  if (range && range.max - range.min < FEW) {
    return Array.from({ length: range.max - range.min + 1 }, (_, i) => button(range.min + i, () => answer({ typed: String(range.min + i) }), { class: 'answer' }));
  }
  const onsubmit = (/** @type {SubmitEvent & { target: HTMLFormElement }} */ event) => {
    event.preventDefault();
    answer({ typed: new FormData(event.target).get('typed') || String(range?.min ?? '') });
  };
  const hint = range ? say('ui.range', range) : t('faces', { dice: dice ?? '' });
  return h('form', { key: turn, onsubmit, novalidate: true },
    h('input', { id: 'typed', name: 'typed', autocomplete: 'off', 'aria-label': hint, ...(range && { ...numeric(range.min), placeholder: String(range.min) }) }),
    h('button.answer', { type: 'submit' }, t('send')),
    h('span.hint', {}, hint));
}
