// Referee: an event from an entries file and a roster, a round at a time, and its reports.

import { ask, attempt, download, encode } from './api.js';
import { optionFields } from './cells.js';
import { button, labelled, notice, problemList, select, textBox, tick } from './controls.js';
import { h } from './dom.js';
import * as game from './game.js';
import * as games from './games.js';
import { app, sets } from './store.js';
import { capital, say, t } from './words.js';

export { drawn, leave } from './game.js';

/** The files hold secrets, so the browser keeps none of them. @returns {EventFiles} */
const noFiles = () => ({ new_roster: false, newcomers: '', merge: false, view: 'referee' });

let files = noFiles();
/** The ruleset that the files were opened for, and the event that the downloads are set for. */
let [filesOf, eventOf] = ['', ''];
/** What was made of the files. @type {EntryList | undefined} */
let list;
/** The round that is reported, or 0 for all. */
let stage = 0;

export async function enter() {
  if (filesOf !== app.rules.id) [files, filesOf, list] = [noFiles(), app.rules.id, undefined];
  if (eventOf !== game.desk().game) [files.today, files.merge, files.view, stage, eventOf] = [undefined, false, 'referee', 0, game.desk().game];
  await games.enter();
  await read();
}

/** An event is for many, so the mode that takes the most comes first. */
function modeOf() {
  const modes = app.rules.modes ?? [];
  return modes.find((mode) => mode.name === game.desk().mode) ?? modes.toSorted((a, b) => b.most - a.most || b.sample.length - a.sample.length)[0];
}

/** Returns the changes to the rules that the next event has. */
function chosen() {
  return sets(Object.fromEntries(Object.entries(game.desk().options).filter(([path]) => app.rules.ruletext?.options?.some((option) => option.path === path))));
}

export function changes() {
  return game.changes() ?? chosen();
}

function request() {
  const { referee, dice } = game.desk();
  const { entries, roster, new_roster, newcomers } = files;
  return { mode: modeOf()?.name, sets: chosen(), entries, roster, new_roster, newcomers: newcomers.split(/[,;]/), referee, dice };
}

/** Of several readings under way, the last stands. */
let readings = 0;

async function read() {
  const mine = ++readings;
  /** @type {EntryList | undefined} */
  const next = files.entries && app.rules.ruletext && await ask('entries', request());
  if (mine === readings) list = next;
}

const edited = () => attempt(read);

function start() {
  if (app.waiting) return;
  attempt(async () => {
    /** @type {Ticket} */
    const ticket = await ask('event', request());
    files = noFiles(); // the roster is out of date for the next event
    await game.adopt(ticket);
  });
}

/** @param {'entries' | 'roster' | 'today'} name @param {string} label @param {string} hint @param {string} accept */
function fileField(name, label, hint, accept) {
  /** @param {Event & { target: HTMLInputElement }} event */
  const onchange = ({ target }) => attempt(async () => {
    const file = target.files?.[0];
    if (file) files[name] = { name: file.name, base64: await encode(file) };
    target.value = ''; // so that the same file can be opened again once it is mended
    await read();
  });
  const shut = () => {
    files[name] = undefined;
    edited();
  };
  return h('div.opened', {},
    h('label.upload.small', {}, h('input', { id: `${name}-file`, type: 'file', accept, onchange }),
      h('b', {}, files[name]?.name ?? label), h('span.hint', {}, files[name] ? t('other_player') : hint)),
    files[name] && button('×', shut, { class: 'quiet', 'aria-label': t('close') }));
}

/** @param {Form} mode */
function entriesCard(mode) {
  const modes = (app.rules.modes ?? []).map(({ name, title }) => ({ value: name, label: capital(title) }));
  const pick = (/** @type {string} */ name) => {
    game.desk().mode = name;
    edited();
  };
  const sheet = (/** @type {boolean} */ sample) => download('sheet', { mode: mode.name, sets: chosen(), sample });
  return h('section.card', {},
    h('div.mode', {}, labelled(t('mode'), select(modes, mode.name, pick, { id: 'mode' })), h('p.hint', {}, capital(mode.about))),
    h('h3', {}, say('ui.report_entered')),
    fileField('entries', t('referee_open_entries'), t('referee_entries_hint'), '.xlsx,.csv,.tsv,.txt,.toml'),
    h('div.actions', {},
      button(t('referee_blank'), () => sheet(false), { id: 'blank-sheet' }),
      mode.sheet && button(t('referee_sample'), () => sheet(true), { id: 'sample-sheet' })),
    h('h3', {}, t('referee_roster')),
    rosterFields(),
    problemList(list?.faults),
    list?.notes?.map(({ where, text }) => notice([where, text].filter(Boolean).join(': '))),
    list?.entrants && h('p', { id: 'entered', role: 'status' }, h('b', {}, t('referee_entered', { count: list.entrants.length })), ' ', list.entrants.map(({ label }) => capital(label)).join(', ')));
}

