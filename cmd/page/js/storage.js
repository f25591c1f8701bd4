// The user's files, in the browser's storage, which other tabs write too. Every write has a revision, and is made only
// by one who has seen all before it. If the storage fails, this tab goes on with what it has in memory.

/** Every file's last write, as far as this tab has seen. @type {Map<string, Stored>} */
const records = new Map();
let latest = 0;

/** The revision up to which the storage has them too. */
let kept = 0;

export const storage = {
  /** Why work is no longer kept. @type {'' | 'refused' | 'full'} */
  trouble: '',
  /** Hears of any change. */
  changed() {},
};

/** @type {Promise<IDBDatabase>} */
const opened = new Promise((resolve, reject) => {
  const request = indexedDB.open('lanista');
  request.onupgradeneeded = () => request.result.createObjectStore('files', { keyPath: 'path' }).createIndex('revision', 'revision');
  request.onsuccess = () => resolve(Object.assign(request.result, { onversionchange: () => request.result.close() }));
  request.onerror = () => reject(request.error);
});

/** @type {Promise<unknown>} */
let queue = opened.catch(() => {});

/** @param {Stored[]} news */
function take(news) {
  for (const record of news) {
    records.set(record.path, record);
    latest = Math.max(latest, record.revision);
  }
}

/** @param {number} revision */
function since(revision) {
  return [...records.values()].filter((record) => record.revision > revision);
}

/**
 * Shows `decide` what others have written, and writes what it returns, in one transaction.
 * @param {IDBTransactionMode} mode
 * @param {(news: Stored[]) => Stored[]} decide
 * @returns {Promise<Stored[]>} what has been written
 */
async function transact(mode, decide) {
  const transaction = (await opened).transaction('files', mode);
  const files = transaction.objectStore('files');
  const news = files.index('revision').getAll(IDBKeyRange.lowerBound(kept, true));
  return new Promise((resolve, reject) => {
    news.onsuccess = () => {
      const writes = decide(news.result);
      for (const record of writes) files.put(record);
      transaction.oncomplete = () => resolve(writes);
    };
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {IDBTransactionMode} mode @param {() => Stored[]} decide */
async function writeThrough(mode, decide) {
  try {
    const written = await transact(mode, (news) => {
      take(news);
      kept = latest;
      return decide();
    });
    take(written);
    kept = latest;
    return written;
  } catch (error) {
    storage.trouble = error instanceof DOMException && error.name === 'QuotaExceededError' ? 'full' : 'refused';
    return null;
  }
}

/** Writes in memory, and tries whether there is room again for all that is only there, unless another tab has gone on. @param {Stored[]} writes */
async function writeAside(writes) {
  take(writes);
  if (writes.length && (await transact('readwrite', (news) => (news.length ? [] : since(kept))).catch(() => [])).length) [kept, storage.trouble] = [latest, ''];
  return writes;
}

/** @param {Write[]} writes @param {() => boolean} allowed is asked once all is seen @returns {Promise<boolean>} */
async function write(writes, allowed) {
  const before = `${latest} ${storage.trouble}`;
  const decide = () => (allowed() ? writes.map((one) => ({ ...one, revision: latest + 1, time: Date.now() })) : []);
  const written = (!storage.trouble && await writeThrough(writes.length ? 'readwrite' : 'readonly', decide)) || await writeAside(decide());
  if (before !== `${latest} ${storage.trouble}`) storage.changed();
  return written.length === writes.length;
}

/** @template T @param {() => Promise<T>} work @returns {Promise<T>} */
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** Is the Exchange of cmd/page/mirror. @param {number} seen @param {Write[]} writes @returns {Promise<Exchanged>} */
export function exchange(seen, writes) {
  return inTurn(async () => {
    const written = await write(writes, () => seen === latest);
    return { written, news: since(seen) };
  });
}

/** Returns what storage calls a ruleset on the shelf. @param {string} id */
export function rulesetWork(id) {
  return `Lanista/${id}`;
}

/** Returns the way to note that a piece of work has been downloaded as it is now. @param {string} work */
export function downloading(work) {
  const note = { path: `downloaded/${work}`, data: null, of: latest };
  return () => inTurn(() => write([note], () => true));
}

/** Returns what a file is part of: a ruleset as Lanista/NAME, or a game as games/ID. @param {Stored} record */
function partOf({ path, data }) {
  return data && path.match(/^[^/]+\/[^/]+(?=\/|\.golden$)/)?.[0];
}

/** Returns the id of the ruleset that was changed last, if there is any. */
export function newestRuleset() {
  const works = since(0).sort((a, b) => b.revision - a.revision).map(partOf);
  return works.find((work) => work?.startsWith(rulesetWork('')))?.slice(rulesetWork('').length);
}

/** Removes the files of a piece of work, unless another tab has just written. @param {string} work */
export function remove(work) {
  return exchange(latest, since(0).filter((record) => partOf(record) === work).map(({ path }) => ({ path, data: null })));
}

/** Returns the work that has changed since it was last downloaded. */
export function undownloaded() {
  /** @type {Set<string>} */
  const found = new Set();
  for (const record of records.values()) {
    const work = partOf(record);
    if (work && record.revision > (records.get(`downloaded/${work}`)?.of ?? 0)) found.add(work);
  }
  return [...found];
}
