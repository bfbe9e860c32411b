// Finds the level that each stored record is about, after the designer has renamed, renumbered or edited the levels.

import { PACK } from "../pack.js";

/**
 * @import { LevelRecord } from "./level-records.js"
 * @import { Level } from "../pack.js"
 *
 * @typedef {{file: string, name?: string}} Named A level, or the record of one.
 * @typedef {(record: LevelRecord, level: Level) => boolean} Test
 */

const { levels } = PACK;

/** @type {Test} */
export const playsAlike = ({ times }, { fingerprint, hash }) => fingerprint in times || hash in times;
/** @type {Test} */
export const hasFile = (record, level) => record.file === level.file;
/** @type {Test} */
export const hasName = (record, level) => record.name === level.name;

/** Among levels that play alike, the first of these tests that passes decides. @type {Test[]} */
const TIE_BREAKS = [(record, level) => hasFile(record, level) && hasName(record, level), hasName, hasFile, () => true];

/**
 * Return the name that the designer gave a level. It is empty for one like "Level 2", which any game may have.
 * @param {Named} level
 */
export const ownName = ({ name = "" }) =>
  /^(level)?\s*\d*$/i.test(name) || PACK.defaultNames.includes(name) ? "" : name;

/**
 * Return what a level is still called after renumbering: its own name, or else its file's name without the numbers.
 * @param {Named} level
 */
const labelOf = (level) => ownName(level) || level.file.replace(/\d+/g, "");

/** @type {(all: Named[], one: Named) => boolean} */
const isUniqueIn = (all, one) => all.filter((each) => labelOf(each) === labelOf(one)).length === 1;

/** @type {(one: Named, other: Named) => number} */
const byFile = (one, other) => one.file.localeCompare(other.file, "en", { numeric: true });

/**
 * Return the runs of unmatched items, in the order of their files. The key of each names the matched levels round it.
 * @template {Named} T
 * @param {T[]} items
 * @param {(item: T) => Level | false | undefined} matchOf
 */
function gapsIn(items, matchOf) {
  /** @type {Map<string, T[]>} */
  const gaps = new Map();
  let [before, gap] = ["start", /** @type {T[]} */ ([])];
  for (const item of [...items].sort(byFile)) {
    const level = matchOf(item);
    if (level) {
      gaps.set(`${before}\n${level.file}`, gap);
      [before, gap] = [level.file, []];
    } else gap.push(item);
  }
  return gaps.set(`${before}\nend`, gap);
}

/**
 * Find the level that now has each unmatched record's place: between the same two levels, in a gap of the same size.
 * @param {LevelRecord[]} records
 * @param {Map<LevelRecord, Level>} found
 */
function levelsByPlace(records, found) {
  const taken = new Set(found.values());
  const levelGaps = gapsIn(levels, (level) => taken.has(level) && level);
  const wasRenumbered = [...found].some(([record, level]) => !hasFile(record, level));
  /** @type {Map<LevelRecord, Level>} */
  const places = new Map();
  for (const [key, gap] of gapsIn(records, (record) => found.get(record))) {
    const candidates = levelGaps.get(key);
    if (candidates?.length !== gap.length) continue;
    for (const [index, record] of gap.entries()) {
      // If a file is gone and no other has a new number, then its level was removed.
      if (wasRenumbered || levels.some((level) => hasFile(record, level))) places.set(record, candidates[index]);
    }
  }
  return places;
}

/**
 * Return the level that each record is about. A record that fits none is left out.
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

  // The levels that are left were edited, or are new. Renumbering gives a file's name to another level, so a unique
  // label and the place among the other levels are tried before the file.
  /** @type {Test} */
  const hasLabel = (record, level) => labelOf(record) === labelOf(level);
  pairOff((record, level) => hasLabel(record, level) && isUniqueIn(levels, level) && isUniqueIn(records, record));
  const places = levelsByPlace(records, found);
  pairOff((record, level) => places.get(record) === level && hasLabel(record, level));
  pairOff((record, level) => hasFile(record, level) && !record.isAbsent);
  // The file of a level that has left the game may have gone to a new one, so the label must agree too.
  pairOff((record, level) => hasFile(record, level) && (hasLabel(record, level) || record.name === undefined));
  return found;
}
