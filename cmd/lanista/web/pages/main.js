// The frame around the pages: the ruleset, the language, and news of saved files.

import { ask, attempt, bookAddress, watch } from './api.js';
import { button, problemList, select } from './controls.js';
import { h, render } from './dom.js';
import { openAt, save, unsaved } from './draft.js';
import * as test from './goldens.js';
import * as play from './play.js';
import * as referee from './referee.js';
import * as replay from './replay.js';
import * as shelf from './shelf.js';
import { app, resumed, store } from './store.js';
import * as translate from './translate.js';
import * as trial from './try.js';
import { languageName, t } from './words.js';
import * as write from './write.js';

/** @type {Record<string, Page>} */
const pages = { shelf, play, replay, try: trial, write, test, translate, referee };

const root = /** @type {HTMLElement} */ (document.getElementById('app'));

function header() {
  const { rulesets, id, language } = app.rules;
  const tongues = app.rules.languages.map((tag) => ({ value: tag, label: languageName(tag) }));
  return h('header.top', {},
    h('h1', {}, h('img', { src: 'icon.svg', alt: '' }), h('span', {}, 'Lanista')),
    select(rulesets, id, (value) => choose({ rules: value }), { id: 'ruleset', 'aria-label': t('ruleset') }),
    h('nav', { 'aria-label': t('pages') },
      Object.keys(pages).map((name) => button(t(name), () => attempt(() => app.go(name)), { id: `to-${name}`, 'aria-current': name === store.page && 'page' })),
      app.rules.ruletext && h('a', { id: 'to-book', href: bookAddress(bookSets()), target: '_blank' }, t('book'))),
    select(tongues, language, (value) => choose({ lang: value }), { id: 'language', 'aria-label': t('language') }));
}

/** Write shows the faults for itself. */
function faults() {
  const { own, faults: found } = app.rules;
  if (own && store.page === 'write') return null;
  return problemList(found, own ? [t('write_has_faults'), ' ', button(t('write_mend'), () => openAt(found?.[0].where ?? ''), { id: 'mend' })] : t('broken'));
}

/** The other pages go by the saved files, so they say when Write has more. */
function reminder() {
  return app.rules.own && store.page !== 'write' && unsaved()
    && h('p.notice', { role: 'status' }, t('write_left_unsaved', { name: app.rules.id }), ' ', button(t('write_save'), save, { id: 'save-draft' }));
}

/** The book is of the rules that the page in hand plays by. */
function bookSets() {
  return pages[store.page].changes?.() ?? [];
}

/** The page whose tab has been brought into sight, where the tabs scroll. */
let inSight = '';

app.draw = () => {
  if (!app.rules.run) return render(root, problemList(app.problems));
  document.documentElement.lang = app.rules.language;
  document.title = `${app.rules.ruletext?.title ?? app.rules.id} · Lanista`;
  const others = app.problems.filter((one) => !app.rules.faults?.some((fault) => fault.where === one.where && fault.text === one.text));
  render(root, [
    header(),
    h('div.alerts', {}, app.host.alert?.(), reminder(), faults(), problemList(others)),
    h('main', { key: store.page + app.rules.id, 'aria-busy': String(app.waiting > 0) }, pages[store.page].view()),
  ]);
  pages[store.page].drawn?.();
  if (inSight !== store.page) document.querySelector('nav [aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  inSight = store.page;
};

app.go = async (page) => {
  const rules = store.rules === app.rules.id ? app.rules : await ask('rules', { rules: store.rules });
  if (page !== store.page || rules !== app.rules) pages[store.page].leave();
  app.rules = rules;
  store.page = page;
  await pages[page].enter();
};

app.take = async (id, page) => {
  store.rules = id;
  await refresh(page);
};

/** Fetches the ruleset's description again, and then the page. @param {string} [page] to turn to */
async function refresh(page) {
  const { rules: id, lang } = store;
  /** @type {Description} */
  const rules = await ask('rules', { rules: id });
  if (id !== store.rules || lang !== store.lang) return; // a later choice is on its way
  if (rules.id !== app.rules.id || (page && page !== store.page)) pages[store.page].leave();
  app.rules = rules;
  store.page = page ?? store.page;
  await pages[store.page].enter();
}

/** @param {Partial<Store>} choice */
function choose(choice) {
  Object.assign(store, choice);
  return attempt(refresh);
}

/** Forgets the replays of an earlier run of the server, which keeps only games. @param {Description} first */
function meet(first) {
  if (!(store.page in pages)) store.page = 'play';
  if (first.run !== store.run) {
    for (const one of Object.values(store.kept)) {
      one.replay = one.replay?.golden || one.replay?.game ? { ...one.replay, id: '' } : null;
    }
    Object.assign(store, { run: first.run, rules: first.opened && !resumed?.rules && !app.rules.run ? first.id : store.rules, lang: first.preferred || store.lang });
  }
  if (!first.rulesets.some((choice) => choice.value === store.rules)) store.rules = first.id;
}

async function begin() {
  meet(await ask('rules', { rules: '' }));
  await refresh();
  hearSaves();
}

let stopHearing = () => {};

/** Listens only while the tab is in sight, since a browser has few connections to spare. */
function hearSaves() {
  stopHearing();
  if (document.hidden) return;
  stopHearing = watch(catchUp);
}

/** Lets what is under way end first, since a page that saves fetches the new rules for itself. @param {number | null} version */
function catchUp(version) {
  if (version === app.rules.version) return;
  if (app.waiting) setTimeout(catchUp, 100, version);
  else attempt(begin);
}

document.addEventListener('visibilitychange', hearSaves);
attempt(begin);
