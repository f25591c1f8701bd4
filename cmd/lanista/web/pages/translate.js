// Translate: each message beside its source.

import { attempt, bookAddress } from './api.js';
import { button, labelled, problemList, select, textBox, tick } from './controls.js';
import { classes, h } from './dom.js';
import { ownOnly } from './own.js';
import { start } from './play.js';
import { app, changed, store } from './store.js';
import { asTyped, choices, load, putDown, save, saveTyped, translation, type, typed } from './translation.js';
import { languageName, t } from './words.js';

/** Those that are offered by name. Any other is typed as its tag. */
const COMMON = 'ar ca cs da de el en es eu fi fr gl he hu it ja ko la nb nl pl pt pt-BR ro ru sv tr uk zh'.split(' ');

/** How many more messages are drawn at a time, since each key draws them all. */
const BATCH = 40;

const MOST_EXAMPLES = 8;

/** @typedef {ReturnType<typeof asTyped>} Shown */

/** @type {Record<string, (row: Shown) => unknown>} */
const filters = {
  all: () => true,
  empty: (row) => !row.text.other,
  changed: (row) => row.was,
  faults: (row) => row.refusal ?? row.slips?.length,
};

/** The messages that have passed the filter. They stay in sight when they are mended. @type {Set<string>} */
const listed = new Set();

let drawnRows = BATCH;
let typedTag = '';

const writable = () => app.rules.own && !app.rules.single;

export async function enter() {
  if (!writable() || !choices().tag) return;
  const first = !translation.file;
  await load();
  if (first) await saveTyped(); // what a reload has left
}

export function leave() {
  saveTyped();
  putDown();
  relist();
}

function relist() {
  listed.clear();
  drawnRows = BATCH;
}

/** @param {string} tag */
function takeUp(tag) {
  leave();
  Object.assign(choices(), { tag: tag.trim(), from: '' });
  return attempt(async () => {
    await enter();
    choices().tag = translation.file?.tag ?? ''; // as it is rightly spelt
    if (choices().tag !== tag.trim()) await saveTyped();
  });
}

/** @param {Partial<Translating>} choice */
function reload(choice) {
  Object.assign(choices(), choice);
  return attempt(load);
}

export function view() {
  if (!writable()) return h('div.translate', {}, ownOnly(t('translate_why')));
  const { file, problems } = translation;
  const box = document.activeElement;
  focused = box instanceof HTMLTextAreaElement ? { id: box.id, from: box.selectionStart, to: box.selectionEnd } : null;
  return h('div.translate', {},
    h('div.bar', {}, languageFields(file), file && h('div.actions', {}, playButton(file), printLink(file))),
    !file && h('p.hint', {}, t('translate_about')),
    file && help(file),
    h('div.sifting', {}, file && tools(file), problemList(problems)),
    file && messages(file));
}

/** @type {{ id: string, from: number, to: number } | null} */
let focused = null;

/** A save may add messages above the one that is being typed, which is then drawn anew. */
export function drawn() {
  const box = focused && document.getElementById(focused.id);
  if (!focused || !(box instanceof HTMLTextAreaElement) || box === document.activeElement) return;
  const { from, to } = focused;
  box.focus();
  box.setSelectionRange(from, to);
}

/** @param {string[]} tags @returns {Choice[]} */
function named(tags) {
  return [...new Set(tags)].filter(Boolean).map((tag) => ({ value: tag, label: `${languageName(tag)} (${tag})` })).sort((a, b) => a.label.localeCompare(b.label));
}

/** @param {Translation | null} file */
function languageFields(file) {
  const { tag } = choices();
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    takeUp(typedTag);
    typedTag = '';
  };
  return h('form.fields', { onsubmit },
    labelled(t('translate_into'), select([{ value: '', label: '…' }, ...named([...app.rules.languages, ...COMMON, tag])], tag, takeUp, { id: 'into' })),
    labelled(t('translate_tag'), textBox(typedTag, (value) => (typedTag = value), { id: 'into-tag', size: 8, placeholder: 'es-MX', required: true })),
    typedTag && h('button', {}, t('translate_open')),
    file && labelled(t('translate_from'), select(named([...file.sources ?? [], file.from].filter((one) => one !== tag)), file.from, (from) => reload({ from }), { id: 'from' })));
}

