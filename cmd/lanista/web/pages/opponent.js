// Who plays the entrants that are not people: the choice on the set-up form, and what a game asks when it lacks them.

import { ask, encode, problemsOf } from './api.js';
import { button, labelled, notice, problemList, select } from './controls.js';
import { h } from './dom.js';
import { app, changed, kept, languages } from './store.js';
import { capital, say, t } from './words.js';

/** @typedef {{ ready?: boolean, reasons?: Problem[], notes?: string[] }} Verdict */

/** How long the form must lie still before its opponent is readied, in milliseconds. */
const PAUSE = 300;

/** The trained player last opened for each ruleset. It is too large to keep over a reload. @type {Map<string, Upload>} */
const opened = new Map();

/** What has been found of the form as it stood. There is no verdict while that is under way. @type {{ form: string, verdict?: Verdict }} */
let found = { form: '' };
let work = new AbortController();

/** Returns the opponent as the server takes it. */
export function opponent() {
  const who = kept().setup.opponent ?? 'bot';
  return { opponent: who, player: who === 'trained' ? opened.get(app.rules.id) : undefined };
}

/** Stops readying an opponent. */
export function forget() {
  work.abort();
  found = { form: '' };
}

/** Finds out whether the opponent can play a form's game, unless that is known. @param {object} form */
function ready(form) {
  const { opponent: who, player } = opponent();
  const now = JSON.stringify([app.rules.id, app.rules.version, languages(), form, who]);
  if (now === found.form) return;
  forget();
  found = { form: now, verdict: who === 'best' || player ? undefined : {} };
  const mine = found;
  const { signal } = (work = new AbortController());
  if (mine.verdict) return;
  setTimeout(async () => {
    if (signal.aborted) return;
    mine.verdict = await ask('opponent', { ...form, opponent: who, player }, signal).catch((error) => ({ reasons: problemsOf(error) }));
    if (!signal.aborted) app.draw();
  }, PAUSE);
}

/** @param {(player: Upload) => unknown} take @param {(problems: Problem[]) => unknown} fail @param {string} [name] of the one that is open */
function fileField(take, fail, name) {
  /** @param {Event & { target: HTMLInputElement }} event */
  const onchange = async ({ target }) => {
    const file = target.files?.[0];
    if (file) await encode(file).then((bytes) => take({ name: file.name, base64: bytes }), (error) => fail(problemsOf(error)));
    target.value = '';
    changed();
  };
  return h('label.upload.small', {}, h('input', { id: 'player-file', type: 'file', onchange }),
    h('b', {}, name ?? t('open_player')), h('span.hint', {}, t(name ? 'other_player' : 'player_hint')));
}

/**
 * Returns the choice of opponent, and whether a game can start with it.
 * @param {object} form the rest of the request
 * @param {() => void} edited
 */
export function opponentField(form, edited) {
  ready(form);
  const { opponent: who, player } = opponent();
  const { verdict } = found;
  const choices = [...['bot', 'random', 'best'].map((value) => ({ value, label: capital(say(`ui.players.${value}`)) })), { value: 'trained', label: t('trained') }];
  const pick = (/** @type {string} */ value) => {
    kept().setup.opponent = value;
    edited();
  };
  const take = (/** @type {Upload} */ file) => {
    opened.set(app.rules.id, file);
    forget();
    edited();
  };
  const field = h('div.opponent', { 'aria-busy': String(!verdict) },
    labelled(t('opponent'), select(choices, who, pick, { id: 'opponent' })),
    who === 'trained' && fileField(take, (reasons) => (found.verdict = { reasons }), player?.name),
    who === 'best' && (!verdict || verdict.ready) && h('p.hint', { role: 'status' }, verdict ? t('best_ready') : t('solving')),
    verdict?.notes?.map(notice),
    problemList(verdict?.reasons, who === 'best' ? t('no_best') : undefined));
  return { field, usable: Boolean(verdict) && !verdict?.reasons && (who !== 'trained' || Boolean(player)) };
}

/**
 * Returns what a game shows while it lacks a player.
 * @param {PlayDisplay} now
 * @param {(given: object) => void} seat
 */
export function lackView({ lacks = '', refused, turn }, seat) {
  const best = lacks === 'best';
  const solving = best && app.waiting > 0;
  return h('div.prompt.over', { key: 'lacks', id: 'lacks', tabindex: -1, 'data-turn': turn },
    h('h3', { role: 'status' }, best ? t(solving ? 'solving' : 'with_best') : t('lacks', { file: lacks })),
    !best && fileField((player) => seat({ opponent: 'trained', player }), (problems) => (app.problems = problems)),
    problemList(refused ? [{ text: refused }] : []),
    !solving && h('div.actions', {},
      best && button(t('solve'), () => seat({ opponent: 'best' }), { id: 'seat-best', class: 'primary' }),
      button(t('bot_instead'), () => seat({ opponent: 'bot' }), { id: 'seat-bot' })));
}
