// The form for a mode and its entrants, drawn from the fields that the ruleset declares.

import { button, labelled, problemList, select, textBox, tick } from './controls.js';
import { catchFocus, h } from './dom.js';
import { app, changed } from './store.js';
import { capital, say, t } from './words.js';

/** More than this many fields are folded away. */
const FEW = 4;

/** @param {Lineups} lineups @returns {Form | undefined} */
export function formOf(lineups) {
  return app.rules.modes?.find((mode) => mode.name === lineups.mode) ?? app.rules.modes?.[0];
}

/**
 * Returns a mode's line-up, which starts as its sample.
 * @param {Lineups} lineups
 * @param {Form} form
 */
export function lineupOf(lineups, form) {
  return (lineups.byMode[`:${form.name}`] ??= { entrants: structuredClone(form.sample), game: {} });
}

/** Returns a line-up as the server takes it, without fields that the rules have since lost. @param {Lineups} lineups */
export function filledIn(lineups) {
  const form = formOf(lineups);
  if (!form) return {};
  const { entrants, game } = lineupOf(lineups, form);
  /** @param {Record<string, string>} cells @param {Blank[]} [fields] */
  const known = (cells, fields) => Object.fromEntries(Object.entries(cells).filter(([name]) => name === 'name' || fields?.some((field) => field.name === name)));
  return { mode: form.name, game: known(game, form.game), entrants: entrants.map((row) => ({ ...row, cells: known(row.cells, form.fields) })) };
}

/** @param {Lineups} lineups @param {Form} form @param {() => void} edited */
export function modeField(lineups, form, edited) {
  const choices = (app.rules.modes ?? []).map((mode) => ({ value: mode.name, label: capital(mode.title) }));
  return labelled(t('mode'), select(choices, form.name, (name) => {
    lineups.mode = name;
    edited();
  }, { id: 'mode' }));
}

/**
 * @typedef {object} Editor
 * @property {Form} form
 * @property {Lineup} lineup
 * @property {Problem[]} problems
 * @property {boolean} people whether an entrant can be a person
 * @property {() => void} edited
 */

/** @param {Editor} editor */
export function entrantFields(editor) {
  const { form, lineup, edited } = editor;
  const add = () => {
    lineup.entrants.push({ kind: String(form.kinds?.[0].value ?? ''), cells: {}, person: false });
    edited();
    changed();
  };
  return h('div.entrants', { key: form.name },
    // Made anew when a row goes, or else the next one's secrets would lie open in its place.
    h('ol', { key: lineup.entrants.length }, lineup.entrants.map((row, i) => entrant(editor, row, i))),
    lineup.entrants.length < form.most && button(`+ ${t('add')}`, add, { id: 'add' }),
    fold(t('game_fields'), form.game ?? [], lineup.game, edited));
}

/** @param {Editor} editor @param {Row} row @param {number} i */
function entrant({ form, lineup, problems, people, edited }, row, i) {
  const open = (form.fields ?? []).filter((field) => !field.secret);
  const asked = open.filter((field) => field.asked);
  const shown = asked.length > FEW ? open.filter((field) => form.sample.some((one) => field.name in one.cells)) : asked;
  const refusals = problems.filter((problem) => problem.entrant === i + 1);
  const remove = () => {
    lineup.entrants.splice(i, 1);
    edited();
    changed();
    catchFocus('#add');
  };
  const pickKind = (/** @type {string} */ kind) => {
    row.kind = kind;
    edited();
  };
  return h('li.entrant', { role: 'group', 'aria-label': t('entrant', { n: i + 1 }) },
    h('div.fields', {},
      form.kinds && labelled(say('field.kind'), select(form.kinds, row.kind, pickKind, { name: 'kind' })),
      blank({ name: 'name', label: say('field.name'), type: 'text' }, row.cells, edited),
      shown.map((field) => blank(field, row.cells, edited))),
    h('div.extras', {},
      people && tick(t('person'), row.person, (person) => (row.person = person), { name: 'person' }),
      secrets((form.fields ?? []).filter((field) => field.secret), row.cells, edited),
      fold(t('more'), open.filter((field) => !shown.includes(field)), row.cells, edited)),
    lineup.entrants.length > form.fewest && button('×', remove, { class: 'remove quiet', 'aria-label': t('remove', { n: i + 1 }) }),
    problemList(refusals));
}

/** @param {string} title @param {Blank[]} fields @param {Record<string, string>} cells @param {() => void} edited */
function fold(title, fields, cells, edited) {
  return fields.length > 0 && h('details', {}, h('summary', {}, title), h('div.fields', {}, fields.map((field) => blank(field, cells, edited))));
}

/** Opening one entrant's secrets shuts any other's. @param {Blank[]} fields @param {Record<string, string>} cells @param {() => void} edited */
function secrets(fields, cells, edited) {
  return fields.length > 0 && h('details.secret', { name: 'secret' }, h('summary', {}, t('secret_fields')),
    h('p.hint', {}, t('secret_hint')),
    h('div.fields', {}, fields.filter((field) => field.asked).map((field) => blank(field, cells, edited))),
    fold(t('more'), fields.filter((field) => !field.asked), cells, edited));
}

/** @param {Blank} field @param {Record<string, string>} cells @param {() => void} edited */
function blank(field, cells, edited) {
  const value = Object.hasOwn(cells, field.name) ? cells[field.name] : '';
  const take = (/** @type {string} */ text) => {
    cells[field.name] = text;
    edited();
  };
  if (field.choices) {
    const usual = { value: '', label: field.default ? `(${field.default})` : '–' };
    return labelled(field.label, select([usual, ...field.choices], value, take, { name: field.name }));
  }
  const number = field.type === 'number' && { type: 'number', min: field.min, max: field.max };
  return labelled(field.label, textBox(value, take, { name: field.name, placeholder: field.default, ...number }), number ? 'narrow' : undefined);
}