function rosterFields() {
  /** @template {'new_roster' | 'newcomers'} Key @param {Key} name */
  const take = (name) => (/** @type {EventFiles[Key]} */ value) => {
    files[name] = value;
    edited();
  };
  return [
    fileField('roster', t('referee_open_roster'), t('referee_roster_hint'), '.toml,.txt'),
    !files.roster && tick(t('referee_new_roster'), files.new_roster, take('new_roster'), { id: 'new-roster' }),
    (files.roster || files.new_roster) && labelled(t('referee_newcomers'), textBox(files.newcomers, take('newcomers'), { id: 'newcomers' })),
  ];
}

function formView() {
  const [desk, mode, { ruletext }] = [game.desk(), modeOf(), app.rules];
  const back = desk.game && button(t('back'), () => game.setUp(false), { id: 'back' });
  if (!ruletext || !mode) return back;
  return h('div.setup.referee', { key: 'setup' },
    h('div.lead', {}, h('h2', {}, t('referee')), h('p', {}, t('referee_lead'))),
    games.gamesView(true),
    entriesCard(mode),
    h('div.aside', {},
      h('section.card', {}, h('h3', {}, t('at_table')),
        tick(t('referee_answers'), desk.referee, (on) => (desk.referee = on), { id: 'referee' }),
        tick(t('real_dice'), desk.dice, (on) => (desk.dice = on), { id: 'real-dice' }),
        h('div.actions', {}, button(t('referee_start'), start, { id: 'start', class: 'primary large', disabled: !list?.entrants }), back)),
      ruletext.options && h('section.card', {}, h('h3', {}, say('ui.rules.options')), optionFields(ruletext.options, { edits: desk.options, edited }))));
}

/** What can be posted comes first. All that holds secrets says so, and must be unfolded. @param {PlayDisplay} now */
function downloads(now) {
  const { game: id } = game.desk();
  const rounds = Array.from({ length: now.rounds ?? 0 }, (_, i) => ({ value: i + 1, label: t('referee_round', { n: i + 1 }) }));
  const report = (/** @type {string} */ who) => download('report', { id, view: who, stage });
  const viewers = [{ value: 'referee', label: t('referee_audit') }, ...now.entrants ?? []];
  if (stage > rounds.length) stage = 0; // it has been undone
  return h('section.card.desk', { key: id },
    h('div.actions', {},
      select([{ value: 0, label: t('referee_so_far') }, ...rounds], String(stage), (value) => (stage = Number(value)), { id: 'stage', 'aria-label': t('part') }),
      button(t('referee_report'), () => report(''), { id: 'report', class: 'primary' })),
    now.over && now.roster && rosterView(id, now.roster),
    h('details.secret', { id: 'secrets' }, h('summary', {}, t('referee_secrets')),
      h('div.actions', {},
        select(viewers, files.view, (who) => (files.view = who), { id: 'view', 'aria-label': t('referee_view_of') }),
        button(t('referee_private'), () => report(files.view), { id: 'private-report' }),
        button(t(now.secrets ? 'download_secret' : 'download'), () => download('transcript', { id }), { id: 'download' }))));
}

/** @param {string} id @param {string} name */
function rosterView(id, name) {
  return h('div.updated', {},
    button(t('referee_updated'), () => download('roster', { id, roster: files.today, merge: files.merge }), { id: 'roster' }),
    h('details', { id: 'changed-since' }, h('summary', {}, t('referee_changed_since', { file: name })),
      fileField('today', t('referee_open_today'), t('referee_today_hint'), '.toml,.txt'),
      files.today && tick(t('referee_merge'), files.merge, (on) => (files.merge = on), { id: 'merge' })));
}

export function view() {
  const { game: id, settingUp } = game.desk();
  return !id || settingUp ? formView() : game.gameView({ anew: t('referee_new'), ending: games.replayButton(id), aside: downloads });
}
