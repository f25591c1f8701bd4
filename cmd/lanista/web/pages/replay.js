// Replay: a transcript or a golden, step by step.

import { ask, attempt, encode, isGone } from './api.js';
import { button, labelled, notice, problemList, textBox, tick } from './controls.js';
import { catchFocus, classes, h } from './dom.js';
import { adopt } from './game.js';
import { keepButton } from './keep.js';
import { app, changed, kept, remember, store } from './store.js';
import { followStory } from './story.js';
import { displayView } from './display.js';
import { whyView } from './why.js';
import { t } from './words.js';

/** @type {ReplayDisplay | undefined} */
let display;
/** @type {Why | undefined} */
let why;
let whole = false;
let filter = '';
/** The steps that are being fetched, one after another. @type {Promise<unknown>} */
let queue = Promise.resolve();

/** An explanation stays open through a change of language. The referee's view lasts only while it is on the screen. */
export async function enter() {
  const [before, shown] = [why, display];
  await fetchStep(!display && kept().replay?.referee);
  if (before && display?.steps === shown?.steps) why = await fetchWhy(before.at, before.number);
}

export function leave() {
  [display, why, whole, filter] = [undefined, undefined, false, ''];
}

export const drawn = followStory;

export function changes() {
  return display?.sets ?? [];
}

/** Opens a golden, a file or a game that has been played. @param {{ golden?: string, game?: string, name?: string, file?: string }} source */
export async function open(source) {
  /** @type {Ticket} */
  const ticket = await ask('open', source);
  kept(ticket.rules).replay = { id: ticket.id, golden: source.golden ?? '', game: source.game, step: 0, referee: false };
  store.rules = ticket.rules;
  leave();
  await app.go('replay');
  app.draw();
  catchFocus('#next');
}

/** @param {boolean} [switching] to the other view */
async function fetchStep(switching = false) {
  const mine = kept();
  const { replay } = mine;
  if (!replay) return;
  try {
    replay.id ||= /** @type {Ticket} */ (await ask('open', { golden: replay.golden, game: replay.game })).id;
    const { id, step } = replay;
    /** @type {ReplayDisplay} */
    const next = await ask('step', { id, step, referee: replay.referee !== switching, switch: switching, whole });
    if (replay !== kept().replay) return;
    [display, why, replay.referee] = [next, undefined, replay.referee !== switching];
    if (replay.step === step) replay.step = next.step;
  } catch (error) {
    if (isGone(error) || !replay.id) [mine.replay, display] = [null, undefined];
    throw error;
  }
}

/** Steps that are asked for faster than they come are passed over. @param {number} step */
function goTo(step) {
  const { replay } = kept();
  if (!replay || !display) return;
  replay.step = Math.min(Math.max(step, 0), display.steps);
  remember();
  inTurn(async () => replay.step !== display?.step && fetchStep());
}

/** The arrows step wherever the focus is, unless they mean something there. @param {KeyboardEvent} event */
function onKey(event) {
  const { replay } = kept();
  const target = /** @type {Element} */ (event.target);
  if (!replay || !display || event.altKey || target.matches('select, .stages')) return;
  const ends = target.closest('.transport') ? { Home: 0, End: display.steps }[event.key] : undefined;
  const to = { ArrowLeft: replay.step - 1, ArrowRight: replay.step + 1 }[event.key] ?? ends;
  if (to === undefined) return;
  event.preventDefault();
  goTo(to);
}

document.addEventListener('keydown', (event) => store.page === 'replay' && onKey(event));

/** @param {() => Promise<unknown>} work */
function inTurn(work) {
  const before = queue;
  queue = attempt(() => before.then(work));
}

/** @param {number} at @param {number} number which of that event's @returns {Promise<Why>} */
async function fetchWhy(at, number) {
  return { ...await ask('why', { id: kept().replay?.id, referee: kept().replay?.referee, at, number }), at, number };
}

/** @param {number} at @param {number} number */
async function explain(at, number) {
  await attempt(async () => (why = await fetchWhy(at, number)));
  document.activeElement?.scrollIntoView({ block: 'nearest' }); // the story may have less room now
}

/** @param {Event & { target: HTMLInputElement }} event */
function openFile({ target }) {
  const file = target.files?.[0];
  if (file) attempt(async () => open({ name: file.name, file: await encode(file) })).then(() => (target.value = ''));
}

/** @param {string} id */
function playOn(id) {
  attempt(async () => adopt(await ask('resume', { id })));
}

function library() {
  const goldens = (app.rules.goldens ?? []).filter((golden) => golden.label.toLowerCase().includes(filter.trim().toLowerCase()));
  return h('div.library', {},
    h('div.lead', {}, h('h2', {}, t('replay')), h('p', {}, t('replay_lead'))),
    h('section.card', {}, h('label.upload', {}, h('input', { id: 'file', type: 'file', onchange: openFile }), h('b', {}, t('open_file')), h('span.hint', {}, t('open_hint')))),
    app.rules.goldens && h('section.card', {},
      h('div.bar', {}, h('h3', {}, t('goldens')), labelled(t('find'), textBox(filter, (text) => (filter = text), { id: 'find', type: 'search' }), 'inline')),
      h('ul.goldens', {}, goldens.map(({ value, label }) => h('li', {}, button(label, () => attempt(() => open({ golden: String(value) })), { class: 'quiet', 'data-golden': label }))))));
}

export function view() {
  const { replay } = kept();
  if (!replay) return library();
  if (!display) return null;
  const shut = () => attempt(async () => {
    kept().replay = null;
    leave();
    await ask('close', { id: replay.id });
  });
  return displayView(display, {
    title: display.name,
    tools: [
      display.secrets && tick(t('referee_view'), replay.referee, () => inTurn(() => fetchStep(true)), { id: 'referee-view' }),
      !display.recorded && display.step > 0 && keepButton({ replay: replay.id, step: display.step, referee: replay.referee }),
      display.open && button(t('play_on'), () => playOn(replay.id), { id: 'play-on' }),
      button(t('open_other'), shut, { id: 'open-other' }),
    ],
    notices: [display.refused && notice(t('test_refused')), display.parted && notice(t(display.recorded ? 'recorded' : 'parted')), problemList(display.faults)],
    prompt: !display.refused && transport(replay.step, display),
    fresh: display.fresh,
    explain: display.recorded ? undefined : explain,
    why: why && whyView(why, () => {
      why = undefined;
      changed();
    }),
    earlier() {
      whole = true;
      inTurn(fetchStep);
    },
  });
}

/** @param {number} step @param {ReplayDisplay} shown */
function transport(step, { steps, step: shownStep, recorded }) {
  /** @param {string} name @param {string} sign @param {number} to */
  const key = (name, sign, to) => button(sign, () => goTo(to), { id: name, 'aria-label': t(name), title: t(name), 'aria-disabled': String(to < 0 || to > steps || to === step), class: classes({ primary: name === 'next' }) });
  const oninput = (/** @type {Event & { target: HTMLInputElement }} */ event) => goTo(Number(event.target.value));
  return h('div.prompt.transport', { 'data-step': shownStep },
    h('div.actions', {}, key('first', '«', 0), key('previous', '‹', step - 1), key('next', '›', step + 1), key('last', '»', steps),
      h('input', { type: 'range', min: 0, max: steps, value: String(step), oninput, 'aria-label': t('step', { n: step, count: steps }) })),
    h('p.hint', {}, h('b', {}, t('step', { n: step, count: steps })), !recorded && ` · ${t('click_number')}`));
}
