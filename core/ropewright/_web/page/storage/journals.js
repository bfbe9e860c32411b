// A journal holds the attempts that were made between opening a level and leaving it. Each has a key of its own in the
// storage, so that no tab or game writes over what another has stored.

import { isPacked, withoutFirst } from "./packed-attempts.js";
import { keysUnder, recall, remember, SCOPE, storedText } from "./storage.js";

/**
 * @import { PackedAttempt, PlayedLevel } from "./packed-attempts.js"
 * @import { Key } from "./storage.js"
 *
 * @typedef {object} Journal
 * @property {PlayedLevel} played
 * @property {PackedAttempt[]} attempts
 * @property {boolean} [isOpen] Its last attempt was still going on, in a tab that may yet finish it.
 */

// The most characters that a game's journals take in the storage. A whole origin shares about five million.
const MOST_STORED = 500_000;

/**
 * @param {string} name Journals are in the order of their names, which begin with the time.
 * @param {Key} [scope]
 */
export const journalKey = (name, scope = SCOPE) => [...scope, "journal", name];

/**
 * Return the names of the stored journals, oldest first.
 * @param {Key} [scope]
 */
export const journalNames = (scope = SCOPE) => keysUnder([...scope, "journal"]).map((key) => String(key.at(-1)));

/**
 * @param {Key} key
 * @returns {Journal | null}
 */
export function readJournal(key) {
  const stored = recall(key);
  return typeof stored?.played?.fingerprint === "string" && isPacked(stored.attempts) ? stored : null;
}

/**
 * Drop the first attempt of a stored journal, or of a list of version 1.
 * @param {Key} key
 * @returns {boolean} Whether that freed any room.
 */
function shorten(key) {
  const journal = readJournal(key);
  const list = journal ? withoutFirst(journal.attempts) : [recall(key)].flat().slice(1);
  return remember(key, list.length ? (journal ? { ...journal, attempts: list } : list) : null);
}

/**
 * Return a journal without its oldest tenth. Dropping single attempts is slow, since each try stores the whole.
 * @param {Journal} journal
 */
function trimmed(journal) {
  let { attempts } = journal;
  for (let left = Math.ceil(attempts.length / 10); left > 0; left--) attempts = withoutFirst(attempts);
  return { ...journal, attempts };
}

/**
 * Store as much of a journal as there is room for. The oldest attempts make way for the newest.
 * @param {string} name
 * @param {Journal} journal
 * @param {string[]} older The names of this game's other journals, oldest first.
 */
export function storeJournal(name, journal, older) {
  const sizeOf = (/** @type {Key} */ key) => JSON.stringify(key).length + storedText(key).length;
  const keys = older.map((each) => journalKey(each));
  let kept = journal;
  while (kept.attempts.length && JSON.stringify(kept).length > MOST_STORED) kept = trimmed(kept);
  let size = JSON.stringify(kept).length + keys.reduce((sum, key) => sum + sizeOf(key), 0);
  /** @type {Map<Key, unknown>} */
  const originals = new Map();
  while (kept.attempts.length) {
    if ((size <= MOST_STORED || !keys.length) && remember(journalKey(name), kept)) return;
    const [oldest] = keys;
    if (!oldest) kept = trimmed(kept);
    else {
      if (!originals.has(oldest)) originals.set(oldest, recall(oldest));
      size -= sizeOf(oldest);
      if (shorten(oldest) && storedText(oldest)) size += sizeOf(oldest);
      else keys.shift();
    }
  }
  // Not even the newest attempt fits, so the older ones would have been dropped for nothing.
  for (const [key, value] of originals) remember(key, value);
}

/**
 * Make room for a win, which matters more than any attempt. This game's attempts go first, and then any other's.
 * @returns {boolean} False if there is none left to drop.
 */
export function dropOldestAttempt() {
  const holdsAttempts = (/** @type {Key} */ key) => key.at(-2) === "journal" || key.at(-1) === "attempts";
  return [...keysUnder(SCOPE), ...keysUnder(["ropewright"])].filter(holdsAttempts).some(shorten);
}
