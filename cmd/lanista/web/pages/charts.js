// What a weighing found: the odds chart, the heat maps and the goldens.

import { button } from './controls.js';
import { classes, h } from './dom.js';
import { capital, decimal, percent, say, t } from './words.js';

/** @param {Chart} chart @param {string[]} given for each entrant, the fields that it was entered with */
export function chartView(chart, given) {
  const { names, labels, after, parent } = chart;
  /** @type {[Child, (figures: Figures) => number | undefined, boolean][]} */
  const chances = names.map((name, i) => [[capital(name), given[i] && h('small', {}, given[i])], (figures) => figures.entrants[i]?.win, true]);
  chances.push([capital(say('ui.odds.draw')), (figures) => figures.draw, true]);
  /** @type {typeof chances} */
  const means = Object.keys(after.means ?? {}).map((field) => [capital(labels[field] ?? field), (figures) => figures.means?.[field], chart.chances.includes(field)]);
  names.forEach((name, i) => {
    for (const field of Object.keys(after.entrants[i].means ?? {})) {
      means.push([`${capital(name)}: ${labels[field] ?? field}`, (figures) => figures.entrants[i]?.means?.[field], chart.chances.includes(field)]);
    }
  });
  const head = (/** @type {string} */ title) => h('tr', {}, h('th', { scope: 'col', colspan: 2 }, title),
    h('th', { scope: 'col' }, h('span.key-before', {}, parent || '–')), h('th', { scope: 'col' }, h('span.key-after', {}, t('yours'))), h('th', { scope: 'col' }, say('ui.odds.shift')));
  return [
    h('table.chart', {}, h('thead', {}, head(t('chance_to_win'))), h('tbody', {}, chances.map((row) => figure(chart, ...row)))),
    means.length > 0 && h('details', {}, h('summary', {}, t('averages')),
      h('table.chart', {}, h('thead', {}, head('')), h('tbody', {}, means.map((row) => figure(chart, ...row))))),
    h('p.hint', { id: 'method' }, after.games ? `${t('simulated', { games: decimal(after.games, 0) })} ${say('ui.odds.same_dice')}` : say('ui.odds.exact')),
  ];
}

/** @param {Chart} chart @param {Child} label @param {(figures: Figures) => number | undefined} read @param {boolean} chance */
function figure({ before, after, change, margins, parent }, label, read, chance) {
  const plain = (/** @type {number} */ n, signed = false) => chance ? decimal(100 * n, 1, signed) : decimal(n, 2, signed);
  /** @param {Figures | false} figures @param {Figures | undefined} margin @param {string} kind */
  const cell = (figures, margin, kind) => {
    const n = figures ? read(figures) : undefined;
    if (n === undefined) return h('td', {}, '–');
    return h('td', { class: kind }, chance && kind !== 'shift' ? percent(n) : plain(n, kind === 'shift'), margin && h('small', {}, `±${plain(read(margin) ?? 0)}`));
  };
  const bar = (/** @type {Figures} */ figures, /** @type {string} */ kind, /** @type {number} */ y) =>
    h('rect', { class: kind, y, height: 11, rx: 2, width: `${100 * (read(figures) ?? 0)}%` });
  return h('tr', {}, h('th', { scope: 'row' }, label),
    h('td.bars', {}, chance && h('svg', { 'aria-hidden': 'true' }, h('rect.track', { width: '100%', height: 24, rx: 2 }), parent && bar(before, 'before', 0), bar(after, 'after', 13))),
    cell(Boolean(parent) && before, before.margins, 'before'), cell(after, after.margins, 'after'), cell(Boolean(parent) && change, margins, 'shift'));
}

/**
 * @param {Choice[]} kinds
 * @param {import('./try.js').Findings} found whose cells go by side, first and second
 * @param {string} parent
 * @param {(cell: HeatCell) => void} pair
 * @param {Child} beside its heading
 */
export function heatView(kinds, { cells, old }, parent, pair, beside) {
  const simulated = [...cells.values()].filter((cell) => cell.games);
  const widest = Math.max(...simulated.map((cell) => cell.margin ?? 0));
  const map = (/** @type {string} */ side, /** @type {string} */ title) => h('table.heat', { id: `heat-${side}` },
    h('caption', {}, h('span', { class: `key-${side}` }, title)),
    h('thead', {}, h('tr', {}, h('td'), kinds.map((kind) => h('th', { scope: 'col' }, h('span', {}, kind.label))))),
    h('tbody', {}, kinds.map((first) => h('tr', {}, h('th', { scope: 'row' }, first.label), kinds.map((second) => {
      const key = [first.value, second.value].join();
      if (old && !cells.has(`${side},${key}`)) return pendingCell(old.get(`${side},${key}`));
      return heatCell(cells.get(`${side},${key}`), side === 'after' ? cells.get(`before,${key}`) : undefined, `${first.label} – ${second.label}`, pair);
    })))));
  return h('section.card', {}, h('div.bar', {}, h('h3', {}, t('matchups')), beside),
    h('div.heats.scroller', {}, parent && map('before', parent), map('after', t('yours'))),
    h('p.hint', {}, say('ui.odds.matrix'), ' ', t('try_plain'), ' ', t('heat_key'), ' ',
      simulated.length > 0 && `${t('simulated', { games: decimal(Math.min(...simulated.map((cell) => cell.games ?? 0)), 0) })} ${say('ui.odds.widest', { margin: `±${percent(widest)}` })}`));
}

/** @param {HeatCell | undefined} old */
function pendingCell(old) {
  return h('td.none.stale', {}, old && Math.round(100 * old.win));
}

/** @param {HeatCell | undefined} cell @param {HeatCell | undefined} before @param {string} label @param {(cell: HeatCell) => void} pair */
function heatCell(cell, before, label, pair) {
  if (!cell) return h('td.none', {}, '·');
  const shift = before ? cell.win - before.win : 0;
  const moved = Math.abs(shift) >= Math.max(0.005, cell.margin ?? 0, before?.margin ?? 0);
  const about = `${label}: ${percent(cell.win)}${moved ? ` (${decimal(100 * shift, 1, true)})` : ''}`;
  const warmth = Math.min(Math.max(Math.round((cell.win - 0.5) * 10), -4), 4) + 4;
  return h('td', { class: `heat-${warmth} ${classes({ up: moved && shift > 0, down: moved && shift < 0 })}` },
    button(Math.round(100 * cell.win), () => pair(cell), { 'data-pair': `${cell.first} ${cell.second}`, title: about, 'aria-label': about, tabindex: cell.side === 'before' && -1 }));
}

/** @param {Goldens} goldens */
export function goldensView({ total, changed }) {
  const ending = (/** @type {Ending} */ end) => `${end.winners.join(', ') || say('ui.odds.draw')} (${say('ui.odds.rounds')}: ${end.rounds})`;
  return total > 0 && h('section.card', { id: 'goldens' }, h('h3', {}, say('ui.odds.goldens')),
    h('p', {}, say('ui.odds.goldens_differ', { differ: changed.length, count: total })),
    changed.map((golden) => h('details.golden', { key: golden.name }, h('summary', {}, golden.name.split('/').at(-1)),
      h('dl', {},
        golden.expected && [h('dt', {}, say('ui.odds.was')), h('dd', {}, h('code', {}, golden.expected))],
        h('dt', {}, say('ui.odds.now')), h('dd', {}, h('code', {}, golden.actual)),
        golden.before && golden.after && [h('dt', {}, say('ui.odds.result')), h('dd', {}, `${ending(golden.before)} → ${ending(golden.after)}`)]),
      h('small', {}, golden.where))));
}
