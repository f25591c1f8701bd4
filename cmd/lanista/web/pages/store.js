// What all the pages share: the ruleset in hand, and the choices that outlast a reload.

const KEY = 'lanista';

/** A tab remembers its own choices, and a new tab starts from the latest of any. @returns {Store} */
function recall() {
  const blank = { run: '', page: 'play', rules: '', lang: '', kept: {} };
  try {
    return { ...blank, ...JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? '{}') };
  } catch {
    return blank;
  }
}

export const store = recall();

export const app = {
  /** @type {Description} */
  rules: { run: '', opened: false, preferred: '', watched: false, version: 0, shelf: [], id: '', language: 'en', languages: [], words: {} },
  /** What went wrong with the last thing that was asked for. @type {Problem[]} */
  problems: [],
  /** How many requests are under way. */
  waiting: 0,
  draw() {},
  /** Turns to a page, as the store now has it. @type {(page: string) => Promise<void>} */
  async go() {},
};

export function remember() {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, JSON.stringify(store));
  } catch {
    // The browser keeps nothing for this site, so only a reload is the worse for it.
  }
}

/** Keeps and shows a change. */
export function changed() {
  remember();
  app.draw();
}

/** Returns the choices made for a ruleset. @param {string} [id] @returns {Kept} */
export function kept(id = app.rules.id) {
  return (store.kept[`:${id}`] ??= {
    setup: { mode: '', byMode: {}, options: {}, referee: false, dice: false, seed: '', tried: false },
    game: '',
    settingUp: false,
    replay: null,
    trial: { mode: '', byMode: {}, edits: {}, table: '', thorough: false },
  });
}

/** Returns the reader's languages, best first. */
export function languages() {
  return [store.lang, ...navigator.languages, 'en'].filter(Boolean);
}

/** Spells edits as --set takes them. @param {Edits} edits */
export function sets(edits) {
  return Object.entries(edits).map(([path, text]) => `${path}=${text}`);
}
