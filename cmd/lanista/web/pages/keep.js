// Keeping a game as a golden, or a moment of a replay as a typed test. The form is on the Test page.

import { ask, attempt } from './api.js';
import { button, labelled, notice, textBox, tick } from './controls.js';
import { catchFocus, h } from './dom.js';
import { ownOnly } from './own.js';
import { app, changed } from './store.js';
import { t } from './words.js';

/** @typedef {{ source: Keepable, draft: GoldenDraft, name: string, ticked: Set<string> }} Pending */

/** It outlasts a change of ruleset, since a variant may have to be started for it. @type {Pending | undefined} */
let pending;
/** The file that was last written. */
let saved = '';

/** @param {Keepable} source */
export function keepButton(source) {
  const game = 'game' in source;
  return button(t(game ? 'test_keep_game' : 'test_keep_moment'), () => attempt(() => begin(source)), { id: game ? 'keep-game' : 'keep-moment' });
}

/** @param {Keepable} source */
async function begin(source) {
  /** @type {GoldenDraft} */
  const draft = await ask('draft_golden', source);
  const claims = draft.claims ?? [];
  const events = claims.filter((claim) => !claim.field);
  pending = { source, draft, name: draft.name, ticked: new Set((events.length ? events : claims).map((claim) => claim.line)) };
  await app.go('test');
  app.draw();
  catchFocus('#golden-name');
}

export function forgetSaved() {
  saved = '';
}

/** @param {Pending} kept */
async function keep({ source, name, ticked }) {
  saved = await ask('keep_golden', { ...source, name, expects: [...ticked] });
  pending = undefined;
  await app.take(app.rules.id);
}

export function keepView() {
  const mine = pending;
  if (!mine) return saved && notice(t('test_kept', { file: saved }));
  const cancel = button(t('cancel'), () => ((pending = undefined), changed()), { id: 'keep-cancel' });
  if (!app.rules.own || app.rules.single) return h('div.keep', {}, ownOnly(t('test_keep_own')), h('p', {}, cancel));
  const { claims, secrets } = mine.draft;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!app.waiting) attempt(() => keep(mine));
  };
  return h('form.card.keep', { onsubmit },
    h('h3', {}, t(claims ? 'test_keep_moment' : 'test_keep_game')),
    h('p.hint', {}, t(claims ? 'test_moment_lead' : 'test_game_lead')),
    claims?.map(({ line, text }) => tick([text, h('code', {}, line)], mine.ticked.has(line), (on) => (on ? mine.ticked.add(line) : mine.ticked.delete(line)))),
    secrets && notice(t('test_keep_secrets')),
    h('div.actions', {},
      labelled(t('test_name'), textBox(mine.name, (name) => (mine.name = name), { id: 'golden-name', required: true, maxlength: 80 })),
      h('button.primary', { id: 'keep' }, t('test_keep')), cancel));
}
