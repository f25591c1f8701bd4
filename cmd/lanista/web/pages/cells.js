// The rules' options, tables and formulas, with a control for each value.

import { h } from './dom.js';
import { app } from './store.js';
import { control, likelyNames } from './values.js';
import { capital, percent, say } from './words.js';

/** Shows what a cell held before it was edited, or what a variant's parent has. @param {Cell} cell @param {Editing} editing */
function was(cell, { edits = {} }) {
  const before = cell.path in edits ? cell : cell.was;
  return before && h('small.was', {}, say('ui.rules.was', { value: before.text }));
}

/** @param {{ house?: boolean }} origin */
function house(origin) {
  return origin.house && h('small.tag', {}, say('ui.rules.house'));
}

/**
 * Returns the options, each table and the formulas, as choices that can draw themselves.
 * @param {RuleText} ruletext
 * @param {RuleText | undefined} tried the same with the edits, for its chances
 * @param {Editing} editing
 * @returns {{ value: string, label: string, draw(): Child }[]}
 */
export function parts(ruletext, tried, editing) {
  const { options, formulas, tables = [], modifiers = [] } = ruletext;
  const twin = (/** @type {RuleTable} */ table) => tried?.tables?.find((one) => one.kind === table.kind && one.name === table.name);
  return [
    ...options ? [{ value: 'options', label: say('ui.rules.options'), draw: () => optionFields(options, editing) }] : [],
    ...[...tables, ...modifiers].map((table) => ({ value: `${table.kind}.${table.name}`, label: capital(table.title), draw: () => tableFields(table, twin(table), editing, ruletext) })),
    ...formulas ? [{ value: 'formulas', label: say('ui.rules.formulas'), draw: () => formulaFields(formulas, editing) }] : [],
  ];
}

/** @param {RuleOption[]} options @param {Editing} editing */
export function optionFields(options, editing) {
  return h('div.options', {}, options.map((option) => {
    const label = option.about || option.name;
    const words = [capital(label), ' ', house(option), editing.mark?.(`options.${option.name}`)];
    if (typeof option.value === 'boolean') return control(option, label, editing, words);
    return h('label.option', {}, h('span', {}, words, was(option, editing)), control(option, label, editing));
  }));
}

/** @param {NonNullable<RuleText['formulas']>} formulas @param {Editing} editing */
export function formulaFields(formulas, editing) {
  return h('div.formulas', {}, formulas.map((formula) => h('label.field', {},
    h('span', {}, formula.title, ' ', house(formula), editing.mark?.(`formulas.${formula.name}`)), control(formula, formula.title, editing), was(formula, editing))));
}

/** @typedef {{ head(row: RuleRow): Child, cell(row: RuleRow, column: number): Child, end(row: RuleRow): Child }} Pieces */

/**
 * @param {RuleTable} table as it is saved
 * @param {RuleTable | undefined} tried the same with the edits, for its chances
 * @param {Editing} editing
 * @param {RuleText} [ruletext] that it is from
 */
export function tableFields(table, tried, editing, ruletext = app.rules.ruletext) {
  const rows = table.rows.filter((row) => row.change !== 'removed');
  const filled = rows.flatMap((row) => row.cells).filter(Boolean).length;
  const sparse = table.kind === 'records' && 2 * filled < rows.length * table.columns.length;
  const likely = table.columns.map((_, i) => ruletext && likelyNames(ruletext, table, i));
  const path = (/** @type {RuleRow} */ row) => `${table.kind}.${table.name}.${row.key}`;
  /** @type {Pieces} */
  const pieces = {
    head: (row) => [sparse ? capital(row.label) : row.label, ' ', !table.house && house(row), editing.mark?.(path(row))],
    cell(row, i) {
      const { key, label } = table.columns[i];
      const cell = row.cells[i];
      if (!cell) return editing.blank?.(table, row, i);
      return [control({ ...cell, likely: likely[i] }, `${row.label}: ${label}`, editing), was(cell, editing), editing.mark?.(`${path(row)}.${key}`)];
    },
    end: (row) => editing.end?.(table, row),
  };
  return h('div', { key: table.name },
    h('p', {}, house(table)),
    table.roll && h('label.option', {}, h('span', {}, capital(say('ui.web.roll'))), control(table.roll, say('ui.web.roll'), editing)),
    h('div', {}, sparse ? rows.map((row) => settings(table, row, pieces)) : grid(table, rows, tried, pieces)),
    editing.below?.(table));
}

/** @param {RuleTable} table @param {RuleRow[]} rows @param {RuleTable | undefined} tried @param {Pieces} pieces */
function grid(table, rows, tried, { head, cell, end }) {
  const chances = rows.some((row) => row.chance !== undefined);
  const chance = (/** @type {RuleRow} */ row) => (tried?.rows.find((one) => one.key === row.key) ?? row).chance ?? 0;
  return h('div.scroller', {}, h('table.grid', { 'aria-label': table.title },
    h('thead', {}, h('tr', {}, h('td'), table.columns.map((column) => h('th', { scope: 'col' }, column.label)), chances && h('th', { scope: 'col' }, say('ui.rules.chance')))),
    h('tbody', {}, rows.map((row) => h('tr', { key: row.key },
      h('th', { scope: 'row' }, head(row)),
      row.cells.map((_, i) => h('td', {}, cell(row, i))),
      chances && h('td.hint', {}, percent(chance(row))),
      end(row) && h('td.end', {}, end(row)))))));
}

/** Shows a row of a table whose rows share few columns. @param {RuleTable} table @param {RuleRow} row @param {Pieces} pieces */
function settings(table, row, { head, cell, end }) {
  const fields = (/** @type {boolean} */ filled) => row.cells.map((has, i) => {
    const inside = Boolean(has) === filled && cell(row, i);
    return inside && h('div.field', {}, h('span', {}, table.columns[i].label), inside);
  });
  const blanks = fields(false);
  return h('fieldset', { key: row.key }, h('legend', {}, head(row)),
    h('div.fields', {}, fields(true), blanks.some(Boolean) && h('details', {}, h('summary', {}, say('ui.web.more')), h('div.fields', {}, blanks)), end(row)));
}
