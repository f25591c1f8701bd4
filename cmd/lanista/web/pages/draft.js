// What has been written and not yet saved, and what check makes of it.

import { ask, attempt, problemsOf } from './api.js';
import { app, kept, sets } from './store.js';

/** How long typing must pause before it is read, and then before it is played, in milliseconds. */
const [READ_PAUSE, PLAY_PAUSE] = [300, 900];

/** The latest word on the draft of the ruleset in hand. @type {{ preview?: Preview, open?: ListedFile & { text: string }, line?: number, fresh?: boolean }} */
export let seen = {};
/** Counts the changes, so that an answer about an older draft is dropped. */
let changes = 0;
let timer = 0;
/** @type {Promise<unknown>} */
let playing = Promise.resolve();

/** Returns the draft of the ruleset in hand, which outlasts a reload. @returns {Draft} */
export function draft() {
  return (kept().draft ??= { view: 'tables', part: '', file: 'ruleset.toml', files: {}, edits: {} });
}

/** @param {string} [id] of a ruleset */
export function unsaved(id) {
  const { files, edits } = kept(id).draft ?? {};
  return Object.keys({ ...files, ...edits }).length > 0;
}

function request() {
  const { files, edits } = draft();
  return { files: structuredClone(files), sets: sets(edits), version: app.rules.version };
}

export function forget() {
  clearTimeout(timer);
  changes++;
  seen = {};
}

/** Has the draft read once the typing pauses. */
export function edited() {
  clearTimeout(timer);
  changes++;
  seen.fresh = false;
  timer = setTimeout(() => read().catch((error) => (app.problems = problemsOf(error))).then(app.draw), READ_PAUSE);
}

async function read() {
  clearTimeout(timer);
  const asked = ++changes;
  /** @type {Preview} */
  const preview = await ask('draft', { ...request(), tables: draft().view !== 'files' });
  if (asked !== changes) return;
  Object.assign(seen, { preview, fresh: true });
  if (!preview.refused) timer = setTimeout(() => (playing = playing.then(() => play(asked, preview))), PLAY_PAUSE);
}

/** Adds the faults that only games can find. They are played one draft at a time. @param {number} asked @param {Preview} preview */
async function play(asked, preview) {
  if (asked !== changes) return;
  Object.assign(preview, await ask('check', request()).catch(() => ({}))); // what was found by reading stands
  app.draw();
}

/** Makes a revision, and turns the changes to cells into lines of the files. @param {object} [revision] */
async function fold(revision) {
  const [mine, sent] = [draft(), request()];
  if (!revision && !sent.sets.length) return;
  /** @type {{ files: Draft['files'], open?: string }} */
  const { files, open } = await ask('revise', { ...sent, ...revision });
  for (const [name, file] of Object.entries(files)) if (file.text !== sent.files[name]?.text) mine.files[name] = file;
  for (const [path, text] of Object.entries(mine.edits)) if (sent.sets.includes(`${path}=${text}`)) delete mine.edits[path];
  if (open) Object.assign(mine, { view: 'files', file: open });
}

/** Fetches all that the draft's view needs. */
export async function look() {
  const mine = draft();
  if (mine.view === 'files') await fold().catch(problemsOf); // the preview tells what is wrong with them
  await read();
  const files = seen.preview?.files ?? [];
  const file = files.find(({ name, shown }) => mine.file === name || mine.file === shown) ?? files[0];
  if (mine.view !== 'files' || !file) return;
  const wanted = mine.file;
  /** @type {{ text: string }} */
  const { text } = await ask('file', { ...request(), ...file });
  if (mine === draft() && mine.file === wanted) seen.open = { ...file, text };
}

/** @param {Partial<Draft>} view @param {number} [line] to put the cursor on */
export function show(view, line) {
  Object.assign(draft(), view);
  return attempt(async () => {
    await look();
    seen.line = line;
  });
}

/** Turns to Write at a place. @param {string} where FILE or FILE:LINE, as a fault has it */
export function openAt(where) {
  const [, file, line] = where.match(/^(.*?)(?::(\d+))?$/) ?? [];
  Object.assign(draft(), { view: 'files', file });
  return attempt(async () => {
    await app.go('write');
    seen.line = Number(line ?? 1);
  });
}

/** @param {{ add?: string[], like?: string[], remove?: string[], override?: string, create?: string }} revision @param {() => void} [done] */
export function revise(revision, done) {
  return attempt(async () => {
    await fold(revision);
    done?.();
    await look();
    if (revision.create || revision.override) seen.line = 1;
  });
}

/** Takes what is now in the editor. @param {string} name @param {string} saved the text that it was opened with @param {string} text */
export function type(name, saved, text) {
  const { files } = draft();
  files[name] = { last: files[name]?.last ?? saved, text };
  if (text && text === files[name].last && text === saved) delete files[name];
  edited();
}

export function save() {
  return attempt(async () => {
    const mine = draft();
    try {
      await fold();
      const { files } = request();
      await ask('save', { files });
      for (const [name, { text }] of Object.entries(files)) {
        if (seen.open?.name === name) seen.open.text = text;
        if (mine.files[name]?.text === text) delete mine.files[name];
        else if (mine.files[name]) mine.files[name].last = text; // the typing has gone on
      }
    } finally {
      await app.take(app.rules.id);
    }
  });
}

/** Deletes a file at once. @param {string} name @param {string} text that it was opened with */
export function discard(name, text) {
  return attempt(async () => {
    const { files } = draft();
    await ask('delete', { name, text });
    delete files[name];
    await app.take(app.rules.id);
  });
}

/**
 * Chooses between what was typed and what something else has saved. The other goes to a file, whose name is returned.
 * @param {string} name
 * @param {string} theirs
 * @param {boolean} keepMine
 */
export async function settle(name, theirs, keepMine) {
  const { files } = draft();
  /** @type {ListedFile} */
  const { shown } = await ask('aside', { name, text: keepMine ? theirs : files[name].text });
  if (keepMine) files[name].last = theirs;
  else delete files[name];
  await look();
  return shown;
}
