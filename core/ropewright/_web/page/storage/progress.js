// Which levels are won, and how fast. A level stays won through any change, and an edit to play drops only its time.

import { PACK } from "../pack.js";
import { dropOldestAttempt } from "./journals.js";
import { levelsOf } from "./level-matching.js";
import { ADDRESS, addTo, bringUpToDate, ofThisGame, recordsIn, timeIn } from "./level-records.js";
import { recordsOfVersion1 } from "./progress-1.js";
import { recall, remember, SCOPE, TITLE_SCOPE } from "./storage.js";

/**
 * @import { LevelRecord } from "./level-records.js"
 * @import { Level } from "../pack.js"
 */

const KEY = [...SCOPE, "levels"];

/** Every record in the scope, since those of other games must be written back too. @type {LevelRecord[]} */
let stored = [];
/** This game's records, with those of levels that it no longer has. @type {LevelRecord[]} */
let ours = [];
/** @type {Map<Level, LevelRecord>} */
let records = new Map();
/** Whether a win or a best time of this visit has yet to be stored. */
let hasUnstoredWin = false;

const recordOf = (/** @type {Level} */ level) => /** @type {LevelRecord} */ (records.get(level));

/**
 * Read the records, which another tab may have changed, and give each level one.
 * @returns {Set<Level>} The levels that had one already.
 */
function read() {
  stored = recordsIn(recall(KEY));
  ours = PACK.id ? [...stored] : ofThisGame(stored);
  const found = levelsOf(ours);
  for (const record of ours) Object.assign(record, { address: ADDRESS, isAbsent: !found.has(record) });
  const before = records;
  records = new Map([...found].map(([record, level]) => [level, record]));
  for (const level of PACK.levels) {
    if (!records.has(level)) {
      const record = { file: level.file, address: ADDRESS, isWon: false, times: {} };
      records.set(level, record);
      stored.push(record);
      ours.push(record);
    }
    // The storage may have refused what this tab last wrote.
    addTo(recordOf(level), before.get(level) ?? recordOf(level));
    bringUpToDate(recordOf(level), level);
  }
  return new Set(found.values());
}

/**
 * Write the records. If the storage is full, attempts make way, but only for a win that is stored nowhere else.
 * @returns {boolean} Whether every win will outlast the visit.
 */
function write() {
  while (!remember(KEY, stored)) {
    if (!hasUnstoredWin) return true;
    if (!dropOldestAttempt()) return false;
  }
  hasUnstoredWin = false;
  return true;
}

/** Try again to store the wins of this visit, if the storage has refused any. */
export function storeProgress() {
  if (!hasUnstoredWin) return;
  read();
  write();
}

/**
 * Copy records from an earlier place in the storage. They stay there, so each visit meets them again.
 * @param {LevelRecord[]} earlier
 * @param {Set<Level>} known The levels that had a record before. It gains those that get one here.
 */
function copyFrom(earlier, known) {
  // Once the game has records of its own, the file names in the earlier ones may be out of date.
  if (known.size) for (const record of earlier) record.isAbsent = true;
  const older = [...ours.filter((record) => record.isAbsent), ...[...known].map(recordOf)];
  const copiedHashes = new Set(older.flatMap(({ times }) => Object.keys(times)));
  for (const [record, level] of levelsOf(earlier)) {
    const hashes = Object.keys(record.times);
    const isFirstRecord = !known.has(level) && !hashes.some((hash) => copiedHashes.has(hash));
    // A win at some version of this level may be newer than the copy. It does not count if a duplicate has it.
    const isWinHere = record.isWon && hashes.some((hash) => hash in recordOf(level).times);
    const isDuplicate = !isWon(level) && PACK.levels.some((each) => each.hash === level.hash && isWon(each));
    if (!isFirstRecord && (!isWinHere || isDuplicate)) continue;
    addTo(recordOf(level), record);
    bringUpToDate(recordOf(level), level);
    known.add(level);
  }
}

/** Read this game's records, and copy into them what it stored before it had an id, or in version 1. */
export function loadProgress() {
  const known = read();
  if (PACK.id) copyFrom(ofThisGame(recordsIn(recall([...TITLE_SCOPE, "levels"]))), known);
  copyFrom(recordsOfVersion1(), known);
  write();
  addEventListener("storage", ({ key }) => key === JSON.stringify(KEY) && read());
}

/**
 * Say whether some version of one of this game's levels had this fingerprint.
 * @param {string} fingerprint
 */
export function isOfThisGame(fingerprint) {
  return ours.some(({ times }) => fingerprint in times);
}

/** @param {Level} level */
export function isWon(level) {
  return Boolean(recordOf(level).isWon);
}

/**
 * Return the best time in ticks, or null until the level has been won as it now plays.
 * @param {Level} level
 */
export function bestTime(level) {
  return timeIn(recordOf(level), level);
}

/**
 * @param {Level} level
 * @param {number} ticks
 * @returns {boolean} Whether the win will outlast the visit.
 */
export function recordWin(level, ticks) {
  read();
  hasUnstoredWin ||= ticks < (bestTime(level) ?? Infinity);
  addTo(recordOf(level), { isWon: true, times: { [level.fingerprint]: ticks, [level.hash]: ticks } });
  return write();
}

export function wonCount() {
  return PACK.levels.filter(isWon).length;
}

/** Return the index of the first level that is not yet won, or else 0. */
export function levelToPlay() {
  const index = PACK.levels.findIndex((level) => !isWon(level));
  return Math.max(index, 0);
}
