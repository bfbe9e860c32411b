// The browser's local storage, which all the games on an origin share. A key is a JSON list: the name of a game's
// scope, followed by the names of the value. The storage may be forbidden or full, so callers keep
// their own copies.

import { PACK } from "../pack.js";

/** @typedef {unknown[]} Key */

/** The scope of a game that has no id. A game that gains an id copies its earlier values from here. */
export const TITLE_SCOPE = ["ropewright", PACK.title, PACK.author];
export const SCOPE = PACK.id ? ["ropewright", { id: PACK.id }] : TITLE_SCOPE;

/** @type {<T>(work: () => T, fallback: T) => T} Return the result of some work, or the fallback if it throws. */
function orElse(work, fallback) {
  try {
    return work();
  } catch {
    return fallback;
  }
}

/** @param {string} text */
const parsed = (text) => orElse(() => JSON.parse(text), null);

/**
 * Return the JSON text that is stored under a key, or else an empty text.
 * @param {Key} key
 */
export function storedText(key) {
  return orElse(() => localStorage.getItem(JSON.stringify(key)) ?? "", "");
}

/**
 * @param {Key} key
 * @returns {any} It may be anything, since other code can write there too.
 */
export function recall(key) {
  return parsed(storedText(key));
}

/**
 * Write a value to the storage, or remove it if it is null.
 * @param {Key} key
 * @param {unknown} value
 * @returns {boolean} Whether the storage allowed it.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(JSON.stringify(key));
    else localStorage.setItem(JSON.stringify(key), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * Return the stored keys that begin with these parts.
 * @param {Key} prefix
 * @returns {Key[]}
 */
export function keysUnder(prefix) {
  const start = `${JSON.stringify(prefix).slice(0, -1)},`;
  const keys = orElse(() => Object.keys(localStorage), []).filter((key) => key.startsWith(start));
  return keys.sort().map(parsed).filter(Array.isArray);
}
