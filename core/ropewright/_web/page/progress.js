// Which levels are won, and how fast. An edit changes a level's fingerprint, and so drops its time.

import { PACK } from "./pack.js";
import { recall, remember } from "./storage.js";

/** @import { Level } from "./pack.js" */

/** @type {(level: Level) => string[]} */
const namesOf = (level) => ["best", level.file, level.fingerprint];

/**
 * In ticks; null until the level is won.
 * @param {Level} level
 */
export function bestTime(level) {
  const ticks = recall(namesOf(level));
  return typeof ticks === "number" && Number.isSafeInteger(ticks) && ticks > 0 ? ticks : null;
}

/**
 * @param {Level} level
 * @param {number} ticks
 */
export function recordWin(level, ticks) {
  remember(namesOf(level), Math.min(ticks, bestTime(level) ?? ticks));
}

export function winningTimes() {
  return PACK.levels.flatMap((level) => bestTime(level) ?? []);
}

/** The index of the first level that is not yet won, or else 0. */
export function levelToPlay() {
  const index = PACK.levels.findIndex((level) => !bestTime(level));
  return Math.max(index, 0);
}
