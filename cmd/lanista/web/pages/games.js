// The games that are kept: to go on with, replay or delete.

import { ask, attempt } from './api.js';
import { button } from './controls.js';
import { h } from './dom.js';
import { adopt, hand, look } from './game.js';
import { open } from './replay.js';
import { app } from './store.js';
import { capital, t } from './words.js';

/** So many entrants of a game are named. */
const FEW = 4;

/** @type {ListedGame[]} */
let games = [];

/** Fetches what a page shows: its game, or else the list that goes with its form. */
export async function enter() {
  if (hand().game && !hand().settingUp) await look();
  else games = await ask('games', {});
}

/** @param {string} id @param {Props} [props] */
export function replayButton(id, label = t('replay_game'), props = { id: 'replay-game' }) {
  return button(label, () => attempt(() => open({ game: id })), props);
}

/** @param {ListedGame} game */
function remove(game) {
  if (!confirm(t('delete_ask', { game: `${title(game)} · ${when(game)}` }))) return;
  attempt(async () => {
    await ask('close', { id: game.id });
    const mine = hand(undefined, game.rules);
    if (mine.game === game.id) mine.game = '';
    await enter();
  });
}

/** @param {ListedGame} game */
function title({ rules, name }) {
  return app.rules.rulesets.find((choice) => choice.value === rules)?.label ?? name;
}

/** @param {ListedGame} game */
function when({ saved }) {
  const locale = Intl.DateTimeFormat.supportedLocalesOf(app.rules.language.match(/^[a-z]{2,3}\b/) ?? []);
  return new Date(saved).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
}

/** The list lies open where there is a game to go on with, and none in hand. @param {boolean} events */
export function gamesView(events) {
  const listed = games.filter((game) => Boolean(game.event) === events);
  return listed.length > 0 && h('details.card.games', { id: 'games', open: !hand().game && listed.some((game) => !game.over) },
    h('summary', {}, `${t(events ? 'referee_events' : 'games')} (${listed.length})`),
    h('ul', {}, listed.map(row)));
}

/** @param {ListedGame} game */
function row(game) {
  const { id, rules, mode, entrants = [], over } = game;
  const names = entrants.slice(0, FEW).map(capital).join(', ') + (entrants.length > FEW ? '…' : '');
  return h('li', { key: id },
    h('span', {}, h('b', {}, [title(game), capital(mode ?? '')].filter(Boolean).join(' · ')), ' ', mode && h('span.tag', {}, t(over ? 'finished' : 'unfinished')),
      h('small', {}, [names, when(game), mode && !rules && t('rules_away')].filter(Boolean).join(' · '))),
    h('div.actions', {},
      rules && button(t(over ? 'open_game' : 'resume'), () => attempt(() => adopt(game)), { class: over ? 'resume' : 'resume primary' }),
      rules && replayButton(id, t('replay'), { class: 'replay' }),
      button(t('delete'), () => remove(game), { class: 'delete quiet' })));
}
