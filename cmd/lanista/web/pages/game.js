// The game in hand, on the Play page or the Referee page: its moves, and what it waits for.

import { ask, attempt, isGone } from './api.js';
import { button, notice, problemList } from './controls.js';
import { displayView } from './display.js';
import { catchFocus, h } from './dom.js';
import { forget, lackView } from './opponent.js';
import { questionView } from './question.js';
import { app, changed, kept, store } from './store.js';
import { followStory } from './story.js';
import { capital, say, t } from './words.js';

/** Where the focus goes once it is lost. A cover or a result takes it itself, so that a second Enter does not clear it away. */
const NEXT = '.cover, .over, .prompt input, .prompt button';

/** @type {PlayDisplay | undefined} */
let display;
/** Who has been handed the screen. It is not kept, so a reload puts the cover back. */
let holder = '';
let whole = false;
/** The last entry that was told before the latest move. */
let read = Infinity;
let moving = false;

/** Returns the referee's choices for a ruleset. @param {string} [rules] */
export function desk(rules) {
  return (kept(rules).desk ??= { game: '', settingUp: false, mode: '', options: {}, referee: false, dice: false });
}

/** Returns which game a page has in hand. @param {string} [rules] @returns {Hand} */
export function hand(page = store.page, rules = app.rules.id) {
  return page === 'referee' ? desk(rules) : kept(rules);
}

export async function look() {
  if (hand().game) await call('look');
}

/** Returns the changes that the game on the screen is played with, if one is. */
export function changes() {
  return display && !hand().settingUp ? display.sets ?? [] : undefined;
}

export function leave() {
  forget();
  [display, holder, whole, read] = [undefined, '', false, Infinity];
}

/** @param {string} name @param {object} [more] */
async function call(name, more) {
  const mine = hand();
  const id = mine.game;
  try {
    /** @type {PlayDisplay} */
    const next = await ask(name, { id, turn: display?.turn, holder, whole, watch: true, ...more });
    if (id !== hand().game) return;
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

/** Undoes or redoes, and gives the focus to the question, which is what comes next. @param {string} name */
function retrace(name) {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  return move(name, { holder: '' });
}

/** Takes a game in hand, on its page. The one that was there stays among the kept games. @param {Ticket} ticket */
export async function adopt(ticket) {
  const page = ticket.event ? 'referee' : 'play';
  const mine = hand(page, ticket.rules);
  const old = mine.game;
  [mine.game, mine.settingUp, store.rules] = [ticket.id, false, ticket.rules];
  leave();
  if (old && old !== ticket.id) await ask('leave', { id: old });
  await app.go(page);
  toTop();
}

/** Turns from the game to its page's form, or back. @param {boolean} on */
export async function setUp(on) {
  [hand().settingUp, holder, display] = [on, '', undefined];
  changed();
  toTop();
  catchFocus('#mode');
  await attempt(() => app.go(store.page));
}

/** A form and its game scroll in the same box. */
function toTop() {
  document.querySelector('main')?.scrollTo(0, 0);
}

export function drawn() {
  followStory();
  if (!app.waiting) catchFocus(NEXT);
}

/** The buttons that are meant to be pressed again and again. */
const REPEATS = '#next-round.watch, #undo, #redo';
/** @type {EventTarget | null} */
let pressed = null;

// The second half of a double click, or a key that is held down, would answer a question that nobody has read.
document.addEventListener('click', (event) => {
  const target = /** @type {Element} */ (event.target);
  const meant = target === pressed && target.matches(REPEATS);
  if (pressed = target, event.detail < 2 || meant || !target.closest('.playing :is(button, .target)')) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
document.addEventListener('keydown', (event) => {
  if (!event.repeat || event.key !== 'Enter' || !document.querySelector('.playing')) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

/**
 * @typedef {object} Extras what a page adds to a game
 * @property {string} anew the label of the way to its form
 * @property {Child} ending what can be done with a game that has ended
 * @property {(now: PlayDisplay) => Child} [tools]
 * @property {(now: PlayDisplay) => Child} [aside]
 */

/** @param {Extras} extras */
export function gameView(extras) {
  const anew = button(extras.anew, () => setUp(true), { id: 'new-game' });
  if (!display) return !app.waiting && app.rules.ruletext && h('div.alerts', {}, h('p', {}, anew));
  const answer = (/** @type {object} */ given) => move('answer', given);
  return displayView(display, {
    tools: [
      button(`↶ ${t('undo')}`, () => retrace('undo'), { id: 'undo', disabled: !display.can_undo }),
      button(`↷ ${t('redo')}`, () => retrace('redo'), { id: 'redo', disabled: !display.can_redo }),
      extras.tools?.(display),
      anew,
    ],
    notices: [display.unfit && notice(t('unfit')), display.notice && notice(display.notice.join('\n')), problemList(display.faults)],
    prompt: prompt(display, answer) ?? ending(display, extras),
    aside: extras.aside?.(display),
    people: display.people ?? [],
    covered: Boolean(display.cover),
    fresh: read + 1,
    pick: (option) => answer({ option }),
    earlier() {
      whole = true;
      move('look');
    },
  });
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
  if (now.more) return pause(now);
  if (cover) {
    const who = capital(cover.name);
    return h('div.prompt.cover', { key: `cover ${cover.viewer}`, tabindex: -1, role: 'alert', 'data-turn': now.turn },
      h('h3', {}, say('ui.screen.cover', { who })),
      h('p', {}, t('hand_over', { who })),
      button(t('uncover', { who }), () => move('look', { holder: cover.viewer }), { id: 'uncover', class: 'primary large' }));
  }
  return scene?.question && questionView(scene.question, scene, now, answer);
}

/** An event's pause takes the focus itself, so that a second Enter plays no round. @param {PlayDisplay} now */
function pause({ event, rounds = 0, people, turn }) {
  return h('div.prompt.pause', { key: 'pause', class: event && 'over', tabindex: event && -1, 'data-turn': turn },
    h('h3', {}, event ? t('referee_played', { n: rounds }) : t(people ? 'no_choice' : 'watching')),
    h('div.actions', {},
      button(t(event ? 'referee_next' : 'next_round'), () => move('next'), { id: 'next-round', class: event ? 'primary' : 'primary watch' }),
      !event && button(t('skip'), () => move('next', { watch: false }), { id: 'skip' })));
}

/** @param {PlayDisplay} now @param {Extras} extras */
function ending(now, extras) {
  const result = now.story.findLast((line) => line.style === 'result' && !line.depth);
  return h('div.prompt.over', { key: 'over', tabindex: -1, id: now.over && 'over', 'data-turn': now.turn },
    h('h3', { role: 'status' }, now.over ? result?.parts?.[0].text ?? t('over') : say('ui.unfinished')),
    h('div.actions', {}, button(extras.anew, () => setUp(true), { class: 'primary' }), extras.ending));
}
