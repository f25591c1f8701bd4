// A file as text: a plain text area over a copy of its lines, which numbers and marks them.

import { classes, h } from './dom.js';

/**
 * @param {string} name
 * @param {string} text
 * @param {Finding[]} findings in this file
 * @param {(text: string) => void} [take] none if it can only be read
 */
export function textEditor(name, text, findings, take) {
  const lines = text.split('\n').map((line, i) => {
    const here = findings.filter((found) => found.line === i + 1);
    const marks = { faulty: here.some((found) => !found.note), noted: here.length };
    return h('div', { class: classes(marks), title: here.length > 0 && here.map((found) => found.text).join('\n') }, line);
  });
  const oninput = (/** @type {import('./controls.js').Input} */ event) => take?.(event.target.value);
  return h('div.file-text', { key: name }, h('div', {},
    h('div.numbered', { 'aria-hidden': 'true' }, lines),
    h('textarea', { id: 'text', 'aria-label': name, spellcheck: 'false', autocapitalize: 'off', autocorrect: 'off', readonly: !take, value: text, oninput })));
}

/** Puts the cursor at the start of a line, and that in sight. @param {number} line */
export function goToLine(line) {
  const area = document.querySelector('#text');
  if (!(area instanceof HTMLTextAreaElement)) return;
  const at = area.value.split('\n').slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  area.setSelectionRange(at, at);
  area.focus({ preventScroll: true });
  document.querySelector('.numbered')?.children[line - 1]?.scrollIntoView({ block: 'center' });
}
