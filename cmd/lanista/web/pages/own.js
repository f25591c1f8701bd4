// The offer to start a variant, wherever a page needs files that it can write.

import { ask, attempt } from './api.js';
import { labelled, textBox } from './controls.js';
import { h } from './dom.js';
import { app } from './store.js';
import { t } from './words.js';

/** The names that have been typed, by what they are for. @type {Record<string, string>} */
const typed = {};

/** Returns a name that no ruleset has. @param {string} id of the parent */
function freeName(id) {
  const stem = t('shelf_my', { name: id.replace(/^(\.\/)+/, '') });
  const taken = (/** @type {string} */ name) => app.rules.rulesets.some((choice) => String(choice.value).toLowerCase() === name.toLowerCase());
  let name = stem;
  for (let n = 2; taken(name); n++) name = `${stem}-${n}`;
  return name;
}

/**
 * Asks for a name, puts a new ruleset on the shelf, and takes it in hand.
 * @param {string} label of the button
 * @param {{ rules: string } & Record<string, unknown>} request for the call "new"
 * @param {(id: string) => Promise<unknown>} [then] in place of staying on the page
 */
export function nameForm(label, request, then = app.take) {
  const name = typed[request.rules] ?? freeName(request.rules);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (app.waiting) return;
    attempt(async () => {
      /** @type {Made} */
      const { id } = await ask('new', { ...request, name });
      delete typed[request.rules];
      await then(id);
    });
  };
  return h('form.fields', { onsubmit },
    labelled(t('shelf_name'), textBox(name, (value) => (typed[request.rules] = value), { id: 'variant-name', required: true })),
    h('button.primary', { id: 'start-variant' }, label));
}

/** Draws the offer to start a variant of the ruleset in hand. @param {string} why the page needs one, in the reader's language */
export function ownOnly(why) {
  return h('section.card.own-only', {},
    h('h3', {}, t('shelf_start_of', { name: app.rules.ruletext?.title ?? app.rules.id })),
    h('p', {}, why),
    nameForm(t('shelf_start'), { rules: app.rules.id }));
}
