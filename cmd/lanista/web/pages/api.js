// Asks the server.

import { app, changed, languages } from './store.js';

/** What the server found wrong. */
export class Trouble extends Error {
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
 * @returns {Promise<T>}
 */
export async function ask(name, request) {
  const answer = await post(name, request).then((response) => response.json()).catch(() => {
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
    if (!response.ok || !response.body) return hear({ ...await response.json(), done: true });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = '', read = await reader.read(); !read.done && !signal.aborted; read = await reader.read()) {
      const events = (rest + read.value).split('\n\n');
      rest = events.pop() ?? '';
      for (const event of events) hear(JSON.parse(event.slice('data: '.length)));
    }
  } catch {
    if (!signal.aborted) hear({ problems: offline().problems, done: true });
  }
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
