// Draws what shows the rules of single things: badges, order numbers, pivots and a switch's time left.

import { boxOf, clamp, isNear, plus, polar, sizeOf, TURN, times } from "../geometry.js";
import { PACK } from "../pack.js";
import { mixed } from "./artist.js";

/**
 * @import { Artist } from "./artist.js"
 * @import { Box, XY } from "../geometry.js"
 * @import { Badge, Shape, Term, Thing } from "../pack.js"
 * @import { Session } from "../play/session.js"
 */

// In CSS pixels at a zoom of 1, across the plate of a badge or a number.
const PLATE = 24;
const MOST_TERMS = 8;
const DISC = "M1 0A1 1 0 1 1 -1 0A1 1 0 1 1 1 0Z";
const SLASH = "M-0.62 0.62L0.62 -0.62";
const { palette } = PACK;
const PIVOT = mixed(palette.ink, palette.floor, 0.12);

/** Kept, so that the artist can stamp them. @type {Map<string, Shape[]>} */
const glyphs = new Map();

/**
 * For "not" it is struck through. For "all" it has a ring, which fills clockwise.
 * @param {Badge} badge
 * @param {Term[0]} need
 * @param {boolean} isLit
 * @param {number} share Of the ring.
 */
function badgeGlyph({ colour, path }, need, isLit, share) {
  const key = [colour, path, need, isLit, share].join();
  if (!glyphs.has(key)) {
    const plate = { path: DISC, fill: palette.floor };
    const mark = { path, fill: isLit ? colour : "", stroke: colour, width: 0.24, scale: need === "all" ? 0.42 : 0.6 };
    const arc = share < 1 ? `M0 -1A1 1 0 ${Number(share > 0.5)} 1 ${polar(1, TURN * (share - 0.25))}` : DISC;
    const ring = [
      { path: DISC, stroke: `${colour}77`, width: 0.12, scale: 0.76 },
      { path: share ? arc : "", stroke: colour, width: 0.24, scale: 0.76 },
    ];
    const slash = [
      { path: SLASH, stroke: palette.floor, width: 0.24 },
      { path: SLASH, stroke: palette.ink, width: 0.12 },
    ];
    glyphs.set(key, [plate, mark, ...{ some: [], all: ring, not: slash }[need]]);
  }
  return glyphs.get(key) ?? [];
}

/**
 * Filled while the rope is on it. One that is out of order is square, and struck through.
 * @param {Artist} artist
 * @param {Session} session
 * @param {Thing} solid
 * @param {XY} centre
 * @param {number} radius
 */
function drawOrder(artist, { state }, { id, order = "" }, [x, y], radius) {
  const { context } = artist;
  const isWrong = state.out_of_order.includes(id);
  const isFilled = isWrong || state.touched.includes(id);
  const colour = isWrong ? palette.deadly : palette.must_touch;
  if (isWrong) artist.box([x - radius, y - radius, x + radius, y + radius]);
  else artist.circle([x, y], radius);
  artist.fill(isFilled ? colour : palette.floor).stroke(colour, 1.6);
  /** @type {XY[]} */
  const slash = [
    [x - 1.2 * radius, y + 1.2 * radius],
    [x + 1.2 * radius, y - 1.2 * radius],
  ];
  if (isWrong) artist.lines([slash]).stroke(palette.ink, 1.6);
  context.font = `bold ${radius * Math.min(1.45, 2.6 / order.length)}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillStyle = isFilled ? palette.floor : colour;
  context.fillText(order, x, y + 0.07 * radius);
}

/**
 * In a row: its order, the badge that it sends, and those that it hears. The row lies on a solid, along its longer
 * side, and above a marker. A key leaves its badge behind.
 * @param {Artist} artist
 * @param {Box} view
 * @param {Session} session
 * @param {Thing} thing
 */
export function drawTags(artist, view, session, thing) {
  const { circuit } = session;
  const { id, type, radius = 0, order, signal, terms = [] } = thing;
  // In pixels of the level. On a thumbnail they shrink with all else.
  const reach = (PLATE / 2) * Math.min(clamp(artist.zoom, 0.75, 1.3) / artist.zoom, 1.7);
  /** @type {((centre: XY) => void)[]} */
  const tags = [];
  if (order) tags.push((centre) => drawOrder(artist, session, thing, centre, reach * 0.88));
  else if (thing.flags?.includes("must_touch")) {
    tags.push((centre) => artist.badge(centre, reach * 0.65, session.state.touched.includes(id)));
  }
  /** @type {(term: Term, isLit: boolean) => void} */
  const addBadge = ([need, name], isLit) => {
    const badge = circuit.signals.get(name);
    const share = need === "all" ? circuit.shareOn(name) : 0;
    if (badge) tags.push((centre) => artist.glyph(badgeGlyph(badge, need, isLit, share), centre, reach, 0));
  };
  if (signal) addBadge(["some", signal], circuit.sending.has(id));
  for (const term of terms.slice(0, MOST_TERMS)) addBadge(term, circuit.holds(term));

  const length = 2 * reach * tags.length;
  const isGone = type && circuit.sending.has(id) && session.beginning.pickups.includes(id);
  const middle = plus(session.spotOf(thing), [0, type && !isGone ? -1.15 * radius - reach : 0]);
  if (!isNear(view, middle, length)) return;
  const [width, height] = type || thing.pivot ? [1, 1] : sizeOf(boxOf(session.outlines(thing).flat()));
  /** @type {XY} */
  const way = height > 1.5 * width ? [0, 1] : [1, 0];
  for (const [place, draw] of tags.entries()) draw(plus(middle, times(way, (2 * place + 1) * reach - length / 2)));
}

/** @type {(artist: Artist, pivot: XY) => void} */
export function drawPivot(artist, pivot) {
  const radius = clamp(4.5 * artist.zoom, 1.5, 6) / artist.zoom;
  artist.circle(pivot, radius).fill(palette.floor).stroke(PIVOT, 1.3);
  artist.circle(pivot, 0.36 * radius).fill(PIVOT);
}

/** @type {(artist: Artist, centre: XY, radius: number, colour: string, share: number) => void} It shrinks to the top. */
export function drawTimeLeft(artist, centre, radius, colour, share) {
  artist.context.beginPath();
  artist.context.arc(...centre, radius + (4 * artist.weight) / artist.zoom, -TURN * (0.25 + share), -TURN / 4);
  artist.stroke(colour, 3);
}