/** @param {Translation} file */
function playButton(file) {
  return button(t('translate_play', { language: languageName(file.tag) }), async () => {
    await attempt(async () => {
      await save();
      if (translation.problems.length) return;
      store.lang = file.tag;
      await app.take(app.rules.id, 'play');
    });
    while (app.waiting) await new Promise((resolve) => setTimeout(resolve, 50)); // for the news of that save
    if (store.page === 'play') await start();
  }, { id: 'play-it', class: 'primary' });
}

let printing = false;

/** The book is made from the file, so the link is followed only once that is saved. @param {Translation} file */
function printLink(file) {
  const onclick = async (/** @type {Event & { currentTarget: HTMLElement }} */ event) => {
    if (printing) return;
    const link = event.currentTarget;
    event.preventDefault();
    await attempt(save);
    printing = true;
    if (!translation.problems.length) link.click();
    printing = false;
  };
  return h('a', { id: 'print-it', href: bookAddress([], [file.tag]), target: '_blank', onclick }, t('translate_print', { language: languageName(file.tag) }));
}

/** @param {Translation} file */
function help(file) {
  const line = (/** @type {string} */ code, /** @type {string} */ text) => [h('dt', {}, h('code', {}, code)), h('dd', {}, text)];
  return h('details', {}, h('summary', {}, t('translate_help')), h('dl', {},
    line('{who} {Who}', t('translate_help_value')),
    line('{who:the}', t('translate_help_the')),
    line('{who:m=…|f=…}', t('translate_help_gender')),
    line(`{count:${file.plurals.map((form) => `${form}=…`).join('|')}}`, t('translate_help_number')),
    line('{who:of}', t('translate_help_form'))));
}

/** @param {Translation} file */
function tools(file) {
  const now = choices(), rows = file.rows.map(asTyped), needed = rows.filter((row) => !row.optional);
  const done = needed.filter((row) => row.text.other && !row.was && !row.refusal && !row.slips?.some((slip) => !slip.note)).length;
  const unsaved = Object.keys(typed()).length;
  const sift = (/** @type {Partial<Translating>} */ choice) => {
    Object.assign(now, choice);
    relist();
    changed();
  };
  return h('div.bar', {},
    h('div.actions', {},
      Object.entries(filters).map(([filter, passes]) => button(`${t(`translate_${filter}`)} (${rows.filter(passes).length})`, () => sift({ filter }),
        { id: `only-${filter}`, 'aria-pressed': String(filter === now.filter) })),
      textBox(now.search, (search) => sift({ search }), { id: 'search', type: 'search', placeholder: t('translate_search'), 'aria-label': t('translate_search') })),
    h('p.hint', { id: 'tally', role: 'status' }, t('translate_done', { done, total: needed.length }), ' · ',
      unsaved ? t('translate_unsaved', { count: unsaved }) : t('translate_kept', { file: file.file })));
}

/** @param {Translation} file */
function messages(file) {
  const { filter, search, all } = choices(), wanted = search.trim().toLowerCase();
  for (const row of file.rows.map(asTyped)) {
    if (filters[filter](row) && [row.id, ...Object.values(row.source), ...Object.values(row.text)].join('\n').toLowerCase().includes(wanted)) listed.add(row.id);
  }
  const rows = file.rows.filter((row) => listed.has(row.id));
  return [
    h('div.messages', {}, rows.slice(0, drawnRows).map((row, i) => h('div', { key: row.id },
      row.group !== rows[i - 1]?.group && h('h3', {}, t(`translate_group_${row.group}`)), message(asTyped(row), row, file)))),
    !rows.length && h('p.hint', {}, t('translate_none')),
    rows.length > drawnRows && button(t('translate_more', { count: rows.length - drawnRows }), drawMore, { id: 'more' }),
    tick(t('translate_program'), all, (on) => reload({ all: on }), { id: 'all-words' }),
  ];
}

function drawMore() {
  drawnRows += BATCH;
  app.draw();
}

