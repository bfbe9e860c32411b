// Sparks, ripples and the flash of a door. With reduced motion there are no sparks, and a ripple only fades.

import { circle, Group, Lines, Paint, UNITS_PER_PIXEL } from "../../runtime/rules.js";
import { plus, polar, TURN } from "../geometry.js";

/**
 * @import { Body as Door, Placement } from "../../runtime/rules.js"
 * @import { XY } from "../geometry.js"
 * @import { Primitive } from "./painter.js"
 */

const LIFE_TICKS = 30;
const FLASH_TICKS = 14;
const MOST_EFFECTS = 40;
// This angle, in radians, spreads any number of sparks evenly.
const GOLDEN_ANGLE = 2.4;

export const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

export class Effects {
  /** @type {{centre: XY, colour: string, reach: number, sparks: number, age: number}[]} */
  #ripples = [];
  /** @type {{door: Door, placement: Placement[], age: number}[]} */
  #flashes = [];

  get isBusy() {
    return this.#ripples.length + this.#flashes.length > 0;
  }

  /**
   * Begin a ripple, perhaps with sparks.
   * @param {XY} centre In units of the level.
   * @param {string} colour
   * @param {number} reach In pixels of the level.
   */
  add(centre, colour, reach, sparks = 0) {
    if (this.#ripples.length < MOST_EFFECTS) this.#ripples.push({ centre, colour, reach, sparks, age: 0 });
  }

  /**
   * @param {Door} door
   * @param {Placement | null} placement Where it is, if it moves.
   */
  flash(door, placement) {
    if (this.#flashes.length < MOST_EFFECTS) this.#flashes.push({ door, placement: placement ?? [], age: 0 });
  }

  clear() {
    this.#flashes = [];
    this.#ripples = [];
  }

  tick() {
    this.#ripples = this.#ripples.filter((ripple) => ++ripple.age < LIFE_TICKS);
    this.#flashes = this.#flashes.filter((flash) => ++flash.age < FLASH_TICKS);
  }

  /** @returns {Primitive[]} */
  draw() {
    const isCalm = REDUCED_MOTION.matches;
    const flashes = this.#flashes.map(({ door, placement, age }) => {
      const paint = new Paint(door.colour, door.colour, isCalm ? 2 : 2 + age);
      const shapes = door.open.map((/** @type {Lines} */ rim) => new Lines(rim.lines, paint, true));
      return new Group(shapes, null, 0.6 * (1 - age / FLASH_TICKS), ...placement);
    });
    const ripples = this.#ripples.map(({ centre, colour, reach, sparks, age }) => {
      const left = 1 - age / LIFE_TICKS;
      const spread = reach * UNITS_PER_PIXEL * (isCalm ? 0.6 : 1 - left ** 3);
      const discs = Array.from({ length: isCalm ? 0 : sparks }, (_, spark) => {
        const way = polar(spread * (0.5 + ((spark * 7) % 10) / 10), spark * GOLDEN_ANGLE + (centre[0] % TURN));
        return circle(plus(centre, way), (0.5 + 2.5 * left) * UNITS_PER_PIXEL, new Paint(colour));
      });
      return new Group([circle(centre, spread * 0.7, new Paint("", colour, 2)), ...discs], null, left);
    });
    return [...flashes, ...ripples];
  }
}
