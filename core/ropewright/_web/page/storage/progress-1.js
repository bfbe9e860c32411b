// Reads players' progress of version 1, which has a key for each best time and one list of whole attempts.

import { PACK } from "../pack.js";
import { hasFile, levelsOf, ownName, playsAlike } from "./level-matching.js";
import { addTo } from "./level-records.js";
import { keysUnder, recall, TITLE_SCOPE } from "./storage.js";

/**
 * @import { LevelRecord } from "./level-records.js"
 * @import { Level } from "../pack.js"
 * @import { Attempt } from "../play/recording.js"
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

/** Return a record for each file and fingerprint that was won or attempted. */
function storedEntries() {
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

/** @type {(entry: LevelRecord) => boolean} */
const hasKnownFile = (entry) => PACK.levels.some((level) => hasFile(entry, level));
/** @type {(entry: LevelRecord) => Level[]} */
const namesakesOf = (entry) => PACK.levels.filter((level) => ownName(level) && level.name === entry.name);
/** @type {(entry: LevelRecord) => boolean} */
const hasKnownName = (entry) => namesakesOf(entry).length > 0;

/**
 * Return the doubtful entries that are about earlier versions of this game's levels. The rest are taken for another
 * game's, since all games with one title and author shared their keys.
 * @param {LevelRecord[]} certain The entries that have the fingerprint of one of this game's levels.
 * @param {LevelRecord[]} doubtful All the others.
 */
function earlierVersions(certain, doubtful) {
  const wasPlayed = certain.length > 0 || doubtful.some(hasKnownName);
  if (!PACK.hasDefaultTitle) return wasPlayed || doubtful.some(hasKnownFile) ? doubtful : [];

  // Many games have a default title. The signs of a second one are a name or a file that this game lacks, and two
  // different levels under one file name.
  /** @type {(entry: LevelRecord) => boolean} */
  const sharesFile = (entry) => [...certain, ...doubtful].some((each) => each !== entry && each.file === entry.file);
  const hasSecondGame = doubtful.some(
    (entry) => !hasKnownName(entry) && (ownName(entry) || !hasKnownFile(entry) || sharesFile(entry)),
  );
  if (hasSecondGame) return certain.length ? doubtful.filter(hasKnownName) : [];
  return wasPlayed ? doubtful : [];
}

/** Return this game's records. Version 1 began an entry at each edit or renaming of a level, so those are joined. */
export function recordsOfVersion1() {
  const entries = storedEntries();
  const certain = entries.filter((entry) => PACK.levels.some((level) => playsAlike(entry, level)));
  const doubtful = entries.filter((entry) => !certain.includes(entry));

  const found = levelsOf(certain);
  const records = [...found.keys()];
  for (const entry of certain.filter((each) => !found.has(each))) {
    const [record] = [...found].find(([, level]) => playsAlike(entry, level)) ?? [];
    if (record) addTo(record, entry);
  }
  // The newest entry comes first, so that its file and name are the ones that are kept.
  for (const entry of earlierVersions(certain, doubtful).reverse()) {
    const isNameUnique = namesakesOf(entry).length === 1;
    const record = records.find((each) => (isNameUnique ? each.name === entry.name : each.file === entry.file));
    if (record) addTo(record, entry);
    else records.push(entry);
  }
  return records;
}
