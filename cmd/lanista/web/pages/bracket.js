// Who met whom: a knock-out's rounds side by side, or the heats with their places.

import { classes, h } from './dom.js';
import { badge, findSheet } from './sheets.js';
import { capital, say } from './words.js';

/** @param {Bracket} bracket @param {Sheet[]} sheets */
export function bracketView(bracket, sheets) {
  return h('section.bracket.card', { class: classes({ knockout: bracket.knockout }) },
    h('h3', {}, say('ui.bracket')),
    h('div.stages', { tabindex: 0 }, bracket.stages.map((stage) => h('div.leg', {},
      h('h4', {}, stage.title),
      h('div.matches', {},
        stage.games.map((game) => match(game, bracket.knockout, sheets)),
        stage.byes?.map((seat) => h('div.match.bye', {}, say('ui.bracket_bye', { who: capital(seat.name) }))))))));
}

/** @param {Match} game @param {boolean} knockout @param {Sheet[]} sheets */
function match(game, knockout, sheets) {
  const seats = game.entrants.toSorted((a, b) => (a.place || Infinity) - (b.place || Infinity) || 0);
  const placed = seats.some((seat) => (seat.place ?? 0) > 1) && !knockout;
  const drawn = game.over && !seats.some((seat) => seat.won);
  return h('div.match', { class: classes({ live: !game.over }) },
    !knockout && h('h5', {}, capital(game.title)),
    h('ul', {}, seats.map((seat) => {
      // A pooled piece's ID may since have gone to another.
      const sheet = findSheet(sheets, seat.id);
      return h('li', { class: classes({ won: seat.won }) }, placed && h('span.rank', {}, seat.place ?? '–'), sheet?.name === seat.name && badge(sheet),
        h('span.name', {}, capital(seat.name)), seat.won && h('span.laurel', { role: 'img', 'aria-label': say('ui.odds.wins') }, '★'));
    })),
    (drawn || !game.over) && h('small', {}, say(drawn ? 'ui.bracket_draw' : 'ui.bracket_open')));
}
