// Copies of the page that open on a variant: making one, and opening one.

import { ask, attempt, problemsOf, save } from '../../lanista/web/pages/api.js';
import { button, problemList } from '../../lanista/web/pages/controls.js';
import { h } from '../../lanista/web/pages/dom.js';
import { app, store } from '../../lanista/web/pages/store.js';
import { t } from '../../lanista/web/pages/words.js';
import { copyWith, sharedVariant } from './parts.js';

/** What came of the variant in this copy, until the reader has closed the notice. @type {{ name: string, id?: string, problems?: Problem[] } | null} */
let arrived = null;

/** @param {string} id of a ruleset */
export function shareButton(id) {
  const share = async () => {
    /** @type {{ name: string, base64: string }} */
    const zip = await ask('zip', { rules: id });
    const name = zip.name.replace(/\.zip$/, '');
    save({ name: `${name}.html`, text: await copyWith(name, zip.base64) });
  };
  return button(t('page_share'), () => attempt(share), { class: 'share', title: t('page_share_hint') });
}

/**
 * Puts the variant on the shelf, as any zip is: beside the reader's own work, and never over it.
 * A reload leaves the tab where it was, since the reader may have gone on to change the variant.
 */
export async function takeShared() {
  const variant = sharedVariant();
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  if (!variant || (visit?.type === 'reload' && (await isShelved(store.rules)))) return;
  const { name, base64 } = variant;
  try {
    /** @type {Made} */
    const { id } = await ask('unzip', { files: [{ name: `${name}.zip`, base64 }] });
    Object.assign(store, { rules: id, page: 'play' });
    arrived = { name, id };
  } catch (error) {
    arrived = { name, problems: problemsOf(error) };
  }
}

/** It is not, if the browser keeps nothing. @param {string} rules */
async function isShelved(rules) {
  return rules !== '' && ask('rules', { rules }).then(() => true, () => false);
}

export function sharedAlert() {
  if (!arrived) return null;
  const { name, id = '', problems } = arrived;
  const close = () => {
    arrived = null;
    app.draw();
  };
  return problemList(problems, t('page_shared_broken', { name })) ?? h('div.notice.bar.shared', { id: 'arrived', role: 'status' },
    h('span', {}, id === name ? t('page_shared', { name }) : t('page_shared_as', { name, id })), button(t('close'), close, { class: 'quiet' }));
}
