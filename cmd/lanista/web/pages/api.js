// The one way from the pages to the calls of cmd/internal/api. No other module knows that there is a server.

import { app, changed, languages } from './store.js';

/** A file grows by a third on its way, and the server takes 16 MB. */
const MAX_FILE = 12_000_000;

/** What the server found wrong. */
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

/** @param {string} name @param {object} request @param {AbortSignal} [signal] */
function post(name, request, signal) {
  const body = JSON.stringify({ rules: app.rules.id, lang: languages(), ...request });
  return fetch(`api/${name}`, { method: 'POST', headers: { 'Content-Type': 'application/json' }, body, signal });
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
  const answer = await post(name, request, signal).then((response) => response.json()).catch(() => {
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
  try {
    const response = await post(name, request, signal);
    if (!response.body || response.headers.get('Content-Type') !== 'text/event-stream') return hear({ ...await response.json(), done: true });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = '', read = await reader.read(); !read.done && !signal.aborted; read = await reader.read()) {
      const events = (rest + read.value).split('\n\n');
      rest = events.pop() ?? '';
      for (const news of events.map((event) => JSON.parse(event.slice('data: '.length)))) hear(news.problems ? { ...news, done: true } : news);
    }
  } catch {
    if (!signal.aborted) hear({ problems: offline().problems, done: true });
  }
}

/**
 * Hears the version of the files now, and after each save. It returns the way to stop.
 * @param {(version: number | null) => void} hear gets null if the host may have been started again, with other files
 */
export function watch(hear) {
  const saves = new EventSource('api/saves');
  let dropped = false;
  saves.onerror = () => (dropped = true);
  saves.onmessage = (event) => hear(dropped ? null : Number(event.data));
  return () => saves.close();
}

/** Where the rulebook of the ruleset in hand is, with some changes. @param {string[]} sets */
export function bookAddress(sets) {
  const query = new URLSearchParams({ rules: app.rules.id });
  for (const tag of languages()) query.append('lang', tag);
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

/**
 * Has the browser save a file that the server makes.
 * @param {string} name
 * @param {object} request
 */
export function download(name, request) {
  return attempt(async () => {
    /** @type {Download} */
    const file = await ask(name, request);
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([file.text], { type: 'application/octet-stream' }));
    link.download = file.name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
}
