// What the game remembers. Where the browser forbids storage, or it is full, values last for the visit.

import { PACK } from "./pack.js";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** Several games may share an origin. @type {(names: string[]) => string} */
const keyOf = (names) => JSON.stringify(["ropewright", PACK.title, PACK.author, ...names]);

/**
 * @param {string[]} names
 * @returns {unknown} It may be anything, since other code can write there too.
 */
export function recall(names) {
  const key = keyOf(names);
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string[]} names
 * @param {unknown} value
 */
export function remember(names, value) {
  const key = keyOf(names);
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
