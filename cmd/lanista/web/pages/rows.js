// The controls that change a table's shape: new rows, new cells, and rows taken out.

import { button, labelled, select, textBox } from './controls.js';
import { h } from './dom.js';
import { revise } from './draft.js';
import { t } from './words.js';

const typed = { name: '', like: '' };

/** @param {RuleTable} table @param {string[]} keys */
function path(table, ...keys) {
  return [table.kind, table.name, ...keys];
}

/** @type {Editing} */
export const reshaping = {
  blank(table, row, i) {
    const { key, label } = table.columns[i];
    const like = table.rows.find((other) => other.cells[i]);
    const add = () => revise({ add: path(table, row.key, key), like: path(table, like?.key ?? '', key) });
    return key && like && button('+', add, { class: 'quiet', 'aria-label': `${t('write_add')}: ${row.label}: ${label}` });
  },

  end(table, row) {
    const label = t('write_remove', { name: row.label });
    return button('×', () => revise({ remove: path(table, row.key) }), { class: 'quiet', 'data-row': row.key, title: label, 'aria-label': label });
  },

  below(table) {
    const ranges = table.kind === 'ranges';
    const like = table.rows.find((row) => !ranges && row.key === typed.like) ?? table.rows.at(-1);
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      revise({ add: path(table, typed.name), like: path(table, like?.key ?? '') }, () => (typed.name = ''));
    };
    return like && h('form.fields.adder', { onsubmit },
      labelled(t(ranges ? 'write_row_numbers' : 'write_row_name'), textBox(typed.name, (name) => (typed.name = name), { id: 'row-name', required: true })),
      !ranges && labelled(t('write_row_like'), select(table.rows.map((row) => ({ value: row.key, label: row.label })), like.key, (key) => (typed.like = key), { id: 'row-like' })),
      h('button', { id: 'add-row' }, t('write_add_row')));
  },
};
