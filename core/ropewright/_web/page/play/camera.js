// Which part of the level the stage shows. Places on the stage are in CSS pixels.

import { byAxis, clamp, middleOf, minus, plus, sizeOf, times } from "../geometry.js";

/** @import { Box, XY } from "../geometry.js" */

const MARGIN = 6;
// A level that would be smaller than this is followed instead, unless that enlarges it by less than the gain.
const LEAST_FIT = 0.45;
const LEAST_GAIN = 1.35;
// Following shows a square of about this side, in pixels of the level.
const FOLLOWED_SPAN = 750;
// Of the view, on each side of its middle, within which the player moves without it.
const FREE_SHARE = 0.06;
// Of the lag, each tick.
const EASING = 0.15;
// Of the view, which is always in sight beyond a carried cursor.
const LOOK_AHEAD = 0.12;

export class Camera {
  #area;
  /** @type {XY} */
  #centre = [0, 0];
  /** @type {XY} */
  size = [1, 1];
  /** Device pixels in one of the stage. */
  ratio = 1;
  zoom = 1;
  showsAll = true;

  /** @param {Box} area */
  constructor(area) {
    this.#area = area;
  }

  /**
   * @param {XY} size
   * @param {number} ratio
   */
  resize(size, ratio) {
    const fit = Math.min(...byAxis((axis) => Math.max(size[axis] - 2 * MARGIN, 1) / sizeOf(this.#area)[axis]));
    this.size = size;
    this.ratio = ratio;
    const following = clamp(Math.sqrt(size[0] * size[1]) / FOLLOWED_SPAN, 0.5, 1.5);
    this.showsAll = fit >= Math.min(LEAST_FIT, following / LEAST_GAIN);
    this.zoom = this.showsAll ? fit : following;
  }

  /** Where the level's (0, 0) is, in whole device pixels, so that a cached picture stays sharp. */
  get shift() {
    return byAxis((axis) => Math.round((this.size[axis] / 2 - this.#centre[axis] * this.zoom) * this.ratio));
  }

  /** @returns {Box} */
  get view() {
    return [...this.toLevel([0, 0]), ...this.toLevel(this.size)];
  }

  /** @param {XY} point */
  toStage(point) {
    return plus(times(point, this.zoom), times(this.shift, 1 / this.ratio));
  }

  /** @param {XY} position */
  toLevel(position) {
    return times(minus(position, times(this.shift, 1 / this.ratio)), 1 / this.zoom);
  }

  /** @param {XY} point */
  centreOn(point) {
    const middle = middleOf(this.#area);
    this.#centre = byAxis((axis) => {
      const reach = this.#hidden(axis) / 2;
      return clamp(point[axis], middle[axis] - reach, middle[axis] + reach);
    });
  }

  /**
   * One tick's worth.
   * @param {XY} player
   */
  follow(player) {
    const step = byAxis((axis) => {
      const offset = player[axis] - this.#centre[axis];
      const extent = this.size[axis] / this.zoom;
      const eased = (Math.abs(offset) - FREE_SHARE * extent) * EASING;
      // However fast the player is, it stays in sight.
      return Math.sign(offset) * Math.max(0, eased, Math.abs(offset) - 0.4 * extent);
    });
    this.centreOn(plus(this.#centre, step));
  }

  /**
   * Slide the level against a step of the mouse, so that a sweep of the stage covers more than the stage shows.
   * @param {XY} pointer
   * @param {XY} step
   * @returns {boolean} False, and it stays, if the pointer is too near an edge that hides more of the level.
   */
  scroll(pointer, step) {
    const offset = minus(this.#centre, middleOf(this.#area));
    const shift = byAxis((axis) => {
      const gain = this.#hidden(axis) / (this.size[axis] * (1 - 2 * LOOK_AHEAD));
      // Faster than the pointer itself would make narrow passages too hard.
      return step[axis] * Math.min(gain, 1 / this.zoom);
    });
    const isAtEdge = step.some((way, axis) => {
      const room = way > 0 ? this.size[axis] - pointer[axis] : pointer[axis];
      const beyond = this.#hidden(axis) / 2 - Math.sign(way) * offset[axis] - Math.abs(shift[axis]);
      return way && room < LOOK_AHEAD * this.size[axis] && beyond > MARGIN / this.zoom;
    });
    if (!isAtEdge) this.centreOn(plus(this.#centre, shift));
    return !isAtEdge;
  }

  /**
   * By how much the level is larger than the view.
   * @param {number} axis
   */
  #hidden(axis) {
    return Math.max(0, sizeOf(this.#area)[axis] - (this.size[axis] - 2 * MARGIN) / this.zoom);
  }
}
