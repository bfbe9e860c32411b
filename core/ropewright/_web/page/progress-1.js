// Reads players' progress of version 1, which has a key for each best time and one list of whole attempts.

import { keysUnder, recall, TITLE_SCOPE } from "./storage.js";

/**
 * @import { LevelRecord } from "./level-records.js"
 * @import { Attempt } from "./recording.js"
 */

/** @returns {Attempt[]} */
export function attemptsOfVersion1() {
  const stored = recall([...TITLE_SCOPE, "attempts"]);
  /** @param {any} each */
  const isAttempt = (each) =>
    [each?.inputs, each?.trail, each?.end].every(Array.isArray) &&
    [each.level, each.fingerprint].every((text) => typeof text === "string") &&
    [...each.inputs, ...each.trail].every(Boolean);
  return Array.isArray(stored) ? stored.filter(isAttempt) : [];
}

/** A record for each file and fingerprint that was won or attempted. */
export function recordsOfVersion1() {
  /** @type {Map<string, LevelRecord>} */
  const records = new Map();
  for (const { level: file, name, fingerprint } of attemptsOfVersion1()) {
    records.set(file + fingerprint, { file, name, isWon: false, times: { [fingerprint]: 0 } });
  }
  for (const key of keysUnder([...TITLE_SCOPE, "best"])) {
    const [file, fingerprint] = key.slice(-2).map(String);
    const ticks = recall(key);
    if (!Number.isSafeInteger(ticks) || ticks <= 0) continue;
    const name = records.get(file + fingerprint)?.name;
    records.set(file + fingerprint, { file, name, isWon: true, times: { [fingerprint]: ticks } });
  }
  return [...records.values()];
}
