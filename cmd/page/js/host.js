// How calls travel in lanista.html, in place of the pages' own host.js. One worker has the games and answers the quick
// calls. Each job has another to itself, so that play goes on meanwhile, and so that it can be ended.

import { Engine, STOPPED } from './engine.js';
import { downloading, newestRuleset, remove, rulesetWork } from './storage.js';

/** How long a cancelled job has to stop by itself, in milliseconds. Its worker can then be used again. */
const GRACE = 500;

/** A worker never gives memory back, so one that has had no job for this long is ended. */
const IDLE = 60_000;

let quick = new Engine();

/** The workers that have no job, with the timers that end them. @type {Map<Engine, number>} */
const spare = new Map();

/** The job that was last cancelled. To wait for its worker is quicker than to start another. @type {Promise<unknown>} */
let stopping = Promise.resolve();

/** Games are kept as they are played, so a new engine takes over from one that has stopped. */
function quickEngine() {
  return quick.ended ? (quick = new Engine()) : quick;
}

function hire() {
  const engine = [...spare.keys()].at(-1) ?? new Engine();
  clearTimeout(spare.get(engine));
  spare.delete(engine);
  return engine;
}

/** @param {Engine} engine */
function rest(engine) {
  if (!engine.ended) spare.set(engine, setTimeout(() => spare.delete(engine) && engine.end(), IDLE));
}

/** @type {Engine['call']} */
async function runJob(name, request, hear, signal) {
  await stopping;
  if (signal?.aborted) return;
  const engine = hire();
  let working = true;
  const done = engine.call(name, request, hear, signal).then(() => {
    working = false;
    rest(engine);
  });
  signal?.addEventListener('abort', () => {
    if (working) stopping = done;
    engine.jobs.then(() => setTimeout(() => working && engine.end(), GRACE));
  });
  await done;
}

/**
 * A browser's stack is small, so a freak of a ruleset can stop the engine as it is read, and bar the way to all others.
 * There is then no engine to word this in the reader's language.
 */
function rescue() {
  const id = newestRuleset();
  if (id && confirm(`Lanista stops as it reads your rulesets. The cause may be "${id}", which came or was changed last. Delete it for good?`)) {
    remove(rulesetWork(id)).then(() => location.reload());
  }
}

/** Returns the work that a call downloads, as storage.js names it. @param {string} name @param {{ rules?: string, id?: string }} request */
function workOf(name, { rules = '', id = '' }) {
  return { zip: rulesetWork(rules), transcript: `games/${id}` }[name];
}

/** @param {string} name @param {object} request @param {import('./engine.js').Hear} hear @param {AbortSignal} [signal] */
export async function send(name, request, hear, signal) {
  const work = workOf(name, request);
  const note = work && downloading(work);
  /** @type {typeof hear} */
  const tell = (news, last) => {
    if (last && note && !news.problems) note();
    if (news === STOPPED && name === 'rules') rescue();
    if (!signal?.aborted) hear(news, last);
  };
  const isJob = (await quickEngine().jobs).includes(name);
  await (isJob ? runJob(name, request, tell, signal) : quick.call(name, request, tell, signal));
  signal?.throwIfAborted();
}

/** @type {typeof import('../../lanista/web/pages/host.js').watch} */
export function watch(hear) {
  const listening = new AbortController();
  quickEngine().call('saves', {}, (version, last) => listening.signal.aborted || hear(last ? null : version), listening.signal);
  return () => listening.abort();
}
