// Play: a game in progress, or else the form that starts one.

import { ask, attempt, download, isGone, problemsOf } from './api.js';
import { button, notice, problemList } from './controls.js';
import { catchFocus, h } from './dom.js';
import { forget, lackView } from './opponent.js';
import { questionView } from './question.js';
import { open } from './replay.js';
import { request, setupView } from './setup.js';
import { app, changed, kept } from './store.js';
import { followStory } from './story.js';
import { displayView } from './display.js';
import { capital, say, t } from './words.js';

export { edits } from './setup.js';

/** Where the focus goes once it is lost. A cover or a result takes it itself, so that a second Enter does not clear it away. */
const NEXT = '.cover, .over, .prompt input, .prompt button';

/** @type {PlayDisplay | undefined} */
let display;
/** @type {Problem[]} */
let refusals = [];
/** Who has been handed the screen. It is not kept, so a reload puts the cover back. */
let holder = '';
let whole = false;
/** The last entry that was told before the latest move. */
let read = Infinity;
let moving = false;

export async function enter() {
  if (kept().game) await call('look');
}

export function leave() {
  forget();
  [display, refusals, holder, whole, read] = [undefined, [], '', false, Infinity];
}

/** @param {string} name @param {object} [more] */
async function call(name, more) {
  const mine = kept();
  const id = mine.game;
  try {
    /** @type {PlayDisplay} */
    const next = await ask(name, { id, turn: display?.turn, holder, whole, ...more });
    if (id !== kept().game) return;
    if (display && next.story.at(-1)?.at !== display.story.at(-1)?.at) read = display.story.at(-1)?.at ?? -1;
    [display, holder] = [next, next.holder ?? ''];
  } catch (error) {
    if (isGone(error)) [mine.game, display] = ['', undefined];
    throw error;
  }
}

/** Makes one move at a time. @param {string} name @param {object} [more] */
async function move(name, more) {
  if (moving) return;
  moving = true;
  await attempt(() => call(name, more)).finally(() => (moving = false));
  if (display?.refused) /** @type {HTMLInputElement | null} */ (document.querySelector('#typed'))?.select();
}

/** Puts a new game in the place of the ruleset's last. @param {Ticket} ticket */
export async function adopt(ticket) {
  const mine = kept(ticket.rules);
  const old = mine.game;
  [mine.game, mine.settingUp] = [ticket.id, false];
  leave();
  if (old) await ask('close', { id: old });
  await app.go('play');
}

async function start() {
  if (app.waiting) return;
  await attempt(async () => {
    try {
      await adopt(await ask('start', request()));
    } catch (error) {
      refusals = problemsOf(error);
    }
  });
  document.querySelector('.setup .problems')?.scrollIntoView({ block: 'center' });
}

/** @param {boolean} on */
function setUp(on) {
  kept().settingUp = on;
  changed();
  catchFocus('#mode');
  if (holder) move('look', { holder: '' });
}

export function view() {
  const { game, settingUp } = kept();
  if (!game || settingUp) return setupView({ refusals, start, edited: () => (refusals = []), back: Boolean(game) && (() => setUp(false)) });
  if (!display) return !app.waiting && app.rules.ruletext && h('div.alerts', {}, h('p', {}, button(t('new_game'), () => setUp(true), { id: 'new-game' })));
  const answer = (/** @type {object} */ given) => move('answer', given);
  return displayView(display, {
    tools: tools(display),
    notices: [display.unfit && notice(t('unfit')), display.notice && notice(display.notice.join('\n')), problemList(display.faults)],
    prompt: prompt(display, answer),
    covered: Boolean(display.cover),
    fresh: read + 1,
    pick: (option) => answer({ option }),
    earlier() {
      whole = true;
      move('look');
    },
  });
}

export function drawn() {
  followStory();
  if (!app.waiting) catchFocus(NEXT);
}

/** @param {PlayDisplay} now */
function tools(now) {
  return [
    button(`↶ ${t('undo')}`, () => move('undo', { holder: '' }), { id: 'undo', disabled: !now.can_undo }),
    button(t(now.secrets ? 'download_secret' : 'download'), () => download('transcript', { id: kept().game }), { id: 'download' }),
    button(t('new_game'), () => setUp(true), { id: 'new-game' }),
  ];
}

/** @param {PlayDisplay} now @param {(given: object) => void} answer */
function prompt(now, answer) {
  const { cover, scene } = now;
  if (now.asks) {
    return h('div.prompt.over', { key: 'asks', tabindex: -1, 'data-turn': now.turn },
      h('h3', {}, say('ui.changed_ask')),
      problemList(now.refused ? [{ text: now.refused }] : []),
      h('div.actions', {}, button(t('go_on'), () => move('agree'), { id: 'agree', class: 'primary' })));
  }
  if (now.lacks) return lackView(now, (given) => move('seat', given));
  if (cover) {
    const who = capital(cover.name);
    return h('div.prompt.cover', { key: `cover ${cover.viewer}`, tabindex: -1, role: 'alert', 'data-turn': now.turn },
      h('h3', {}, say('ui.screen.cover', { who })),
      h('p', {}, t('hand_over', { who })),
      button(t('uncover', { who }), () => move('look', { holder: cover.viewer }), { id: 'uncover', class: 'primary large' }));
  }
  if (scene?.question) return questionView(scene.question, scene, now, answer);
  const result = now.story.findLast((line) => line.style === 'result' && !line.depth);
  return h('div.prompt.over', { key: 'over', tabindex: -1, id: now.over && 'over', 'data-turn': now.turn },
    h('h3', { role: 'status' }, now.over ? result?.parts?.[0].text ?? t('over') : say('ui.unfinished')),
    h('div.actions', {},
      button(t('new_game'), () => setUp(true), { class: 'primary' }),
      button(t('replay_game'), () => attempt(() => open({ game: kept().game })), { id: 'replay-game' })));
}
