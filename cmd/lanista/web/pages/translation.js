// A translation in hand: its messages, what has been typed, and saving that.

import { ask, problemsOf } from './api.js';
import { app, changed, kept } from './store.js';

/** How long typing must pause before its examples are worked out, in milliseconds. */
const PAUSE = 200;

export const translation = {
  /** @type {Translation | null} */
  file: null,
  /** The messages that are being typed, as they would be. @type {Record<string, MessageRow>} */
  tried: {},
  /** @type {Record<string, Problem>} */
  refused: {},
  /** @type {Problem[]} */
  problems: [],
};

/** Returns the choices for the ruleset in hand, which outlast a reload. */
export function choices() {
  return (kept().translating ??= { tag: '', from: '', all: false, filter: 'all', search: '', typed: {} });
}

/** Returns what is typed in the language in hand, and not saved. */
export function typed() {
  return (choices().typed[choices().tag] ??= {});
}

let queue = Promise.resolve();

/**
 * Asks about the translation that is in hand now, once all earlier calls are answered.
 * @param {string} call
 * @param {boolean} writes
 * @param {(reply: Translation) => void} show is not called if another has been taken up meanwhile
 */
function send(call, writes, show) {
  const { tag, from, all } = choices();
  const rules = app.rules.id, unsaved = typed();
  const inHand = () => rules === app.rules.id && tag === choices().tag;
  const work = async () => {
    const edits = structuredClone(unsaved);
    try {
      /** @type {Translation} */
      const reply = await ask(call, { rules, tag, from, all, edits, save: writes });
      if (writes) forget(unsaved, edits, reply.refused);
      if (inHand()) show(reply);
    } catch (error) {
      if (inHand()) translation.problems = problemsOf(error);
    }
  };
  return (queue = queue.then(work, work));
}

/** Drops what has been saved. More may have been typed since it was sent. @param {Typed} unsaved @param {Typed} sent @param {Record<string, Problem>} refused */
function forget(unsaved, sent, refused) {
  for (const [id, { text }] of Object.entries(sent)) {
    if (Object.hasOwn(refused, id) || !Object.hasOwn(unsaved, id)) continue;
    if (JSON.stringify(unsaved[id].text) === JSON.stringify(text)) delete unsaved[id];
    else unsaved[id].over = text;
  }
}

/** Reads the file again. */
export function load() {
  return send('translation', false, (file) => Object.assign(translation, { file, problems: [] }));
}

/** Writes what can be written of all that is typed, and the file itself if it is new. */
export async function save() {
  await send('translation', true, (file) => Object.assign(translation, { file, refused: file.refused, problems: [] }));
  changed();
}

export async function saveTyped() {
  if (choices().tag && Object.keys(typed()).length) await save();
}

let timer = 0;

/** @param {MessageRow} row @param {Forms} text for some of its forms */
export function type(row, text) {
  const before = Object.hasOwn(typed(), row.id) ? typed()[row.id] : { text: row.text, over: row.text };
  typed()[row.id] = { text: { ...before.text, ...text }, over: before.over };
  clearTimeout(timer);
  timer = window.setTimeout(tryTyped, PAUSE);
  changed();
}

async function tryTyped() {
  if (!choices().tag || !Object.keys(typed()).length) return;
  await send('translating', false, ({ rows, refused }) => Object.assign(translation, { refused, tried: Object.fromEntries(rows.map((row) => [row.id, row])) }));
  app.draw();
}

/** Returns a message with what is typed for it. @param {MessageRow} row @returns {MessageRow & { refusal?: Problem }} */
export function asTyped(row) {
  if (!Object.hasOwn(typed(), row.id)) return row;
  const { tried, refused } = translation;
  const refusal = Object.hasOwn(refused, row.id) ? refused[row.id] : undefined;
  const { examples, slips } = Object.hasOwn(tried, row.id) ? tried[row.id] : row;
  return { ...row, text: typed()[row.id].text, refusal, examples: refusal ? [] : examples, slips: refusal ? [] : slips };
}

export function putDown() {
  Object.assign(translation, { file: null, tried: {}, refused: {}, problems: [] });
}
