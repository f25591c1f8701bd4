// A control for one value of the rules: a tick, a choice, a box, or a list or a record of those.

import { button, select, textBox, tick } from './controls.js';
import { classes, h } from './dom.js';
import { changed } from './store.js';
import { t } from './words.js';

/** @typedef {string | number | boolean} Scalar */

/** No name is spelt so. */
const OTHER = '…';

/** The paths at which a person has asked to type what is not among the choices. @type {Set<string>} */
const typing = new Set();

/** @param {unknown} value @returns {value is Scalar[]} */
function isList(value) {
  return Array.isArray(value) && value.every((item) => typeof item !== 'object');
}

/** Spells a text as --set takes it, which would drop the quotes around a bare one. @param {string} text */
function quoted(text) {
  return /^\s*["']/.test(text) ? JSON.stringify(text) : text;
}

/** Reads what is spelt in the JSON that is also TOML. @param {string} text @returns {unknown} */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Returns a cell as an edit would spell it. @param {Cell} cell */
function spelt({ value, toml }) {
  if (typeof value === 'string') return quoted(value);
  return isList(value) ? JSON.stringify(value) : toml;
}

/**
 * @param {Cell & Partial<Bounds> & { likely?: Choice[] }} cell with the choices that it must or may have
 * @param {string} label
 * @param {Editing} editing
 * @param {Child} [beside] a tick's words
 * @returns {Child}
 */
export function control(cell, label, editing, beside) {
  const { edits = {}, under, edited, fixed } = editing;
  if (!cell.path || fixed) return beside ? h('div.option', {}, h('span', {}, beside), cell.text) : cell.text;
  if (editing.onTop && /^(formulas|modifiers)\./.test(cell.path) && /\bbase\b/.test(String(cell.value))) return h('span', {}, h('code', {}, String(cell.value)), ' ', h('small.hint', {}, t('write_builds_on')));
  if (typeof cell.value === 'object' && !Array.isArray(cell.value)) return record(cell, label, editing);
  const saved = under?.[cell.path] ?? spelt(cell);
  const value = edits[cell.path] ?? saved;
  const take = (/** @type {string} */ text) => {
    if (text === saved) delete edits[cell.path];
    else edits[cell.path] = text;
    edited?.();
  };
  const props = { 'data-path': cell.path, 'aria-label': label, class: classes({ edited: value !== saved }) };
  const items = parsed(value);
  if (typeof cell.value === 'boolean') return tick(beside, value === 'true', (on) => take(String(on)), props);
  if (isList(cell.value) && isList(items)) return list(items, cell, (all) => take(JSON.stringify(all)), props);
  if (cell.choices) return select(cell.choices, value, take, props);
  const size = Math.min(Math.max(saved.length, 3), 60);
  // A box of type "number" would give a slip such as "2-" as empty. A comma is not guessed at, since 1,000 is two numbers.
  const comma = /^\s*[-+]?\d+,\d+\s*$/.test(value) && h('small.hint.comma', { role: 'status' }, t('write_comma'));
  if (typeof cell.value !== 'string') return [textBox(value, take, { ...props, size, inputmode: (cell.min ?? -1) >= 0 && 'numeric' }), comma];
  if (cell.likely && !typing.has(cell.path) && cell.likely.some((choice) => choice.value === value)) return pick(cell.path, cell.likely, value, take, props);
  return textBox(value.startsWith('"') ? String(items) : value, (text) => take(quoted(text)), { ...props, size });
}

/** @param {string} path @param {Choice[]} choices @param {string} value @param {(value: string) => void} take @param {Props} props */
function pick(path, choices, value, take, props) {
  return select([...choices, { value: OTHER, label: t('write_other') }], value, (one) => (one === OTHER ? typing.add(path) : take(one)), props);
}

/** @param {Scalar[]} items @param {Cell & { likely?: Choice[] }} cell @param {(items: Scalar[]) => void} take @param {Props} props */
function list(items, { path, likely }, take, props) {
  const without = (/** @type {number} */ i) => () => {
    take(items.filter((_, j) => j !== i));
    changed();
  };
  const add = (/** @type {string} */ text) => take([...items, /^(-?\d+(\.\d+)?|true|false)$/.test(text) ? /** @type {Scalar} */ (parsed(text)) : text]);
  const onchange = (/** @type {import('./controls.js').Input} */ { target }) => {
    if (target.value.trim()) add(target.value.trim());
    target.value = '';
    changed();
  };
  const adder = { class: 'add', 'aria-label': `${t('write_add')}: ${props['aria-label']}` };
  return h('div.list', { ...props, role: 'group' },
    h('span', {}, items.map((item, i) => {
      const label = likely?.find((choice) => choice.value === item)?.label ?? String(item);
      return button([label, ' ×'], without(i), { class: 'chip', 'aria-label': t('write_remove', { name: label }) });
    })),
    likely && !typing.has(path)
      ? pick(path, [{ value: '', label: '+' }, ...likely], '', add, adder)
      : h('input', { ...adder, type: 'text', size: 3, placeholder: '+', onchange }));
}

/** @param {Cell} cell @param {string} label @param {Editing} editing */
function record(cell, label, editing) {
  return h('div.record', {}, Object.entries(/** @type {object} */ (cell.value)).map(([key, value]) => {
    const toml = JSON.stringify(value);
    const reachable = !key.includes('=') && (!Array.isArray(value) || isList(value));
    const inner = { path: reachable ? `${cell.path}.${/^[\w-]+$/.test(key) ? key : `"${key}"`}` : '', value, toml, text: toml };
    return h('div.field', {}, h('span', {}, key), control(inner, `${label}: ${key}`, editing));
  }));
}

/**
 * Returns the names that a column is likely to hold: its field's choices, the rows of the table that it names, or else
 * those that it has.
 * @param {RuleText} ruletext
 * @param {RuleTable} table
 * @param {number} column
 * @returns {Choice[] | undefined}
 */
export function likelyNames(ruletext, table, column) {
  const cells = table.rows.flatMap((row) => row.cells[column] ?? []);
  const names = [...new Set(cells.flatMap((cell) => cell.value))];
  if (table.kind === 'modifiers' || !names.length || names.some((name) => typeof name !== 'string' || !/^(?!d\d)([a-z_]\w*)?$/i.test(name))) return undefined;
  const declared = ruletext.fields?.flatMap((sort) => sort.fields ?? []).filter((field) => field.name === table.columns[column].key);
  const named = [table, ...ruletext.tables ?? []].map((other) => other.rows.map((row) => ({ value: row.key, label: row.label })));
  return [...declared?.map((field) => field.choices) ?? [], ...named].find((choices) => names.every((name) => choices?.some((choice) => choice.value === name)))
    ?? names.map((name) => ({ value: String(name), label: cells.find((cell) => cell.value === name)?.text ?? String(name) }));
}
