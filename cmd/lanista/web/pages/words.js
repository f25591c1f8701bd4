// The page's own words, and numbers as the reader writes them.

import { app } from './store.js';

/**
 * Fills in one of the engine's messages.
 * @param {string} id
 * @param {Record<string, string | number>} [values]
 */
export function say(id, values = {}) {
  return (app.rules.words[id] ?? id).replace(/\{(\w+)(?::raw)?\}/g, (_, name) => String(values[name] ?? ''));
}

/**
 * Fills in a message that is the page's own.
 * @param {string} word
 * @param {Record<string, string | number>} [values]
 */
export function t(word, values) {
  return say(`ui.web.${word}`, values);
}

/** @param {number} n @param {number} digits @param {boolean} [signed] */
export function decimal(n, digits, signed = false) {
  const locale = Intl.NumberFormat.supportedLocalesOf(app.rules.language.match(/^[a-z]{2,3}\b/) ?? []);
  return n.toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay: signed ? 'exceptZero' : 'auto' });
}

/** @param {number} chance */
export function percent(chance) {
  return `${decimal(100 * chance, 1)}%`;
}

/** Returns what a language calls itself. @param {string} tag */
export function languageName(tag) {
  try {
    return capital(new Intl.DisplayNames([tag], { type: 'language' }).of(tag) ?? tag);
  } catch {
    return tag; // a ruleset may use any tag
  }
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
