// The rules' options, tables and formulas, with a control for each value.

import { select, textBox, tick } from './controls.js';
import { classes, h } from './dom.js';
import { capital, percent, say } from './words.js';

/**
 * @typedef {object} Editing
 * @property {Edits} edits by path; an edit that restores a value is dropped
 * @property {Edits} [under] other edits, which these lie on top of
 * @property {() => void} edited
 */

/** Returns a cell as a person would type it. @param {Cell} cell */
function plain(cell) {
  return typeof cell.value === 'string' ? cell.value : cell.toml;
}

/** @param {Cell & Partial<Bounds>} cell @param {string} label @param {Editing} editing @param {Child} [beside] a tick's words */
function control(cell, label, { edits, under, edited }, beside) {
  if (!cell.path) return cell.text;
  const saved = under?.[cell.path] ?? plain(cell);
  const value = edits[cell.path] ?? saved;
  const take = (/** @type {string} */ text) => {
    if (text === saved) delete edits[cell.path];
    else edits[cell.path] = text;
    edited();
  };
  const props = { 'data-path': cell.path, 'aria-label': label, class: classes({ edited: value !== saved }) };
  if (typeof cell.value === 'boolean') return tick(beside, value === 'true', (on) => take(String(on)), props);
  if (cell.choices) return select(cell.choices, value, take, props);
  const size = Math.min(Math.max(saved.length, 3), 60);
  return textBox(value, take, cell.type === 'number' ? { ...props, type: 'number', min: cell.min, max: cell.max } : { ...props, size });
}

/** Shows what a cell held before it was edited, or what a variant's parent has. @param {Cell} cell @param {Editing} editing */
function was(cell, { edits }) {
  const before = cell.path in edits ? cell : cell.was;
  return before && h('small.was', {}, say('ui.rules.was', { value: before.text }));
}

/** @param {{ house?: boolean }} origin */
function house(origin) {
  return origin.house && h('small.tag', {}, say('ui.rules.house'));
}

/** @param {RuleOption[]} options @param {Editing} editing */
export function optionFields(options, editing) {
  return h('div.options', {}, options.map((option) => {
    const label = option.about || option.name;
    const words = [capital(label), ' ', house(option)];
    if (typeof option.value === 'boolean') return control(option, label, editing, words);
    return h('label.option', {}, h('span', {}, words, was(option, editing)), control(option, label, editing));
  }));
}

/** @param {NonNullable<RuleText['formulas']>} formulas @param {Editing} editing */
export function formulaFields(formulas, editing) {
  return h('div.formulas', {}, formulas.map((formula) => h('label.field', {},
    h('span', {}, formula.title, ' ', house(formula)), control(formula, formula.title, editing), was(formula, editing))));
}

/**
 * @param {RuleTable} table as it is saved
 * @param {RuleTable | undefined} tried the same with the edits, for its chances
 * @param {Editing} editing
 */
export function tableFields(table, tried, editing) {
  const rows = table.rows.filter((row) => row.change !== 'removed');
  const filled = rows.flatMap((row) => row.cells).filter(Boolean).length;
  const sparse = table.kind === 'records' && 2 * filled < rows.length * table.columns.length;
  return h('div', { key: table.name },
    h('p', {}, house(table)),
    table.roll && h('label.option', {}, h('span', {}, capital(say('ui.web.roll'))), control(table.roll, say('ui.web.roll'), editing)),
    sparse ? rows.map((row) => settings(table, row, editing)) : grid(table, rows, tried, editing));
}

/** @param {RuleTable} table @param {RuleTable['rows']} rows @param {RuleTable | undefined} tried @param {Editing} editing */
function grid(table, rows, tried, editing) {
  const chances = rows.some((row) => row.chance !== undefined);
  const chance = (/** @type {RuleTable['rows'][0]} */ row) => (tried?.rows.find((one) => one.key === row.key) ?? row).chance ?? 0;
  return h('div.scroller', {}, h('table.grid', { 'aria-label': table.title },
    h('thead', {}, h('tr', {}, h('td'), table.columns.map((column) => h('th', { scope: 'col' }, column.label)), chances && h('th', { scope: 'col' }, say('ui.rules.chance')))),
    h('tbody', {}, rows.map((row) => h('tr', {},
      h('th', { scope: 'row' }, row.label, ' ', !table.house && house(row)),
      row.cells.map((cell, i) => h('td', {}, cell && [control(cell, `${row.label}: ${table.columns[i].label}`, editing), was(cell, editing)])),
      chances && h('td.hint', {}, percent(chance(row))))))));
}

/** Shows a row of a table whose rows share few columns. @param {RuleTable} table @param {RuleTable['rows'][0]} row @param {Editing} editing */
function settings(table, row, editing) {
  return h('fieldset', {}, h('legend', {}, capital(row.label), ' ', !table.house && house(row)),
    h('div.fields', {}, row.cells.map((cell, i) => cell && h('div.field', {},
      h('span', {}, table.columns[i].label), control(cell, `${row.label}: ${table.columns[i].label}`, editing), was(cell, editing)))));
}
