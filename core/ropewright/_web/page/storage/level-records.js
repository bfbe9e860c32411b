// A record is what the browser remembers of one level.

import { PACK } from "../pack.js";
import { hasFile, hasName, playsAlike } from "./level-matching.js";

/**
 * @import { Level } from "../pack.js"
 *
 * @typedef {object} LevelRecord Levels that are not won have one too, so that none is taken for another.
 * @property {string} file
 * @property {string} [name]
 * @property {string} [address] The path of the page at which its game was last opened.
 * @property {boolean} [isAbsent] The game lacked this level when it was last opened, as a demo or an old release may.
 * @property {boolean} isWon
 * @property {Record<string, number>} times The best time in ticks, or 0, by each hash that the level has had.
 */

export const ADDRESS = window.location.pathname;

/**
 * @param {any} stored
 * @returns {LevelRecord[]} The entries of the stored value that are well formed.
 */
export function recordsIn(stored) {
  const isRecord = (/** @type {any} */ each) => typeof each?.file === "string" && each.times?.constructor === Object;
  return Array.isArray(stored) ? stored.filter(isRecord) : [];
}

/**
 * Pick this game's records out of a scope that all games with the same title share.
 *
 * Records with the same address belong to one game. It is this game if the address is this page's, or if it had one of
 * this game's levels. Under a title that the designer chose, a level that is called the same is evidence enough.
 * @param {LevelRecord[]} records
 */
export function ofThisGame(records) {
  /** @type {(record: LevelRecord, level: Level) => boolean} */
  const isEvidence = (record, level) =>
    playsAlike(record, level) ||
    (!PACK.hasDefaultTitle && hasName(record, level) && (Boolean(level.name) || hasFile(record, level)));
  const telling = records.filter((record) => PACK.levels.some((level) => isEvidence(record, level)));
  const addresses = new Set([ADDRESS, ...telling.map((record) => record.address)]);
  return records.filter((record) => addresses.has(record.address));
}

/**
 * Return the best time at a level as it now plays, or null.
 * @param {LevelRecord} record
 * @param {Level} level
 */
export function timeIn({ times }, { fingerprint, hash }) {
  return shortest(times[fingerprint], times[hash]) || null;
}

/**
 * Return the least of the values that are times, or 0 if none is.
 * @param {number[]} times
 */
function shortest(...times) {
  const valid = times.filter((ticks) => Number.isSafeInteger(ticks) && ticks > 0);
  return valid.length ? Math.min(...valid) : 0;
}

/**
 * Add a win and times to a record. Where it has a time already, it keeps the better one.
 * @param {LevelRecord} record
 * @param {Pick<LevelRecord, "isWon" | "times">} more
 */
export function addTo(record, { isWon, times }) {
  record.isWon ||= isWon;
  for (const [hash, ticks] of Object.entries(times)) record.times[hash] = shortest(record.times[hash], ticks);
}

/**
 * Make a record say what its level is now called, and how it now plays.
 * @param {LevelRecord} record
 * @param {Level} level
 */
export function bringUpToDate(record, level) {
  const ticks = timeIn(record, level) ?? 0;
  Object.assign(record, { file: level.file, name: level.name });
  addTo(record, { isWon: false, times: { [level.fingerprint]: ticks, [level.hash]: ticks } });
}
