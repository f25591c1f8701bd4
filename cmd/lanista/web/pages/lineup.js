// The form for a mode and its entrants, drawn from the fields that the ruleset declares.

import { button, labelled, problemList, select, textBox, tick } from './controls.js';
import { catchFocus, h } from './dom.js';
import { numeric } from './question.js';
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
  return (lineups.byMode[`:${form.name}`] ??= { entrants: structuredClone(form.sample), game: {}, sample: true });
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

/** Returns the ways to start a line-up afresh. Its people keep their seats. @param {Form} form @param {Lineup} lineup @param {() => void} edited */
export function resets(form, lineup, edited) {
  const reset = (/** @type {Row[]} */ rows, /** @type {boolean} */ sample) => () => {
    Object.assign(lineup, { entrants: rows.map((row, i) => ({ ...structuredClone(row), person: Boolean(lineup.entrants[i]?.person) })), game: {}, sample });
    edited();
    changed();
  };
  return h('div.actions', {},
    !lineup.sample && button(t('use_sample'), reset(form.sample, true), { id: 'use-sample', class: 'quiet' }),
    button(t('clear'), reset(form.sample.slice(0, form.fewest).map((row) => ({ ...row, cells: {} })), false), { id: 'clear', class: 'quiet' }));
}

/**
 * Takes the sample's secret choices out of a game's form once an entrant is changed, since nobody has seen them.
 * @param {Editor} editor
 * @param {Row} [seen] the row whose secrets lie open
 */
function leaveSample({ form, lineup, people, edited }, seen) {
  for (const row of lineup.entrants.filter((one) => people && lineup.sample && one !== seen)) {
    for (const field of form.fields ?? []) if (field.secret) delete row.cells[field.name];
  }
  lineup.sample = false;
  edited();
}

/** @param {Editor} editor */
export function entrantFields(editor) {
  const { form, lineup, edited } = editor;
  const add = () => {
    lineup.entrants.push({ kind: String(form.kinds?.[0].value ?? ''), cells: {}, person: false });
    leaveSample(editor);
    changed();
  };
  const hidden = editor.people && lineup.sample && lineup.entrants.some((row) => filled(form.fields?.filter((field) => field.secret), row.cells));
  return h('div.entrants', { key: form.name },
    hidden && h('p.hint', {}, t('sample_secrets')),
    // Made anew when a row goes, or else the next one's secrets would lie open in its place.
    h('ol', { key: lineup.entrants.length }, lineup.entrants.map((row, i) => entrant(editor, row, i))),
    lineup.entrants.length < form.most && button(`+ ${t('add')}`, add, { id: 'add' }),
    fold(t('game_fields'), form.game ?? [], lineup.game, edited));
}

/** @param {Editor} editor @param {Row} row @param {number} i */
function entrant(editor, row, i) {
  const { form, lineup, problems, people } = editor;
  const edited = () => leaveSample(editor);
  const open = (form.fields ?? []).filter((field) => !field.secret);
  const asked = open.filter((field) => field.asked);
  const shown = open.filter((field) => (field.asked && asked.length <= FEW) || form.sample.some((one) => field.name in one.cells));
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
      secrets((form.fields ?? []).filter((field) => field.secret), row.cells, () => leaveSample(editor, row)),
      fold(t('more'), open.filter((field) => !shown.includes(field)), row.cells, edited)),
    lineup.entrants.length > form.fewest && button('×', remove, { class: 'remove quiet', 'aria-label': t('remove', { n: i + 1 }) }),
    problemList(refusals));
}

/** @param {Blank[] | undefined} fields @param {Record<string, string>} cells */
function filled(fields, cells) {
  return fields?.some((field) => Object.hasOwn(cells, field.name) && cells[field.name].trim());
}

/** A fold says that it holds something, but not how much, which may be a secret. @param {string} title @param {Blank[]} fields @param {Record<string, string>} cells */
function summary(title, fields, cells) {
  return h('summary', {}, title, filled(fields, cells) && [' ', h('span.tag.filled', {}, t('filled'))]);
}

/** @param {string} title @param {Blank[]} fields @param {Record<string, string>} cells @param {() => void} edited */
function fold(title, fields, cells, edited) {
  return fields.length > 0 && h('details', {}, summary(title, fields, cells), h('div.fields', {}, fields.map((field) => blank(field, cells, edited))));
}

/** Opening one entrant's secrets shuts any other's. @param {Blank[]} fields @param {Record<string, string>} cells @param {() => void} edited */
function secrets(fields, cells, edited) {
  return fields.length > 0 && h('details.secret', { name: 'secret' }, summary(t('secret_fields'), fields, cells),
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
  const number = field.type === 'number' && numeric(field.min);
  return labelled(field.label, textBox(value, take, { name: field.name, placeholder: field.default, ...number }), number ? 'narrow' : undefined);
}
