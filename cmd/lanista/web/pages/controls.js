// The small parts that every page is made of.

import { h } from './dom.js';
import { app, changed } from './store.js';
import { t } from './words.js';

/** @typedef {Event & { target: HTMLInputElement }} Input */

/** @param {Child} label @param {() => unknown} onclick @param {Props} [props] */
export function button(label, onclick, props = {}) {
  return h('button', { type: 'button', onclick, ...props }, label);
}

/** @param {string} label @param {Child} control @param {string} [kind] */
export function labelled(label, control, kind) {
  return h('label.field', { class: kind }, h('span', {}, label), control);
}

/**
 * Returns a handler that stores what was entered.
 * @param {(input: HTMLInputElement) => unknown} take
 */
function taking(take) {
  return (/** @type {Input} */ event) => {
    take(event.target);
    changed();
  };
}

/** @param {Choice[]} choices @param {string} value @param {(value: string) => unknown} take @param {Props} [props] */
export function select(choices, value, take, props = {}) {
  return h('select', { value, onchange: taking((input) => take(input.value)), ...props },
    choices.map((choice) => h('option', { value: String(choice.value) }, choice.label)));
}

/** Takes each key as it is typed. @param {string} value @param {(value: string) => unknown} take @param {Props} [props] */
export function textBox(value, take, props = {}) {
  return h('input', { type: 'text', autocomplete: 'off', spellcheck: 'false', ...props, value, oninput: taking((input) => take(input.value)) });
}

/** @param {Child} label @param {boolean} checked @param {(checked: boolean) => unknown} take @param {Props} [props] */
export function tick(label, checked, take, props = {}) {
  return h('label.tick', {}, h('input', { type: 'checkbox', checked, onchange: taking((input) => take(input.checked)), ...props }), h('span', {}, label));
}

/** @param {Problem[] | undefined} problems @param {Child} [heading] */
export function problemList(problems, heading) {
  if (!problems?.length) return null;
  return h('div.problems', { role: 'alert' }, heading && h('strong', {}, heading),
    problems.map(({ where, text, word }) => h('p', {}, where && where !== '--set' && h('code', {}, `${where}: `), word && app.rules.words[`ui.web.${word}`] ? t(word) : text)));
}

/** @param {string} text */
export function notice(text) {
  return h('p.notice', { role: 'status' }, text);
}

const SIDES = 7;

/** Returns the class that paints a side. @param {number | undefined} colour */
export function side(colour) {
  return colour ? `side-${(colour - 1) % SIDES + 1}` : 'side-0';
}
