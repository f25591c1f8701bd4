// The offer to start a variant, wherever a page needs files that it can write.

import { ask, attempt } from './api.js';
import { button, labelled, textBox } from './controls.js';
import { h } from './dom.js';
import { app, sets, store } from './store.js';
import { t } from './words.js';

/** The names that have been typed, by the name that was offered. @type {Record<string, string>} */
const typed = {};

/** Returns a name that no ruleset has. @param {string} wish */
function freeName(wish) {
  const stem = wish.replaceAll('./', '').slice(0, 40);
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
 * @param {string} [wish] the name to offer
 */
export function nameForm(label, request, then = app.take, wish = t('shelf_my', { name: request.rules.replace(t('shelf_my'), '') })) {
  const name = typed[wish] ?? freeName(wish);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (app.waiting) return;
    attempt(async () => {
      /** @type {Made} */
      const { id } = await ask('new', { ...request, name });
      delete typed[wish];
      delete store.kept[`:${id}`]; // left by a deleted ruleset of that name
      await then(id);
    });
  };
  return h('form.fields', { onsubmit },
    labelled(t('shelf_name'), textBox(name, (value) => (typed[wish] = value), { id: 'variant-name', required: true })),
    h('button.primary', { id: 'start-variant' }, label));
}

/** Draws the offer to start a variant of the ruleset in hand. @param {string} why the page needs one, in the reader's language */
export function ownOnly(why) {
  return h('section.card.own-only', {},
    h('h3', {}, t('shelf_start_of', { name: app.rules.ruletext?.title ?? app.rules.id })),
    h('p', {}, why),
    nameForm(t('shelf_start'), { rules: app.rules.id }));
}

/** Draws the ways to save changes that have been tried: in the ruleset itself, or as a variant. @param {Edits} edits @param {() => void} done */
export function keepChanges(edits, done) {
  const request = { rules: app.rules.id, sets: sets(edits), version: app.rules.version };
  const taken = (/** @type {string} */ id) => {
    done();
    return app.take(id);
  };
  const save = () => attempt(() => ask('save', request).then(() => taken(request.rules)));
  const asVariant = nameForm(t('shelf_save_as'), request, taken);
  if (!app.rules.own) return asVariant;
  return h('div.fields', {},
    button(t('shelf_save_in', { name: app.rules.id }), save, { id: 'save-changes', class: 'primary' }),
    h('details', {}, h('summary', {}, t('shelf_save_as')), asVariant));
}
