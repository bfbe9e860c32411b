// Which levels are won, and how fast. A level stays won through any change, and an edit to play drops only its time.

import { dropOldestAttempt } from "./journals.js";
import { addTo, bringUpToDate, levelsOf, ofThisGame, recordsIn, timeIn } from "./level-records.js";
import { PACK } from "./pack.js";
import { recordsOfVersion1 } from "./progress-1.js";
import { recall, remember, SCOPE, TITLE_SCOPE } from "./storage.js";

/**
 * @import { LevelRecord } from "./level-records.js"
 * @import { Level } from "./pack.js"
 */

const KEY = [...SCOPE, "levels"];

/** Every record in the scope, since those of other games must be written back too. @type {LevelRecord[]} */
let stored = [];
/** This game's records, with those of levels that it no longer has. @type {LevelRecord[]} */
let ours = [];
/** @type {Map<Level, LevelRecord>} */
let records = new Map();

const recordOf = (/** @type {Level} */ level) => /** @type {LevelRecord} */ (records.get(level));

/**
 * Read the records, which another tab may have changed, and give each level one.
 * @returns {boolean} Whether any level had one already.
 */
function read() {
  stored = recordsIn(recall(KEY));
  ours = PACK.id ? [...stored] : ofThisGame(stored);
  const found = levelsOf(ours);
  for (const record of ours) if (!found.has(record)) record.file = "";
  const before = records;
  records = new Map([...found].map(([record, level]) => [level, record]));
  for (const level of PACK.levels) {
    if (!records.has(level)) {
      const record = { file: "", isWon: false, times: {} };
      records.set(level, record);
      stored.push(record);
      ours.push(record);
    }
    // The storage may have refused what this tab last wrote.
    addTo(recordOf(level), before.get(level) ?? recordOf(level));
    bringUpToDate(recordOf(level), level);
  }
  return found.size > 0;
}

/**
 * Write the records. If the storage is full, attempts make way for wins.
 * @returns {boolean} Whether they will outlast the visit.
 */
function write() {
  while (!remember(KEY, stored)) {
    if (!wonCount() || !dropOldestAttempt()) return false;
  }
  return true;
}

/** Try again to store the wins of this visit, and say whether that worked. */
export function storeProgress() {
  read();
  return write();
}

/** Read this game's records, and copy into them what it stored before it had an id, or in version 1. */
export function loadProgress() {
  let isKnown = read();
  for (const earlier of [PACK.id ? recordsIn(recall([...TITLE_SCOPE, "levels"])) : [], recordsOfVersion1()]) {
    const found = [...levelsOf(ofThisGame(earlier))];
    // Once the game has records, the file names in the earlier ones are out of date. Only a win at exactly this level
    // is then taken, and not if a duplicate of the level already has it.
    const wanted = found.filter(([record, level]) => {
      const isTaken = PACK.levels.some((each) => each.hash === level.hash && isWon(each));
      return !isKnown || (timeIn(record, level) && (isWon(level) || !isTaken));
    });
    for (const [record, level] of wanted) {
      addTo(recordOf(level), record);
      bringUpToDate(recordOf(level), level);
    }
    isKnown ||= found.length > 0;
  }
  write();
  addEventListener("storage", ({ key }) => key === JSON.stringify(KEY) && read());
}

/**
 * Whether some version of one of this game's levels had this fingerprint.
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
 * In ticks; null until the level has been won as it now plays.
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
  addTo(recordOf(level), { isWon: true, times: { [level.fingerprint]: ticks, [level.hash]: ticks } });
  return write();
}

export function wonCount() {
  return PACK.levels.filter(isWon).length;
}

/** The index of the first level that is not yet won, or else 0. */
export function levelToPlay() {
  const index = PACK.levels.findIndex((level) => !isWon(level));
  return Math.max(index, 0);
}
