// A finger steers from anywhere, so it need not cover the player. Only its movement counts, never its place.

import { limited, minus, plus, times } from "../geometry.js";

/** @import { XY } from "../geometry.js" */

// On the stage. A longer drag takes the stick's base along, so that turning back is quick.
export const STICK_RADIUS = 36;
const DEAD_ZONE = 4;

export class Finger {
  /** @type {XY} */
  #travel = [0, 0];

  /**
   * @param {number} id
   * @param {XY} position
   */
  constructor(id, position) {
    this.id = id;
    this.position = position;
    this.base = position;
  }

  /** As a stick: at most 1 long, and null at rest. */
  get tilt() {
    const push = minus(this.position, this.base);
    return Math.hypot(...push) > DEAD_ZONE ? limited(times(push, 1.25 / STICK_RADIUS), 1) : null;
  }

  /** @param {XY} position */
  move(position) {
    this.#travel = plus(this.#travel, minus(position, this.position));
    this.position = position;
    this.base = plus(position, limited(minus(this.base, position), STICK_RADIUS));
  }

  /** As on a trackpad: how far it has moved since the last call. */
  takeTravel() {
    const travel = this.#travel;
    this.#travel = [0, 0];
    return travel;
  }
}
