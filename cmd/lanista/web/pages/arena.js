// The board: flat-topped hexes, with odd columns half a hex lower.

import { button } from './controls.js';
import { classes, h } from './dom.js';
import { paint } from './sheets.js';
import { app } from './store.js';
import { capital, say, t } from './words.js';

const RADIUS = 30;
const HEIGHT = RADIUS * Math.sqrt(3);

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

/** The part of the board in sight. It stays put for as long as all that matters is in it. @type {Box | undefined} */
let sight;
let wholeBoard = false;

/** @param {Hex} hex */
function centre({ column, row }) {
  return { x: 1.5 * RADIUS * column, y: HEIGHT * (row + (column % 2) / 2) };
}

/** @param {Hex} hex */
function at(hex) {
  const { x, y } = centre(hex);
  return `translate(${x} ${y.toFixed(1)})`;
}

/** @param {number} radius */
function corners(radius) {
  return [0, 1, 2, 3, 4, 5].map((i) => [Math.cos, Math.sin].map((f) => (radius * f(i * Math.PI / 3)).toFixed(1)).join()).join(' ');
}

const OUTLINE = corners(RADIUS);
const INNER = corners(RADIUS - 3);
const CORE = corners(RADIUS - 7);

/** @param {Hex[]} hexes @param {number} margin @returns {Box} */
function boxOf(hexes, margin) {
  const xs = hexes.map((hex) => centre(hex).x);
  const ys = hexes.map((hex) => centre(hex).y);
  return { left: Math.min(...xs) - margin, top: Math.min(...ys) - margin, right: Math.max(...xs) + margin, bottom: Math.max(...ys) + margin };
}

/** @param {Board} board */
function edges(board) {
  return boxOf(board.hexes, RADIUS + 12);
}

/** @param {Box} box */
function area(box) {
  return (box.right - box.left) * (box.bottom - box.top);
}

/** @param {Board} board @param {Hex[]} wanted @returns {Box} */
function frame(board, wanted) {
  const all = edges(board);
  if (wholeBoard || !wanted.length) return all;
  const needed = boxOf(wanted, RADIUS);
  const roomy = boxOf(wanted, 2.6 * HEIGHT);
  const holds = sight && sight.left <= needed.left && sight.top <= needed.top && sight.right >= needed.right && sight.bottom >= needed.bottom;
  if (!sight || !holds || area(sight) > 2 * area(roomy)) {
    sight = { left: Math.max(roomy.left, all.left), top: Math.max(roomy.top, all.top), right: Math.min(roomy.right, all.right), bottom: Math.min(roomy.bottom, all.bottom) };
  }
  return sight;
}

/** @param {Board} board @param {Question | undefined} question @param {((option: number) => void) | undefined} pick */
export function arenaView(board, question, pick) {
  const options = question?.options ?? [];
  const reach = new Set(question?.reach?.map((hex) => hex.label));
  const standing = board.pieces.filter((piece) => !piece.thing && !piece.fallen);
  const taken = new Set(standing.map((piece) => piece.hex.label));
  const box = frame(board, [...standing, ...options].flatMap((one) => one.hex ?? []));
  const zoom = () => {
    wholeBoard = !wholeBoard;
    app.draw();
  };
  return h('div.arena', {},
    board.terrain && h('div.terrains', {}, board.terrain.map(({ sign, text, look }) => h('span', { class: look }, h('b', {}, sign), capital(text)))),
    h('svg', { viewBox: [box.left, box.top, box.right - box.left, box.bottom - box.top].join(' '), role: 'group', 'aria-label': say('ui.rules.board') },
      h('g.rim', { 'aria-hidden': 'true' }, board.hexes.map((hex) => h('polygon', { points: OUTLINE, transform: at(hex) }))),
      h('g', { 'aria-hidden': 'true' }, board.hexes.map((hex) => h('g.hex', { transform: at(hex), class: classes({ reach: reach.has(hex.label) }) },
        h('polygon', { points: OUTLINE }), !taken.has(hex.label) && h('text', { y: -13 }, hex.label)))),
      h('g', {}, board.terrain?.map((terrain) => patch(terrain, reach, taken))),
      h('g', {}, board.links?.map(({ from, to }) => chain(from, to))),
      h('g', {}, board.pieces.map((piece) => token(piece, board.pieces, piece.id === question?.who))),
      h('g', {}, pick && options.map((option, i) => spots(option).map((spot) => target(spot, question?.from, () => pick(i)))))),
    h('div.legend', {}, reach.size > 0 && h('span.key-reach', {}, say('ui.sign.reach')), options.some((option) => option.hex || option.aims) && h('span.key-choice', {}, t('click_hex'))),
    (wholeBoard || area(box) < area(edges(board))) && button(t(wholeBoard ? 'close_up' : 'whole_board'), zoom, { class: 'zoom' }));
}

