// Copies the attempts that a game stored before it had an id, or in version 1, into journals of its own.

import { PACK } from "../pack.js";
import { journalKey, journalNames, readJournal } from "./journals.js";
import { withAttempt } from "./packed-attempts.js";
import { isOfThisGame } from "./progress.js";
import { attemptsOfVersion1 } from "./progress-1.js";
import { recall, remember, SCOPE, TITLE_SCOPE } from "./storage.js";

/**
 * @import { Journal } from "./journals.js"
 * @import { Key } from "./storage.js"
 *
 * @typedef {{name: string, journal: Journal, marks: string[]}} Copy The marks are stored to record that it was made.
 */

/** @param {unknown} value */
function checksum(value) {
  let sum = 0;
  for (const character of JSON.stringify(value)) sum = (sum * 131 + character.charCodeAt(0)) % 9_999_999_999_971;
  return sum.toString(36);
}

/**
 * @param {Key} scope
 * @returns {string[]}
 */
function marksIn(scope) {
  const stored = recall([...scope, "copied"]);
  return Array.isArray(stored) ? stored : [];
}

/** @param {Set<string>} known */
function copiesOfVersion1(known) {
  /** @type {Copy[]} */
  const copies = [];
  for (const attempt of attemptsOfVersion1()) {
    const [{ level, name, fingerprint }, mark] = [attempt, checksum(attempt)];
    if (known.has(mark) || !isOfThisGame(fingerprint)) continue;
    const played = { level, name, fingerprint };
    if (JSON.stringify(copies.at(-1)?.journal.played) !== JSON.stringify(played)) {
      // The copy's name sorts before that of any journal that was played.
      const place = String(known.size + copies.length).padStart(6, "0");
      copies.push({ name: `0-${place}-${mark}`, journal: { played, attempts: [] }, marks: [] });
    }
    const { journal, marks } = copies[copies.length - 1];
    journal.attempts = withAttempt(journal.attempts, attempt);
    marks.push(mark);
  }
  return copies;
}

/**
 * @param {Set<string>} known
 * @returns {Copy[]}
 */
function copiesOfTitleScope(known) {
  return journalNames(TITLE_SCOPE).flatMap((name) => {
    const journal = readJournal(journalKey(name, TITLE_SCOPE));
    if (!journal || !isOfThisGame(journal.played.fingerprint)) return [];
    const mark = checksum([name, journal.attempts.at(-1)?.facts]);
    return known.has(mark) ? [] : [{ name, journal, marks: [mark] }];
  });
}

/**
 * Copy the earlier attempts. Each is copied once, and the originals stay as they are.
 * @returns {[name: string, journal: Journal][]} The copies, some of which the storage may have had no room for.
 */
export function copyEarlierAttempts() {
  const marks = marksIn(SCOPE);
  const known = new Set([...marks, ...marksIn(TITLE_SCOPE)]);
  const copies = [...copiesOfVersion1(known), ...(PACK.id ? copiesOfTitleScope(known) : [])];
  for (const copy of copies) {
    const key = journalKey(copy.name);
    if (!remember(key, copy.journal)) continue;
    // A copy that is not marked would be made again.
    if (remember([...SCOPE, "copied"], [...marks, ...copy.marks])) marks.push(...copy.marks);
    else remember(key, null);
  }
  return copies.map(({ name, journal }) => [name, journal]);
}
