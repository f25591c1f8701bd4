// What all the pages share: the ruleset in hand, and the choices that outlast a reload.

const KEY = 'lanista';

/** @param {'sessionStorage' | 'localStorage'} storage @returns {Partial<Store> | null} */
function recall(storage) {
  try {
    return JSON.parse(window[storage].getItem(KEY) ?? 'null');
  } catch {
    return null;
  }
}

/** The choices that this tab had before a reload. */
export const resumed = recall('sessionStorage');

/** A tab remembers its own choices, and a new tab starts from the latest of any, less its secrets. @type {Store} */
export const store = { run: '', page: 'play', rules: '', lang: '', kept: {}, secrets: [], ...resumed ?? recall('localStorage') };

export const app = {
  /** @type {Description} */
  rules: { run: '', book: '', opened: false, preferred: '', own: false, single: false, version: 0, rulesets: [], id: '', language: 'en', languages: [], words: {} },
  /** What went wrong with the last thing that was asked for. @type {Problem[]} */
  problems: [],
  /** How many requests are under way. */
  waiting: 0,
  /** What a host that keeps the files itself adds: above every page, atop the shelf, and to each ruleset there. @type {{ alert?(): Child, notice?(): Child, actions?(id: string): Child }} */
  host: {},
  draw() {},
  /** Turns to a page, as the store now has it. @type {(page: string) => Promise<void>} */
  async go() {},
  /** Takes a ruleset in hand as its files now stand, on the same page or another. @type {(id: string, page?: string) => Promise<void>} */
  async take() {},
};

/** Returns the store without the secret choices and the seeds that have been typed into a game's form. */
function withoutSecrets() {
  const fields = app.rules.modes?.flatMap((mode) => [...mode.fields ?? [], ...mode.game ?? []]) ?? [];
  store.secrets = [...new Set([...store.secrets, ...fields.filter((field) => field.secret).map((field) => `${app.rules.id} ${field.name}`)])];
  const copy = structuredClone(store);
  for (const [key, { setup }] of Object.entries(copy.kept)) {
    setup.seed = '';
    for (const cells of Object.values(setup.byMode).flatMap((lineup) => [lineup.game, ...lineup.entrants.map((row) => row.cells)])) {
      for (const name of Object.keys(cells)) if (store.secrets.includes(`${key.slice(1)} ${name}`)) delete cells[name];
    }
  }
  return copy;
}

/** The store as this tab last wrote it. */
let written = structuredClone(store);

/** Returns what all tabs are to share. A draft is left as it is there, unless this tab has typed in it since. */
function shared() {
  const copy = withoutSecrets();
  const typing = (/** @type {Kept | undefined} */ one) => JSON.stringify([one?.draft?.files ?? {}, one?.draft?.edits ?? {}]);
  for (const [key, theirs] of Object.entries(recall('localStorage')?.kept ?? {})) {
    const mine = copy.kept[key];
    if (typing(mine) === typing(written.kept[key]) && typing(mine) !== typing(theirs)) copy.kept[key] = { ...theirs, ...mine, draft: theirs.draft };
  }
  return copy;
}

export function remember() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(store));
    localStorage.setItem(KEY, JSON.stringify(shared()));
    written = structuredClone(store);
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
    trial: { mode: '', byMode: {}, edits: {}, table: '' },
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
