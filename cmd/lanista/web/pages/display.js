// The layout that Play and Replay share: the sheets, the board or the bracket, and the story.

import { arenaView } from './arena.js';
import { bracketView } from './bracket.js';
import { classes, h } from './dom.js';
import { badge, findSheet, sheetsView } from './sheets.js';
import { storyView } from './story.js';
import { capital, t } from './words.js';

/**
 * @typedef {object} Around what a page puts around a display
 * @property {Child} tools
 * @property {Child} notices
 * @property {Child} prompt
 * @property {number} fresh the first entry of the story that is news
 * @property {() => void} earlier asks for the story from its start
 * @property {string} [title]
 * @property {Child} [aside] goes above the story
 * @property {string[]} [people] the entrants that people play, in a game that is being played
 * @property {boolean} [covered]
 * @property {(option: number) => void} [pick] answers from the board
 * @property {(at: number, number: number) => void} [explain]
 * @property {Child} [why] the explanation that is open
 */

/** @param {Display} display @param {Around} around */
export function displayView(display, around) {
  const { scene, bracket } = display;
  const question = scene?.question;
  const board = scene?.board?.pieces.length || question?.options?.some((option) => option.hex) ? scene?.board : undefined;
  const results = bracket && bracketView(bracket, scene?.sheets ?? []);
  const sheets = scene && sheetsView(scene, Boolean(board));
  return h('div.display', { class: classes({ 'on-board': board, covered: around.covered, playing: around.people }) },
    h('div.bar', {},
      h('h2', {}, around.title ?? capital(scene?.mode ?? ''), h('small', {}, [around.title && capital(scene?.mode ?? ''), scene?.heading].filter(Boolean).join(' · '))),
      yours(scene?.sheets ?? [], around.people ?? []),
      h('div.actions', {}, around.tools)),
    h('div.notices', {}, around.notices),
    board && h('div.roster', { tabindex: 0 }, sheets, results),
    h('div.stage', {}, board ? arenaView(board, question, around.pick) : h('div.spread', { tabindex: 0 }, results, sheets), !board && around.why, around.prompt),
    h('div.telling', {}, around.aside, storyView(display, around), board && around.why));
}

/** @param {Sheet[]} sheets @param {string[]} people */
function yours(sheets, people) {
  const theirs = people.flatMap((id) => findSheet(sheets, id) ?? []);
  return theirs.length > 0 && h('p.yours', {}, t(theirs.length > 1 ? 'people_play' : 'you_play'), theirs.map((sheet) => h('b', {}, badge(sheet), capital(sheet.name))));
}
