// The shelf: the user's rulesets, the games to start from, and the ways in and out.

import { ask, attempt, download, encode } from './api.js';
import { button, notice, tick } from './controls.js';
import { h } from './dom.js';
import { unsaved } from './draft.js';
import { nameForm } from './own.js';
import { app, changed } from './store.js';
import { t } from './words.js';

/** Only these are sent from a folder, which may hold large files too. */
const TEXT = /(\.(toml|lua|golden|md|csv|txt)|\/licen[cs]e)$/i;
const MOST_NAMED = 8;

/** @type {ShelfView} */
let shelf = { folder: '', items: [] };
/** The card that is asking for a name. @type {{ rules: string, copy?: boolean, blank?: boolean } | undefined} */
let naming;
/** The one whose box has been given the focus. @type {typeof naming} */
let focused;
/** The variants to combine, in the order in which they were ticked. @type {string[]} */
let ticked = [];
let news = '';

export async function enter() {
  shelf = await ask('shelf', {});
  ticked = ticked.filter((id) => shelf.items.some((item) => item.id === id));
}

export function leave() {
  [naming, ticked, news] = [undefined, [], ''];
}

export function drawn() {
  const box = document.querySelector('#variant-name');
  if (!naming || naming === focused || !(box instanceof HTMLInputElement)) return;
  focused = naming;
  box.focus();
  box.select();
}

/** @param {string} id */
function write(id) {
  return app.take(id, 'write');
}

export function view() {
  const users = shelf.items.filter((item) => item.place);
  return h('div.shelf', {},
    h('div.lead', {}, h('h2', {}, t('shelf')), h('p', {}, t('shelf_lead')),
      app.host.notice?.() ?? (shelf.folder && h('p.hint', { id: 'shelf-folder' }, t('shelf_folder'), ' ', h('code', {}, shelf.folder)))),
    users.length > 0 && h('h3', {}, t('shelf_yours')),
    h('ul.rack', {}, users.map((item) => card(item, users.filter((one) => one.parents).length > 1))),
    ticked.length > 1 && !naming && h('section.card', { id: 'combine' }, h('p', {}, t('shelf_combining', { names: ticked.join(' + ') })),
      nameForm(t('shelf_combine'), { rules: ticked[0], with: ticked.slice(1) }, write, ticked.join('-'))),
    h('h3', {}, t('shelf_games')),
    h('ul.rack', {}, shelf.items.filter((item) => !item.place).map((item) => card(item, false)), blankCard()),
    h('h3', {}, t('shelf_open')),
    news && notice(news),
    h('ul.rack', {},
      picker(t('shelf_open_zip'), t('shelf_open_zip_hint'), { id: 'open-zip', accept: '.zip,.toml', multiple: true }),
      picker(t('shelf_open_folder'), t('shelf_open_folder_hint'), { id: 'open-folder', webkitdirectory: true })));
}

/** @param {string} label @param {NonNullable<typeof naming>} request @param {string} kind */
function asker(label, request, kind) {
  return button(label, () => {
    [naming, ticked] = [request, []];
    changed();
  }, { class: kind });
}

/** @param {ShelfItem} item @param {boolean} combinable */
function card({ id, name, title, summary, parents, place, shelved, broken }, combinable) {
  const to = (/** @type {string} */ page, /** @type {string} */ kind) => button(t(page), () => attempt(() => app.take(id, page)), { class: kind });
  const combine = (/** @type {boolean} */ on) => ([naming, ticked] = [undefined, on ? [...ticked, id] : ticked.filter((other) => other !== id)]);
  return h('li.card', { key: id, 'data-rules': id, 'aria-current': id === app.rules.id && 'true' },
    h('h4', {}, place ? name : title, ' ', broken && h('small.tag', {}, t('shelf_broken')), ' ', place && unsaved(id) && h('small.tag', {}, t('write_unsaved'))),
    h('p.hint', {}, parents ? t('shelf_variant_of', { names: parents.join(' + ') }) : summary),
    place && !shelved && h('code', {}, place),
    combinable && parents && tick(t('shelf_combine'), ticked.includes(id), combine),
    naming?.rules === id && !naming.blank
      ? nameForm(naming.copy ? t('shelf_copy') : t('shelf_start'), naming, write)
      : h('div.actions', {},
        place ? to('write', 'primary') : asker(t('shelf_start'), { rules: id }, 'primary start'),
        to('play', ''),
        place && [
          button(t('shelf_zip'), () => download('zip', { rules: id }), { class: 'zip' }),
          asker(t('shelf_start'), { rules: id }, 'start'),
          asker(t('shelf_copy'), { rules: id, copy: true }, 'copy'),
          app.host.actions?.(id)]));
}

function blankCard() {
  return h('li.card', { key: '' }, h('h4', {}, t('shelf_blank')), h('p.hint', {}, t('shelf_blank_hint')),
    naming?.blank ? nameForm(t('shelf_start_game'), naming, write, t('shelf_my_game')) : h('div.actions', {}, asker(t('shelf_start_game'), { rules: '', blank: true }, 'blank')));
}

/** @param {string} label @param {string} hint @param {Props} props */
function picker(label, hint, props) {
  const onchange = (/** @type {import('./controls.js').Input} */ { target }) => {
    const files = [...target.files ?? []];
    attempt(() => open(files).finally(() => (target.value = '')));
  };
  return h('li', {}, h('label.upload', {}, h('b', {}, label), h('span.hint', {}, hint), h('input', { type: 'file', onchange, ...props })));
}

/** Puts some files, or those of a folder, on the shelf. @param {File[]} chosen */
async function open(chosen) {
  news = '';
  const visible = chosen.filter((file) => !file.webkitRelativePath.includes('/.'));
  const wanted = visible.filter((file) => !file.webkitRelativePath || TEXT.test(file.webkitRelativePath));
  const files = await Promise.all(wanted.map(async (file) => ({ name: file.webkitRelativePath || file.name, base64: await encode(file) })));
  /** @type {Unzipped} */
  const { id, opened, left } = await ask('unzip', { files });
  await app.take(id);
  const unused = [...left ?? [], ...visible.filter((file) => !wanted.includes(file)).map((file) => file.webkitRelativePath)];
  const named = [...unused.slice(0, MOST_NAMED), ...unused.length > MOST_NAMED ? ['…'] : []];
  news = [t('shelf_opened', { names: opened.join(', ') }), ...named.length ? [t('shelf_left', { names: named.join(', ') })] : []].join('\n');
}
