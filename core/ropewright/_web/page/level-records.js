// A record is what the browser remembers of one level. This module finds the level that each record is about, after
// the designer has renamed, reordered or edited the levels.

import { PACK } from "./pack.js";

/**
 * @import { Level } from "./pack.js"
 *
 * @typedef {object} LevelRecord Levels that are not won have one too, so that none is taken for another.
 * @property {string} file It is empty once the level has left the game, so that a new level may take the name.
 * @property {string} [name]
 * @property {string} [address] The path of the page that last had the level. Progress of version 1 has none.
 * @property {boolean} isWon
 * @property {Record<string, number>} times The best time in ticks, or 0, by each hash that the level has had.
 *
 * @typedef {(record: LevelRecord, level: Level) => boolean} Test
 */

const { levels } = PACK;
const ADDRESS = window.location.pathname;

/** @type {Test} */
const playsAlike = ({ times }, { fingerprint, hash }) => fingerprint in times || hash in times;
/** @type {Test} */
const hasFile = (record, level) => record.file === level.file;
/** @type {Test} */
const hasName = (record, level) => record.name === level.name;

const isOfVersion1 = (/** @type {LevelRecord} */ record) => record.address === undefined;

/** Among levels that play alike, the first of these tests that passes decides. @type {Test[]} */
const TIE_BREAKS = [(record, level) => hasFile(record, level) && hasName(record, level), hasName, hasFile, () => true];

/**
 * @param {any} stored
 * @returns {LevelRecord[]} Those of its entries that are well formed.
 */
export function recordsIn(stored) {
  const isRecord = (/** @type {any} */ each) => typeof each?.file === "string" && each.times?.constructor === Object;
  return Array.isArray(stored) ? stored.filter(isRecord) : [];
}

/**
 * The records that are this game's, among those of a scope that every game with the same title shares.
 *
 * Records with one address are of one game. That is this game if the address is this page's, or if it had one of these
 * levels. Under a title that the designer chose, a level that is called the same is evidence enough.
 * @param {LevelRecord[]} records
 */
export function ofThisGame(records) {
  /** @type {Test} */
  const isCalledAlike = (record, level) =>
    hasName(record, level)
      ? Boolean(level.name) || hasFile(record, level)
      : isOfVersion1(record) && hasFile(record, level);
  /** @type {Test} */
  const isEvidence = (record, level) =>
    playsAlike(record, level) || (!PACK.hasDefaultTitle && isCalledAlike(record, level));
  const telling = records.filter((record) => levels.some((level) => isEvidence(record, level)));
  const addresses = new Set([ADDRESS, ...telling.map((record) => record.address)]);
  return records.filter((record) => addresses.has(record.address));
}

/**
 * The file of a level that no hash finds. It is the record's own, unless the level was renumbered as well as edited:
 * then another level has that file, and just one has the record's name.
 * @param {LevelRecord} record
 * @param {Level[]} free The levels that no hash has found.
 */
function likelyFile(record, free) {
  const named = free.filter((level) => record.name && hasName(record, level));
  return named.length === 1 && levels.some((level) => hasFile(record, level)) ? named[0].file : record.file;
}

/**
 * The level that each record is about: by hash first, and then by file. A record that fits none is left out.
 * @param {LevelRecord[]} records
 */
export function levelsOf(records) {
  /** @type {Map<LevelRecord, Level>} */
  const found = new Map();
  const free = new Set(levels);
  /** @param {Test} test */
  const pairOff = (test) => {
    for (const record of records) {
      const level = !found.has(record) && [...free].find((each) => test(record, each));
      if (!level) continue;
      found.set(record, level);
      free.delete(level);
    }
  };
  for (const test of TIE_BREAKS) pairOff((record, level) => playsAlike(record, level) && test(record, level));

  const files = new Map(records.map((record) => [record, likelyFile(record, [...free])]));

  // Version 1 kept an entry for each file name and each edit of a level, so several may be about one level. Those that
  // share a file name follow the one that was found by its hash.
  const byFile = new Map([...found].map(([record, level]) => [record.file, level]));
  for (const record of records.filter((each) => isOfVersion1(each) && !found.has(each))) {
    const level =
      levels.find((each) => playsAlike(record, each)) ??
      byFile.get(record.file) ??
      [...free].find((each) => each.file === files.get(record));
    if (level) found.set(record, level);
  }
  pairOff((record, level) => !isOfVersion1(record) && level.file === files.get(record));
  return found;
}

/**
 * The best time at a level as it now plays, or null.
 * @param {LevelRecord} record
 * @param {Level} level
 */
export function timeIn({ times }, { fingerprint, hash }) {
  return shortest(times[fingerprint], times[hash]) || null;
}

/**
 * The least of those that are times, or 0 if none is.
 * @param {number[]} times
 */
function shortest(...times) {
  const valid = times.filter((ticks) => Number.isSafeInteger(ticks) && ticks > 0);
  return valid.length ? Math.min(...valid) : 0;
}

/**
 * Add a win and times to a record, which keeps those that it has unless they are worse.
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
  Object.assign(record, { file: level.file, name: level.name, address: ADDRESS });
  addTo(record, { isWon: false, times: { [level.fingerprint]: ticks, [level.hash]: ticks } });
}
