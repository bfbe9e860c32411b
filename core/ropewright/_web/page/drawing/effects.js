// Sparks, ripples and the flash of a door. With reduced motion there are no sparks, and a ripple only fades.

import { plus, polar, TURN, times } from "../geometry.js";

/**
 * @import { Artist } from "./artist.js"
 * @import { XY } from "../geometry.js"
 */

const LIFE_TICKS = 30;
const FLASH_TICKS = 14;
const MOST_EFFECTS = 40;
// In radians. It spreads any number of sparks evenly.
const GOLDEN_ANGLE = 2.4;

export const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

export class Effects {
  /** @type {{centre: XY, colour: string, reach: number, sparks: number, age: number}[]} */
  #live = [];

  /** @type {{outlines: (readonly XY[])[], colour: string, age: number}[]} */
  #flashes = [];

  get isBusy() {
    return this.#live.length + this.#flashes.length > 0;
  }

  /**
   * @param {XY} centre
   * @param {string} colour
   * @param {number} reach
   */
  add(centre, colour, reach, sparks = 0) {
    if (this.#live.length < MOST_EFFECTS) this.#live.push({ centre, colour, reach, sparks, age: 0 });
  }

  /**
   * @param {(readonly XY[])[]} outlines
   * @param {string} colour
   */
  flash(outlines, colour) {
    if (this.#flashes.length < MOST_EFFECTS) this.#flashes.push({ outlines, colour, age: 0 });
  }

  clear() {
    this.#flashes = [];
    this.#live = [];
  }

  tick() {
    this.#live = this.#live.filter((effect) => ++effect.age < LIFE_TICKS);
    this.#flashes = this.#flashes.filter((flash) => ++flash.age < FLASH_TICKS);
  }

  /** @param {Artist} artist */
  draw(artist) {
    const isCalm = REDUCED_MOTION.matches;
    for (const { outlines, colour, age } of this.#flashes) {
      artist.context.globalAlpha = 0.6 * (1 - age / FLASH_TICKS);
      artist
        .lines(outlines, true)
        .fill(colour)
        .rim(outlines, colour, isCalm ? 2 : 2 + age);
    }
    for (const { centre, colour, reach, sparks, age } of this.#live) {
      const left = 1 - age / LIFE_TICKS;
      const spread = reach * (isCalm ? 0.6 : 1 - left ** 3);
      artist.context.globalAlpha = left;
      artist.circle(centre, spread * 0.7).stroke(colour, 2);
      for (let spark = 0; spark < sparks && !isCalm; spark++) {
        const way = polar(0.5 + ((spark * 7) % 10) / 10, spark * GOLDEN_ANGLE + (centre[0] % TURN));
        artist.circle(plus(centre, times(way, spread)), 0.5 + 2.5 * left).fill(colour);
      }
    }
    artist.context.globalAlpha = 1;
  }
}
