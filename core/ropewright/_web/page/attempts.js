// The player's attempts, kept so that they can be sent to the game's author.

import { PACK } from "./pack.js";
import { recall, remember } from "./storage.js";

/** @import { Attempt } from "./recording.js" */

const MOST_ATTEMPTS = 1000;
// In characters of JSON. Less is stored, since a whole origin shares about five million.
const MOST_KEPT = 8_000_000;
const MOST_STORED = 400_000;

/**
 * The newest that fit, in their order.
 * @param {string[]} texts
 * @param {number} room
 */
function newest(texts, room) {
  const kept = [];
  let left = room;
  for (const text of texts.slice(-MOST_ATTEMPTS).reverse()) {
    if (text.length > left) continue;
    left -= text.length;
    kept.push(text);
  }
  return kept.reverse();
}

/** @param {Partial<Attempt> | null} stored */
function isOurs(stored) {
  const lists = [stored?.inputs, stored?.trail, stored?.end];
  return lists.every(Array.isArray) && PACK.levels.some((level) => level.file === stored?.level);
}

export class Attempts {
  /** As JSON, which is smaller than objects and has a known size. @type {string[]} */
  #texts = [];
  /** What the storage held when this tab last used it. @type {string[]} */
  #seen = [];

  constructor() {
    this.#takeStored();
  }

  /** The game may be open in another tab too, whose attempts must not be written over. */
  #takeStored() {
    const stored = recall(["attempts"]);
    const texts = Array.isArray(stored) ? stored.filter(isOurs).map((attempt) => JSON.stringify(attempt)) : [];
    const known = new Set([...this.#texts, ...this.#seen]);
    this.#texts = newest([...this.#texts, ...texts.filter((text) => !known.has(text))], MOST_KEPT);
    this.#seen = texts;
  }

  get isEmpty() {
    return this.#texts.length === 0;
  }

  /** @param {Attempt | null} [last] */
  #with(last) {
    return last ? [...this.#texts, JSON.stringify(last)] : this.#texts;
  }

  /** @param {Attempt} attempt */
  add(attempt) {
    this.#texts = newest(this.#with(attempt), MOST_KEPT);
  }

  /** @param {Attempt | null} [unfinished] */
  store(unfinished) {
    this.#takeStored();
    this.#seen = newest(this.#with(unfinished), MOST_STORED);
    if (this.#seen.length) remember(["attempts"], JSON.parse(`[${this.#seen.join()}]`));
  }

  /** @param {Attempt | null} [unfinished] */
  download(unfinished) {
    this.#takeStored();
    const head = `"format": "ropewright-attempts", "version": 1, "title": ${JSON.stringify(PACK.title)}`;
    const text = `{${head}, "attempts": [\n${this.#with(unfinished).join(",\n")}\n]}\n`;
    const stem = [...PACK.title.replace(/[\\/:*?"<>|\p{C}]/gu, "_")].slice(0, 50).join("");
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: `${stem}.attempts.json` }).click();
    // Some browsers read it only once the player has chosen a place.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