/** Returns all the hexes of one terrain. Those in reach keep a rim of that colour. @param {Terrain} terrain @param {Set<string>} reach @param {Set<string>} taken */
function patch({ sign, text, look, hexes }, reach, taken) {
  return h('g.terrain', { class: look, role: 'img', 'aria-label': `${capital(text)}: ${hexes.map((hex) => hex.label).join(', ')}` },
    hexes.map((hex) => h('g', { transform: at(hex) }, h('title', {}, `${hex.label}: ${text}`),
      h('polygon', { points: reach.has(hex.label) ? CORE : OUTLINE }),
      !taken.has(hex.label) && [h('text', { y: -13 }, hex.label), h('text.sign', { y: 17 }, sign)])));
}

/** @param {Hex} from @param {Hex} to */
function chain(from, to) {
  const [a, b] = [centre(from), centre(to)];
  const ends = { x1: a.x, y1: a.y, x2: b.x, y2: b.y };
  return h('g.chain', { role: 'img', 'aria-label': `${say('ui.sign.link')}: ${from.label}, ${to.label}` }, h('line', ends), h('line.links', ends));
}

/** @param {Piece} piece @param {Piece[]} all @param {boolean} asked */
function token(piece, all, asked) {
  const { facing, hex } = piece;
  const about = [capital(piece.name), hex.label, facing !== undefined && t(`facing_${facing}`), piece.fallen && say('ui.sign.fallen')].filter(Boolean).join(', ');
  const props = { key: piece.id, transform: at(hex), role: 'img', 'aria-label': about, class: `${paint(piece)} ${classes({ fallen: piece.fallen, asked })}` };
  if (piece.thing) {
    const fellows = all.filter((other) => other.hex.label === hex.label && other !== piece);
    const below = fellows.filter((other) => other.thing && all.indexOf(other) < all.indexOf(piece)).length;
    const under = fellows.some((other) => !other.thing);
    return h('g.thing', props, h('title', {}, about), h('g', { transform: `translate(0 ${(under ? 23 : 4) + 12 * below})` },
      h('rect', { x: -24, y: -6, width: 48, height: 12, rx: 3 }), h('text', { y: 3 }, shorten(piece.name, 10))));
  }
  return h('g.piece', props, h('title', {}, about),
    asked && h('circle.halo', { r: 24 }),
    facing !== undefined && h('path.nose', { d: 'M-10-15 0-28 10-15z', transform: `rotate(${60 * facing})` }),
    h('circle', { r: 18 }),
    h('text', { y: 5.5 }, piece.mark),
    piece.fallen && h('path.cross', { d: 'M-13-13 13 13M13-13-13 13' }));
}

/** @param {string} text @param {number} most */
function shorten(text, most) {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

/** Returns an option once for each place where it may be picked. @param {Answer} option @returns {Answer[]} */
function spots(option) {
  return [option, ...option.aims?.map((hex) => ({ ...option, hex, label: `${capital(option.label)}: ${hex.label}` })) ?? []];
}

/** Returns a choice that is made on the board: a hex or a piece. @param {Answer} option @param {Hex | undefined} from @param {() => void} pick */
function target(option, from, pick) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    pick();
  };
  return option.hex && h('g.target', {
    transform: at(option.hex), class: classes({ taken: option.piece || option.aims || option.hex.label === from?.label }),
    role: 'button', tabindex: 0, 'aria-label': option.label, onclick: pick, onkeydown,
  }, h('title', {}, option.label), h('polygon', { points: INNER }), h('circle', { r: 4 }));
}
