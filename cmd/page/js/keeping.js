// Says where work is kept, what has not been downloaded, and that storage has failed.

import { ask, attempt, download } from '../../lanista/web/pages/api.js';
import { button } from '../../lanista/web/pages/controls.js';
import { h } from '../../lanista/web/pages/dom.js';
import { app } from '../../lanista/web/pages/store.js';
import { t } from '../../lanista/web/pages/words.js';
import { part } from './parts.js';
import { remove, rulesetWork, storage, undownloaded } from './storage.js';

storage.changed = () => app.draw();

addEventListener('beforeunload', (event) => storage.trouble && undownloaded().length && event.preventDefault());

/** @param {string} id of a ruleset */
function isUndownloaded(id) {
  return undownloaded().includes(rulesetWork(id));
}

/** @param {string} id */
export function undownloadedTag(id) {
  return isUndownloaded(id) && h('span.tag.undownloaded', {}, t('page_undownloaded'));
}

/** No file manager reaches the browser's storage. @param {string} id */
export function deleteButton(id) {
  const erase = async () => {
    /** @type {ShelfView} */
    const { items } = await ask('shelf', {});
    const names = items.filter((item) => item.parents?.includes(id)).map((item) => item.name).join(', ');
    const question = [t('page_delete_sure', { name: id }), isUndownloaded(id) && t('page_delete_only'), names && t('page_delete_parent', { names })];
    if (!confirm(question.filter(Boolean).join(' '))) return;
    await remove(rulesetWork(id));
    await app.take(app.rules.id === id ? String(app.rules.rulesets.find((choice) => choice.value !== id)?.value) : app.rules.id);
  };
  return button(t('page_delete'), () => attempt(erase), { class: 'delete' });
}

/** Offers each ruleset that is nowhere else, and counts such games. */
function atRisk() {
  const rulesets = app.rules.rulesets.map((choice) => String(choice.value)).filter(isUndownloaded);
  const games = undownloaded().filter((work) => work.startsWith('games/')).length;
  return [
    rulesets.length > 0 && h('div.actions.at-risk', {}, t('page_rulesets_at_risk'), rulesets.map((id) => button(`${id}.zip`, () => download('zip', { rules: id })))),
    games > 0 && h('div.at-risk', {}, t('page_games_at_risk', { games })),
  ];
}

export function keepingAlert() {
  return storage.trouble && h('div.problems', { id: 'unkept', role: 'alert' },
    h('strong', {}, storage.trouble === 'full' ? t('page_full') : t('page_refused')), h('p', {}, t('page_only_tab')), atRisk());
}

export function keepingNotice() {
  return h('div.keeping', { id: 'keeping' },
    h('div', {}, storage.trouble ? t('page_only_tab') : t('page_kept')),
    !storage.trouble && atRisk(),
    h('details', {}, h('summary', {}, t('page_licences')), h('pre', { tabindex: 0 }, part('notices'))));
}
