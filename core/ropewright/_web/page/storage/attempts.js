// The player's attempts, kept so that they can be sent to the game's author.

import { PACK } from "../pack.js";
import { copyEarlierAttempts } from "./earlier-attempts.js";
import { journalKey, journalNames, readJournal, storeJournal } from "./journals.js";
import { unpackers, withAttempt, withoutFirst } from "./packed-attempts.js";
import { isOfThisGame } from "./progress.js";

/**
 * @import { Journal } from "./journals.js"
 * @import { Level } from "../pack.js"
 * @import { Attempt } from "../play/recording.js"
 */

const MOST_ATTEMPTS = 1000;
// The most characters in a saved file. The editor opens files of up to 64 MB.
const MOST_SAVED = 32_000_000;

export class Attempts {
  /** The journals of this visit, by name. They keep what the storage has no room for. @type {Map<string, Journal>} */
  #journals = new Map(copyEarlierAttempts());
  /** The name of the journal that is being written. */
  #current = "";
  #startedAt = 0;
  /** The open journals whose tabs were gone when this one started. @type {Set<string>} */
  #abandoned = new Set();
  /** It is there while this tab holds the lock that tells other tabs that it is alive. @type {(() => void) | null} */
  #releaseLock = null;

  constructor() {
    // A tab that the system kills cannot close its journal, but it does lose its lock.
    const names = journalNames();
    navigator.locks?.query().then(
      ({ held = [] }) => {
        this.#abandoned = new Set(names.filter((name) => !held.some((lock) => lock.name === name)));
      },
      () => {},
    );
  }

  /**
   * Begin the journal of a level that has been opened.
   * @param {Level} level
   */
  begin({ file, name, fingerprint, hash }) {
    this.#startedAt = Math.max(Date.now(), this.#startedAt + 1);
    this.#current = `${this.#startedAt}-${Math.random().toString(36).slice(2, 8)}`;
    this.#journals.set(this.#current, { played: { level: file, name, fingerprint, hash }, attempts: [] });
  }

  /** @param {Attempt} attempt */
  add(attempt) {
    const journal = this.#currentWith(attempt);
    if (!journal) return;
    if (journal.attempts.length > MOST_ATTEMPTS) journal.attempts = withoutFirst(journal.attempts);
    this.#journals.set(this.#current, journal);
    this.store();
  }

  /**
   * Write the current journal to the storage. This game's oldest attempts make room for it.
   * @param {Attempt | null} [unfinished] The attempt that is going on.
   * @param {boolean} [mayGoOn] False if the page is closing, so that the attempt counts as a quit.
   */
  store(unfinished, mayGoOn = true) {
    const journal = this.#currentWith(unfinished);
    if (!journal?.attempts.length) return;
    journal.isOpen = Boolean(unfinished) && mayGoOn;
    this.#holdLock(journal.isOpen);
    const older = this.#storedNames().filter((name) => name !== this.#current);
    storeJournal(this.#current, journal, older);
  }

  get isEmpty() {
    return this.#all().length === 0;
  }

  /**
   * Offer the newest attempts as a file.
   * @param {Attempt | null} [unfinished]
   */
  download(unfinished) {
    const texts = [];
    let room = MOST_SAVED;
    for (const unpack of this.#all(unfinished).slice(-MOST_ATTEMPTS).reverse()) {
      const text = JSON.stringify(unpack());
      room -= text.length;
      if (room < 0) break;
      texts.unshift(text);
    }
    const head = `"format": "ropewright-attempts", "version": 1, "title": ${JSON.stringify(PACK.title)}`;
    const text = `{${head}, "attempts": [\n${texts.join(",\n")}\n]}\n`;
    const stem = [...PACK.title.replace(/[\\/:*?"<>|\p{C}]/gu, "_")].slice(0, 50).join("");
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: `${stem}.attempts.json` }).click();
    // Some browsers read the file's address only once the player has chosen where to save it.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /**
   * Return a copy of the current journal, with one more attempt if there is one.
   * @param {Attempt | null} [attempt]
   * @returns {Journal | undefined}
   */
  #currentWith(attempt) {
    const journal = this.#journals.get(this.#current);
    return journal && { ...journal, attempts: attempt ? withAttempt(journal.attempts, attempt) : journal.attempts };
  }

  /** Return the names of this game's stored journals. Games without an id may share their scope with others. */
  #storedNames() {
    const isOurs = (/** @type {string} */ name) =>
      isOfThisGame(readJournal(journalKey(name))?.played.fingerprint ?? "");
    return PACK.id ? journalNames() : journalNames().filter(isOurs);
  }

  /**
   * Return a function that unpacks each attempt, oldest first. One that is going on in another tab is left out.
   * @param {Attempt | null} [unfinished]
   */
  #all(unfinished) {
    const names = [...new Set([...this.#storedNames(), ...this.#journals.keys()])].sort();
    return names.flatMap((name) => {
      const own = name === this.#current ? this.#currentWith(unfinished) : this.#journals.get(name);
      const journal = own ?? readJournal(journalKey(name));
      if (!journal) return [];
      const isGoingOn = journal.isOpen && !this.#abandoned.has(name);
      return unpackers(journal.played, isGoingOn ? journal.attempts.slice(0, -1) : journal.attempts);
    });
  }

  /** @param {boolean} isWanted */
  #holdLock(isWanted) {
    if (!isWanted) {
      this.#releaseLock?.();
      this.#releaseLock = null;
    } else if (!this.#releaseLock) {
      const released = new Promise((resolve) => {
        this.#releaseLock = () => resolve(null);
      });
      // A frame may forbid locks, and a page that is not secure lacks them.
      navigator.locks?.request(this.#current, () => released).catch(() => {});
    }
  }
}
