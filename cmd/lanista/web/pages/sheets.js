// The pieces' sheets, with a stable under its master.

import { side } from './controls.js';
import { classes, h } from './dom.js';
import { capital, say, t } from './words.js';

/** @param {Sheet[]} sheets @param {string | undefined} id */
export function findSheet(sheets, id) {
  return sheets.flatMap((sheet) => [sheet, ...sheet.pieces ?? []]).find((sheet) => sheet.id === id);
}

/** Returns the classes that colour a piece: as its side, unless it has a colour that the style sheet knows. @param {Badge | undefined} piece */
export function paint(piece) {
  return `${side(piece?.colour)} paint-${piece?.paint?.toLowerCase().replace(/\W/g, '') ?? ''}`;
}

/** The mark tells pieces apart where their colours do not. @param {Badge} piece */
export function badge(piece) {
  return h('span.badge', { class: paint(piece), 'aria-hidden': 'true' }, piece.mark);
}

/** @param {Scene} scene @param {boolean} brief leave out what is 0 */
export function sheetsView(scene, brief) {
  const game = scene.game?.filter((cell) => !(cell.flag && cell.blank));
  return h('section.sheets', { 'aria-label': say('ui.screen.sheets'), class: classes({ few: !brief && scene.sheets.length <= 2 }) },
    Boolean(game?.length) && h('article.sheet.game', {}, cells(game, false)),
    scene.sheets.map((sheet) => h('article.sheet', { class: `${paint(sheet)} ${state(sheet, scene)}` },
      h('h3', {}, heading(sheet)),
      cells(sheet.cells, brief),
      stable(sheet.pieces ?? [], scene))));
}

/** While some of a stable play, the rest are folded away, or else the other side's sheets would be out of sight. @param {Sheet[]} pieces @param {Scene} scene */
function stable(pieces, scene) {
  const busy = (/** @type {Sheet} */ piece) => piece.playing || piece.id === scene.question?.who;
  const member = (/** @type {Sheet} */ piece) => h('details.member', { key: piece.id, open: busy(piece), class: state(piece, scene) },
    h('summary', {}, heading(piece)), cells(piece.cells, true));
  const resting = pieces.filter((piece) => !busy(piece));
  if (resting.length < 2 || !pieces.some((piece) => piece.playing)) return pieces.map(member);
  return [pieces.filter(busy).map(member), h('details.resting', { key: 'resting' }, h('summary', {}, `${t('more')} (${resting.length})`), resting.map(member))];
}

/** @param {Sheet} sheet @param {Scene} scene */
function state(sheet, scene) {
  return classes({ fallen: sheet.fallen, asked: sheet.id === scene.question?.who });
}

/** @param {Sheet} sheet */
function heading(sheet) {
  const about = [sheet.kind, sheet.team, sheet.hex?.label, sheet.fallen && say('ui.sign.fallen')].filter(Boolean).join(' · ');
  return [badge(sheet), h('span', {}, h('b', {}, capital(sheet.name)), h('small', {}, about))];
}

/** @param {SheetCell[] | undefined} all @param {boolean} brief */
function cells(all = [], brief) {
  const values = all.filter((cell) => !cell.flag && !(brief && cell.blank));
  return [
    h('dl', {}, values.map((cell) => h('div', { class: classes({ wide: cell.label.length + cell.text.length > 12, long: cell.label.length + cell.text.length > 17 }) }, h('dt', {}, cell.label), h('dd', {}, cell.text)))),
    h('p.flags', {}, all.filter((cell) => cell.flag && !cell.blank).map((cell) => h('span.tag', {}, cell.label))),
  ];
}