/** @param {Shown} row @param {MessageRow} saved @param {Translation} file */
function message(row, saved, file) {
  const forms = Object.keys(row.source).sort((a, b) => Number(a === 'other') - Number(b === 'other'));
  const adopt = (/** @type {Forms} */ text) => () => {
    type(saved, text);
    attempt(save);
  };
  return h('article.message', { 'data-id': row.id, class: classes({ form: row.form, changed: row.was, done: row.text.other && !row.refusal }) },
    h('div.source', {},
      h('p.hint', {}, h('code', {}, row.id), row.form && ` · ${formNote(row)}`, ' ', row.optional && h('span.tag', {}, t('translate_optional'))),
      forms.map((form) => h('p.original', { lang: row.tag, dir: 'auto' }, forms.length > 1 && h('small', {}, `${form}: `), row.source[form])),
      row.was && h('p.outdated', {}, t('translate_was'), ' ', h('del', {}, row.was)),
      row.sentence && h('p.hint.sentence', {}, t('translate_as_in'), ' ', h('i', {}, row.sentence))),
    h('div', {},
      row.boxes.map((form) => formBox(row, saved, form, file.tag)),
      h('ul.examples', { lang: file.tag }, row.examples?.slice(0, MOST_EXAMPLES).map((text) => h('li', { dir: 'auto' }, text))),
      h('div', {}, row.slips?.map((slip) => h(slip.note ? 'p.notice' : 'p.problems', {}, slip.text))),
      row.refusal && refusal(row.refusal, saved),
      h('div.actions', {},
        row.was && button(t('translate_fits'), adopt({}), { class: 'fits' }),
        !row.text.other && row.placeholders && button(t('translate_copy'), () => copySource(saved), { class: 'quiet copy', tabindex: -1 }))));
}

/** @param {MessageRow} row */
function copySource(row) {
  type(row, Object.fromEntries(row.boxes.map((form) => [form, row.source[form] ?? row.source.other])));
  document.getElementById(`text:${row.boxes[0]}:${row.id}`)?.focus();
}

/** @param {MessageRow} row */
function formNote({ id, form = '' }) {
  const bare = form.replace(/\.f$/, '');
  if (id.startsWith('ui.named.')) return t('translate_form_named', { form: `{who:${form}}`, who: '{who}' });
  const note = ['the', 'gender', 'f', 'aliases'].includes(bare) ? t(`translate_form_${bare}`) : `{who:${bare}}`;
  return bare === form ? note : `${note}, ${t('translate_form_f')}`;
}

/** @param {Shown} row @param {MessageRow} saved @param {string} form @param {string} tag */
function formBox(row, saved, form, tag) {
  const value = row.text[form] ?? '', longest = value.length > row.source.other.length ? value : row.source.other;
  const lines = longest.split('\n').reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / 60)), 0);
  return h('label', {}, row.boxes.length > 1 && h('small', {}, form),
    h('textarea', {
      id: `text:${form}:${row.id}`, 'aria-label': `${row.id} ${row.boxes.length > 1 ? form : ''}`, lang: tag, dir: 'auto', rows: lines, value,
      oninput: (/** @type {Event & { target: HTMLTextAreaElement }} */ event) => type(saved, { [form]: event.target.value }),
      onblur: saveTyped,
      onbeforeinput: row.source.other.includes('\n') ? undefined : toNext,
    }));
}

/** Enter goes on to the next box, in any message but one of several paragraphs. @param {InputEvent & { target: HTMLTextAreaElement }} event */
function toNext(event) {
  if (event.inputType !== 'insertLineBreak') return;
  event.preventDefault();
  const boxes = () => [...document.querySelectorAll('textarea')];
  if (boxes().at(-1) === event.target) drawMore();
  const next = boxes()[boxes().indexOf(event.target) + 1];
  if (next) next.focus();
  else saveTyped();
}

/** @param {Problem} why @param {MessageRow} saved */
function refusal(why, saved) {
  const keepMine = () => {
    typed()[saved.id].over = saved.text;
    attempt(save);
  };
  const giveUp = () => {
    delete typed()[saved.id];
    changed();
  };
  return h('div.problems', { role: 'alert' },
    h('p', {}, why.word ? t(why.word, { text: Object.values(saved.text).join(' / ') }) : t('translate_refused', { why: why.text })),
    h('div.actions', {}, why.word && button(t('translate_mine'), keepMine, { class: 'mine' }), button(t('translate_give_up'), giveUp, { class: 'give-up' })));
}
