// Play: a game in progress, or else the form that starts one.

import { ask, attempt, download, problemsOf } from './api.js';
import { button } from './controls.js';
import * as game from './game.js';
import { gamesView, replayButton } from './games.js';
import { keepButton } from './keep.js';
import { edits, request, setupView } from './setup.js';
import { app, kept, sets } from './store.js';
import { t } from './words.js';

export { drawn } from './game.js';
export { enter } from './games.js';

/** @type {Problem[]} */
let refusals = [];

export function changes() {
  return game.changes() ?? sets(edits());
}

export function leave() {
  game.leave();
  refusals = [];
}

export async function start() {
  if (app.waiting) return;
  await attempt(async () => {
    try {
      refusals = [];
      await game.adopt(await ask('start', { ...request(), watch: true }));
    } catch (error) {
      refusals = problemsOf(error);
    }
  });
  document.querySelector('.setup .problems')?.scrollIntoView({ block: 'center' });
}

export function view() {
  const { game: id, settingUp } = kept();
  if (!id || settingUp) return setupView({ refusals, start, edited: () => (refusals = []), back: Boolean(id) && (() => game.setUp(false)), games: gamesView(false) });
  return game.gameView({
    anew: t('new_game'),
    ending: [replayButton(id), keepButton({ game: id })],
    tools: (now) => [
      button(t('report'), () => download('report', { id }), { id: 'report' }),
      button(t(now.secrets ? 'download_secret' : 'download'), () => download('transcript', { id }), { id: 'download' }),
    ],
  });
}
