// Write: change a variant's tables, hooks and files, and save them.

import { attempt } from './api.js';
import { parts } from './cells.js';
import { button, labelled, notice, problemList, select, textBox } from './controls.js';
import { classes, h } from './dom.js';
import { discard, draft, edited, forget, look, revise, save, seen, settle, show, type, unsaved } from './draft.js';
import { ownOnly } from './own.js';
import { reshaping } from './rows.js';
import { app, changed } from './store.js';
import { goToLine, textEditor } from './text.js';
import { mark, verdictView } from './verdict.js';
import { say, t } from './words.js';

/** Where the text that was given up in a clash has been kept. */
let aside = '';
let newFile = '';

export async function enter() {
  if (app.rules.own) await look();
}

export function leave() {
  forget();
  aside = '';
}

export function drawn() {
  if (seen.line) goToLine(seen.line);
  seen.line = 0;
}

export function view() {
  const { preview } = seen;
  if (!app.rules.own) return ownOnly(t('write_why'));
  if (!preview) return !app.waiting && unsaved() && undoButton();
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  };
  const { view: shown } = draft();
  return h('div.write', { onkeydown },
    toolbar(preview),
    h('div.clashes', {}, Object.entries(preview.changed).map(([name, theirs]) => clash(name, theirs)), aside && notice(t('write_aside', { name: aside }))),
    h('section.card', { key: shown }, { tables, hooks, files }[shown](preview)),
    findings(preview));
}

/** @param {Preview} preview */
function toolbar({ refused, changed: clashes }) {
  const tab = (/** @type {Draft['view']} */ name, /** @type {string} */ label) => button(label, () => show({ view: name }), { id: `write-${name}`, 'aria-pressed': String(draft().view === name) });
  return h('div.bar.tools', {},
    h('div.switch', {}, tab('tables', t('write_tables')), tab('hooks', t('write_hooks')), tab('files', t('write_files'))),
    h('div.actions', {},
      h('span.hint', { id: 'saved', role: 'status' }, unsaved() ? t('write_unsaved') : t('write_saved')),
      button(t('write_save'), save, { id: 'save', class: 'primary', disabled: !unsaved() || Boolean(refused) || Object.keys(clashes).length > 0 }),
      verdictView(),
      undoButton()));
}

function undoButton() {
  return button(t('reset'), () => confirm(t('write_undo_sure')) && show({ files: {}, edits: {} }), { id: 'undo-all', disabled: !unsaved() });
}

/** @param {string} name @param {string} theirs */
function clash(name, theirs) {
  const mine = draft().files[name]?.text;
  const side = (/** @type {string} */ text, /** @type {string} */ other, /** @type {boolean} */ isMine) => {
    const others = new Set(other.split('\n'));
    return h('div', {},
      h('pre', { tabindex: 0 }, text.split('\n').map((line, i) => !others.has(line) && `${i + 1}: ${line}\n`)),
      button(isMine ? t('write_keep_mine') : t('write_keep_theirs'), () => attempt(async () => (aside = await settle(name, theirs, isMine))), { id: isMine ? 'keep-mine' : 'keep-theirs' }));
  };
  return mine !== undefined && h('div.problems.clash', { role: 'alert' }, h('p', {}, t('write_changed', { name })), side(mine, theirs, true), side(theirs, mine, false));
}

/** @param {Preview} preview */
function tables({ ruletext, tried }) {
  if (!ruletext) return notice(t('write_broken'));
  const mine = draft();
  const all = parts(ruletext, tried, { ...reshaping, edits: mine.edits, edited, mark });
  const kind = app.rules.modes?.[0]?.kinds?.[0]?.value;
  const kinds = ruletext.tables?.find((table) => table.kind === 'records' && table.rows.some((row) => row.key === kind));
  const part = all.find((one) => one.value === (mine.part || `records.${kinds?.name}`)) ?? all[0];
  if (!part) return say('ui.rules.empty');
  return [labelled(t('part'), select(all, part.value, (value) => (mine.part = value), { id: 'part' }), 'inline'), h('div.part', { key: part.value }, part.draw())];
}

/** @param {Preview} preview */
function hooks({ ruletext, files: listed }) {
  if (!ruletext) return notice(t('write_broken'));
  return [h('p.hint', {}, t('write_hooks_lead')), h('ul.hooks', {}, ruletext.hooks?.map(({ name, bot, about, file, line }) => {
    const full = `${bot ? 'bot' : 'hook'}.${name}`;
    const own = listed.some((one) => one.name && one.shown === file);
    return h('li.bar', { 'data-hook': full },
      h('div', {}, h('code', {}, full), ' ', own && h('small.tag', {}, t('write_yours')), h('p', {}, about)),
      h('div.actions', {},
        button(own ? t('write_edit') : t('write_read'), () => show({ view: 'files', file }, line), { class: classes({ quiet: !own }) }),
        !own && button(t('write_change_rule'), () => revise({ override: full }), { class: 'override' })));
  }))];
}

/** @param {Preview} preview */
function files({ files: listed, findings: found }) {
  const { open } = seen;
  const typed = draft().files;
  const choices = listed.map(({ name, shown }) => ({ value: name ?? shown, label: name ? `${name}${typed[name] ? ' •' : ''}` : t('write_inherited', { name: shown }) }));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    revise({ create: newFile.trim().replaceAll('\\', '/') }, () => (newFile = ''));
  };
  const name = open?.name;
  const take = name === undefined ? undefined : (/** @type {string} */ text) => {
    type(name, open?.text ?? '', text);
    changed();
  };
  return [
    h('div.bar', {},
      h('div.actions', {},
        labelled(t('write_file'), select(choices, name ?? open?.shown ?? '', (file) => show({ file }), { id: 'file' }), 'inline'),
        name && name !== listed[0].name
          && button(t('write_delete'), () => confirm(t('write_delete_sure', { name })) && discard(name, open?.text ?? ''), { id: 'delete-file', class: 'quiet' })),
      !app.rules.single && h('form.actions', { onsubmit },
        textBox(newFile, (text) => (newFile = text), { id: 'new-file', required: true, placeholder: 'testdata/mine.golden', 'aria-label': t('write_new_file') }),
        h('button', { id: 'add-file' }, t('write_new_file')))),
    open && textEditor(open.shown, typed[name ?? '']?.text ?? open.text, found.filter((one) => one.file === open.shown), take),
  ];
}

/** @param {Preview} preview */
function findings({ findings: found, refused, files: listed }) {
  return h('aside.card', { id: 'findings', 'aria-busy': String(!seen.fresh) },
    h('h3', {}, t('write_faults')),
    problemList(refused),
    !found.length && !refused && h('p.hint', { role: 'status' }, t('write_no_faults')),
    h('ul', {}, found.map(({ file, line, text, note }) => {
      const known = listed.find((one) => one.shown === file);
      const where = `${known?.name ?? file}${line ? `:${line}` : ''}`;
      return h('li', { class: note ? 'noted' : 'faulty' },
        known ? button(h('code', {}, where), () => show({ view: 'files', file }, line), { class: 'quiet' }) : h('code', {}, where),
        h('p', {}, note && h('small.tag', {}, t('write_note')), ' ', text));
    })));
}
