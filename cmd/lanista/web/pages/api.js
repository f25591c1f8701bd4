// The one way from the pages to the calls of cmd/internal/api. No other module knows what host carries them.

import { send } from './host.js';
import { app, changed, languages } from './store.js';

export { watch } from './host.js';

/** @typedef {import('./host.js').Hear} Hear */

/** A file grows by a third on its way, and the server takes 16 MB. */
const MAX_FILE = 12_000_000;

/** What the host found wrong. */
class Trouble extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems[0]?.text);
    this.problems = problems;
  }
}

/** @param {unknown} error @returns {Problem[]} */
export function problemsOf(error) {
  if (error instanceof Trouble) return error.problems;
  throw error;
}

/** @param {unknown} error */
export function isGone(error) {
  return problemsOf(error)[0]?.word === 'gone';
}

function offline() {
  return new Trouble([{ text: 'Lanista does not answer.', word: 'offline' }]);
}

/** @param {object} request */
function addressed(request) {
  return { rules: app.rules.id, lang: languages(), ...request };
}

/**
 * Asks about the ruleset in hand, in the reader's language. It throws a Trouble.
 * @template T
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function ask(name, request, signal) {
  /** @type {any} */
  let answer;
  await send(name, addressed(request), (news) => (answer = news), signal).catch(() => {
    throw offline();
  });
  if (answer.problems) throw new Trouble(answer.problems);
  return answer;
}

/**
 * Asks for long work, and hears its news until it is done or the signal cancels it.
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {(news: News) => void} hear
 */
export async function listen(name, request, signal, hear) {
  /** @type {Hear} */
  const tell = (news, last) => {
    if (!signal.aborted) hear(last || news.problems ? { ...news, done: true } : news);
  };
  await send(name, addressed(request), tell, signal).catch(() => tell({ problems: offline().problems }));
}

/** Where the rulebook of the ruleset in hand is, with some changes. @param {string[]} sets @param {string[]} [wanted] languages, best first */
export function bookAddress(sets, wanted = languages()) {
  const query = new URLSearchParams({ rules: app.rules.id });
  for (const tag of wanted) query.append('lang', tag);
  for (const set of sets) query.append('set', set);
  return `${app.rules.book}?${query}`;
}

/**
 * Does what a person asked for, and shows what came of it.
 * @param {() => Promise<unknown>} work
 */
export async function attempt(work) {
  app.problems = [];
  app.waiting++;
  app.draw();
  try {
    await work();
  } catch (error) {
    app.problems = problemsOf(error);
  } finally {
    app.waiting--;
    changed();
  }
}

/** @param {File} file @returns {Promise<string>} its bytes, in base 64 */
export function encode(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_FILE) throw new Trouble([{ text: '', word: 'too_large' }]);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '');
    reader.onerror = () => reject(new Trouble([{ where: file.name, text: String(reader.error?.message) }]));
    reader.readAsDataURL(file);
  });
}

/** Has the browser save a file. @param {Download | { name: string, base64: string }} file */
export function save(file) {
  const content = 'base64' in file ? Uint8Array.from(atob(file.base64), (byte) => byte.charCodeAt(0)) : file.text;
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Saves the file that a call makes. @param {string} name @param {object} request */
export function download(name, request) {
  return attempt(async () => save(await ask(name, request)));
}
