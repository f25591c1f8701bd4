// Starts lanista.html: what only it has, and then the pages.

import { ask, attempt } from '../../lanista/web/pages/api.js';
import { app } from '../../lanista/web/pages/store.js';
import { deleteButton, keepingAlert, keepingNotice, undownloadedTag } from './keeping.js';
import { shareButton, sharedAlert, takeShared } from './share.js';

app.host = {
  alert: () => [keepingAlert(), sharedAlert()],
  notice: keepingNotice,
  actions: (id) => [shareButton(id), deleteButton(id), undownloadedTag(id)],
};

/** No server has the rulebook at its address, so it is made as its link is clicked. @param {MouseEvent} event */
function openBook(event) {
  const link = event.target instanceof Element && event.target.closest('a[href^="#book?"]');
  if (!link || event.button > 1 || event.defaultPrevented) return;
  event.preventDefault();
  const query = new URLSearchParams(link.getAttribute('href')?.slice('#book'.length));
  const view = open(); // a browser allows this only at once
  attempt(async () => {
    /** @type {Download} */
    const book = await ask('book', { ...Object.fromEntries(query), lang: query.getAll('lang'), sets: query.getAll('set') }).catch((error) => {
      view?.close();
      throw error;
    });
    view?.location.replace(URL.createObjectURL(new Blob([book.text], { type: 'text/html;charset=utf-8' })));
  });
}

addEventListener('click', openBook);
addEventListener('auxclick', openBook);
await takeShared();
await import('../../lanista/web/pages/main.js');
