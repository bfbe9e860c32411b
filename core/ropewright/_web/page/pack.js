// The game's data, which page_data.py writes. Lengths are in pixels of the level.

import { decode } from "../runtime/records.js";
import { element } from "./dom.js";

/**
 * @import { Box } from "./geometry.js"
 *
 * @typedef {object} Counter It counts the objects of one kind that the goal waits for.
 * @property {string} kind
 * @property {string} name
 * @property {string} lack What the player has yet to do; {} stands for the number.
 * @property {unknown} icon Records.
 *
 * @typedef {object} Level
 * @property {string} file
 * @property {string} name
 * @property {string} hint
 * @property {string} fingerprint
 * @property {string} hash It is like the fingerprint, but blind to ids and to the names of signals.
 * @property {boolean} isProved
 * @property {Box} area
 * @property {number} radius The player's radius.
 * @property {number | null} speed The player's speed, or null for a cursor.
 * @property {unknown} compiled
 * @property {any[]} solids The compiled data of the solids.
 * @property {[id: string, name: string][]} names What the message of a loss calls an object, unless that is "wall".
 * @property {unknown} drawing Records: the stage, the primitives that never change, and those that lie over the bodies.
 * @property {Counter[]} counters
 * @property {unknown} touchIcon Records: the primitives for the counter of touched solids.
 *
 * @typedef {object} Pack
 * @property {string} id The project's id, to which players' progress belongs. It is empty if there is none.
 * @property {string} title
 * @property {boolean} hasDefaultTitle Whether other games are likely to have the same title.
 * @property {string[]} defaultNames What games and levels are called until their designer names them.
 * @property {string} author
 * @property {{void: string, frame: string}} palette The colours beyond a level and round it.
 * @property {string[]} targets The kinds of marker that the player is meant to get to.
 * @property {{name: string, about: string, icon: unknown}[]} legend Each icon is records. The player comes first.
 * @property {unknown[]} shared The paints and glyphs to which records refer.
 * @property {Record<string, string>} losses How each cause is told; {} stands for the object.
 * @property {Level[]} levels
 */

/** @type {Pack} */
export const PACK = JSON.parse(element("#ropewright-data").textContent ?? "");

/** @type {unknown[]} */
const shared = [];

/**
 * Return the primitives or the stage that page_records.py has written.
 * @param {unknown} data
 * @param {Level} [level] The level to whose outlines it may refer.
 * @returns {any}
 */
export function readRecords(data, level) {
  return decode(data, {
    shared: (place) => (shared[place] ??= readRecords(PACK.shared[place])),
    outline: (place) => level?.solids[place].SolidData[2],
  });
}
