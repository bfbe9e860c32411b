// Draws what a turret or a chaser can see, and where a turret fires. It is only a picture, so floats will do.

import { bearing, distance, isNear, minus, plus, polar, radians, sizeOf, TURN } from "../geometry.js";
import { colourOf } from "../pack.js";

/**
 * @import { Sprite } from "../../runtime/ropewright.js"
 * @import { Artist } from "./artist.js"
 * @import { Box, XY } from "../geometry.js"
 * @import { Session } from "../play/session.js"
 *
 * @typedef {readonly XY[]} Outline
 */

const EVEN_RAYS = Array.from({ length: 120 }, (_, ray) => (ray * TURN) / 120);
// In radians, by which two rays pass each corner.
const GRAZE = 1e-5;
// In px. A fan that follows the player shows only its beginning, or it would sweep the whole level.
const TRACKING_REACH = 80;

/** @type {(angle: number) => number} */
const withinTurn = (angle) => ((angle % TURN) + TURN) % TURN;
/** @type {(a: XY, b: XY) => number} */
const cross = (a, b) => a[0] * b[1] - a[1] * b[0];

/**
 * Where rays from the eye end, in clockwise order. Each edge is tried only against the rays that it spans.
 * @param {XY} eye
 * @param {number} reach
 * @param {Outline[]} outlines
 * @param {number[]} directions In radians.
 */
function cast(eye, reach, outlines, directions) {
  const angles = directions.map(withinTurn).sort((a, b) => a - b);
  const lengths = angles.map(() => reach);
  /** @param {number} angle */
  const raysBefore = (angle) => {
    let [low, high] = [0, angles.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (angles[middle] < angle) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  for (const outline of outlines) {
    outline.forEach((corner, index) => {
      const [a, b] = [minus(outline[(index + 1) % outline.length], eye), minus(corner, eye)];
      // Only an edge that faces the eye runs clockwise about it.
      if (cross(a, b) <= 0) return;
      const [from, to] = [a, b].map((end) => withinTurn(bearing([0, 0], end)));
      const last = raysBefore(to) + (from - to > TURN / 4 ? angles.length : 0);
      for (let ray = raysBefore(from); ray < last; ray++) {
        const at = ray % angles.length;
        lengths[at] = Math.min(lengths[at], Math.abs(cross(a, b) / cross(polar(1, angles[at]), minus(b, a))));
      }
    });
  }
  return angles.map((angle, ray) => plus(eye, polar(lengths[ray], angle)));
}

export class Sight {
  #session;
  #solidsNear;
  /** The last answers, which hold until the eye or a solid near it changes. @type {Map<string, {inputs: unknown[], tips: XY[]}>} */
  #kept = new Map();

  /**
   * @param {Session} session
   * @param {(centre: XY, reach: number) => Outline[]} solidsNear
   */
  constructor(session, solidsNear) {
    this.#session = session;
    this.#solidsNear = solidsNear;
  }

  /**
   * @param {Artist} artist
   * @param {Box} view
   * @param {Sprite} sprite
   */
  draw(artist, view, sprite) {
    const { needsSight, fan } = this.#session.thing(sprite.id);
    if (needsSight && !sprite.isDim) this.#drawFieldOfView(artist, view, sprite);
    if (fan && !sprite.isDim) this.#drawFan(artist, view, sprite);
  }

  get #acrossLevel() {
    return Math.hypot(...sizeOf(this.#session.level.area));
  }

  /**
   * @param {Artist} artist
   * @param {Box} view
   * @param {Sprite} sprite
   */
  #drawFieldOfView(artist, view, { id, centre, zoneCentre, isAlert }) {
    const marker = this.#session.thing(id);
    const zone = marker.zone ?? this.#acrossLevel;
    if (!isNear(view, zoneCentre, zone)) return;
    // A guard's zone stays at home while it roams.
    const away = distance(centre, zoneCentre);
    const tips = this.#tips(`view ${id}`, centre, zone + away, 0, (outlines) => [
      ...EVEN_RAYS,
      ...outlines.flat().flatMap((corner) => [bearing(centre, corner) - GRAZE, bearing(centre, corner) + GRAZE]),
    ]);
    const colour = colourOf(marker);
    const draw = () =>
      artist
        .lines([tips], true)
        .fill(colour + (isAlert ? "2a" : "14"))
        .stroke(colour + (isAlert ? "cc" : "55"), 0.99 / (artist.ratio * artist.weight));
    if (away) artist.circle(zoneCentre, zone).clip(draw);
    else draw();
  }

  /**
   * @param {Artist} artist
   * @param {Box} view
   * @param {Sprite} sprite
   */
  #drawFan(artist, view, { id, centre, facing, isAlert }) {
    const marker = this.#session.thing(id);
    const reach = marker.isFixed ? this.#acrossLevel : TRACKING_REACH;
    if (!isNear(view, centre, reach)) return;
    const aim = facing ?? 0;
    const tips = this.#tips(`fan ${id}`, centre, reach, aim, () => marker.fan?.map((by) => radians(aim + by)) ?? []);
    artist.lines(tips.map((tip) => [centre, tip])).strokeThinly(colourOf(marker) + (isAlert ? "cc" : "88"), [4, 6]);
  }

  /** @type {(key: string, eye: XY, reach: number, aim: number, rays: (outlines: Outline[]) => number[]) => XY[]} */
  #tips(key, eye, reach, aim, rays) {
    const outlines = this.#solidsNear(eye, reach);
    const inputs = [...eye, aim, outlines.length, ...outlines];
    const kept = this.#kept.get(key);
    if (kept?.inputs.every((each, place) => each === inputs[place])) return kept.tips;
    const tips = cast(eye, reach, outlines, rays(outlines));
    this.#kept.set(key, { inputs, tips });
    return tips;
  }
}
