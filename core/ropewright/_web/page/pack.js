// The game's data, which page_data.py writes. Lengths are in pixels of the level.

import { element } from "./dom.js";

/**
 * @import { Box, XY } from "./geometry.js"
 *
 * @typedef {object} Shape A part of a glyph, which has radius 1.
 * @property {string} path
 * @property {string} [fill]
 * @property {string} [stroke]
 * @property {number} [width] Without it, the stroke is thin at any zoom.
 * @property {"turning" | "looking"} [follows]
 * @property {number} [scale]
 * @property {number} [image] Of the first part: a sprite, which is drawn in place of them all.
 *
 * @typedef {{colour: string, path: string}} Badge How a signal looks.
 * @typedef {[need: "some" | "all" | "not", signal: string]} Term A part of a condition.
 *
 * @typedef {object} Kind
 * @property {string} colour
 * @property {Shape[]} glyph
 * @property {string} [about] Without it, the legend leaves it out.
 * @property {boolean} [isTarget]
 * @property {boolean} [isZoneDashed]
 *
 * @typedef {"deadly" | "cuts_rope" | "must_touch"} Flag
 *
 * @typedef {object} Thing An object of a level.
 * @property {string} id
 * @property {string} [name]
 * @property {string[]} [pieces] Of a solid in several: the ids of all but the first, which has its own.
 * @property {number} [coat] Its place in `coats`, if a solid has a chosen colour.
 * @property {number[]} [turns] Of a wall: when it is painted among the others, and perhaps when it is filled again.
 * @property {string} [colour] Of a marker that differs from its kind.
 * @property {string} [type] A marker's key in `kinds`. A solid has none.
 * @property {number} [radius]
 * @property {number} [zone]
 * @property {XY} [place] Of a marker that has no rules.
 * @property {XY[]} [route]
 * @property {Flag[]} [flags]
 * @property {boolean} [isLively] Of a solid: it moves, spins, opens or lights up.
 * @property {number} [gang] Of one that moves, spins or opens. Those that do so as one have the same.
 * @property {XY} [pivot]
 * @property {number} [orbit] From the pivot to its furthest corner, or to an orb's centre.
 * @property {string} [signal] The one that it sends.
 * @property {Term[]} [terms] Of all its conditions.
 * @property {string} [door] The signal whose colour a door has.
 * @property {string} [order]
 * @property {XY} [spot] Where a solid wears its order and badges, at its drawn place.
 * @property {[off: number, on: number]} [looks] Places in `looks`, of a marker that differs from its kind.
 * @property {boolean} [isOptional]
 * @property {boolean} [needsSight]
 * @property {number[]} [fan] Of a turret with lines of fire: their angles from its aim, in degrees.
 * @property {boolean} [isFixed] Its aim never changes.
 *
 * @typedef {object} Decoration Text, a patch, or else an image.
 * @property {XY} place
 * @property {XY} extent
 * @property {Box} box
 * @property {number} angle
 * @property {number} opacity
 * @property {string[]} [lines]
 * @property {number} [size]
 * @property {XY[]} [corners]
 * @property {boolean} [hasHairline]
 * @property {string} [colour]
 * @property {number | null} [image]
 * @property {boolean} [flip]
 *
 * @typedef {object} Art
 * @property {{image: number, box: Box, isTiled: boolean}} [background]
 * @property {Decoration[]} [floor]
 * @property {Decoration[]} [front] Over the walls.
 * @property {Decoration[]} [raised] Over the lively solids too.
 *
 * @typedef {object} Level
 * @property {string} file
 * @property {string} name
 * @property {string} hint
 * @property {string} fingerprint
 * @property {string} hash Like the fingerprint, but blind to ids and to the names of signals.
 * @property {boolean} isProved
 * @property {Box} area
 * @property {{colour: string, look: number}} player
 * @property {number} radius The player's.
 * @property {number | null} speed A cursor has none.
 * @property {number | null} ropeLength
 * @property {unknown} compiled
 * @property {unknown[]} solids Their compiled data.
 * @property {Art} art
 * @property {[signal: string, badge: Badge][]} badges
 * @property {Thing[]} objects
 *
 * @typedef {object} Pack
 * @property {string} id The project's id, to which players' progress belongs. It is empty if there is none.
 * @property {string} title
 * @property {boolean} hasDefaultTitle Other games are likely to have the same title.
 * @property {string[]} defaultNames What games and levels are called until their designer names them.
 * @property {string} author
 * @property {Record<Flag | "floor" | "wall" | "rope" | "ink" | "void", string>} palette
 * @property {boolean} hasGrid
 * @property {{gaze: number, thinLine: number, leastRadius: number, lineHeight: number}} pen
 * @property {[fill: string, edge: string, rim: string][]} coats
 * @property {Record<string, Kind>} kinds
 * @property {Partial<Record<Flag, {about: string, coat: number | null}>>} flags What each means.
 * @property {Shape[][]} looks
 * @property {{name: string, about: string, glyph: Shape[]}[]} legend What the kinds and the flags do not explain.
 * @property {Record<string, string>} losses How each cause is told; {} stands for the object.
 * @property {Level[]} levels
 */

/** @type {Pack} */
export const PACK = JSON.parse(element("#ropewright-data").textContent ?? "");

/** @param {Thing} marker */
export function kindOf(marker) {
  return PACK.kinds[marker.type ?? ""];
}

/** @param {Thing} marker */
export function colourOf(marker) {
  return marker.colour ?? kindOf(marker).colour;
}

/** @param {Level} level */
export function playerGlyph(level) {
  return PACK.looks[level.player.look];
}

/** @param {Thing} marker */
export function glyphOf(marker, isSending = false) {
  return marker.looks ? PACK.looks[marker.looks[Number(isSending)]] : kindOf(marker).glyph;
}
