// A held button leads the player. A cursor is carried instead, and then only the mouse's own movement moves it.

import { distance, isNear, limited, minus, plus } from "../geometry.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { XY } from "../geometry.js"
 * @import { Session } from "./session.js"
 */

// On the stage, from the player's centre.
const PICK_UP_REACH = 12;
// Of each movement, by which a player picked up off centre slides under the pointer.
const SLIP = 0.25;

export class Mouse {
  #session;
  #camera;
  /** @type {XY} */
  #position = [0, 0];
  #isLeading = false;
  /** Where a carried cursor is to be. @type {XY | null} */
  #carriedTo = null;
  /** From the pointer to that place. @type {XY} */
  #offset = [0, 0];

  /**
   * @param {Session} session
   * @param {Camera} camera
   */
  constructor(session, camera) {
    this.#session = session;
    this.#camera = camera;
  }

  get isCarrying() {
    return this.#carriedTo !== null;
  }

  /** The place in the level that it asks for. */
  get aim() {
    return this.#isLeading ? this.#camera.toLevel(this.#position) : this.#carriedTo;
  }

  letGo() {
    this.#isLeading = false;
    this.#carriedTo = null;
  }

  /** A carried cursor stays where it is, and the game waits until it is picked up again. */
  leave() {
    if (this.isCarrying) this.#session.isWaiting = true;
    this.letGo();
  }

  /** @param {XY} position */
  press(position) {
    this.#isLeading = !this.#session.isCursor;
    this.move(position, true);
  }

  /**
   * @param {XY} position
   * @param {boolean} isButtonDown
   */
  move(position, isButtonDown) {
    const camera = this.#camera;
    const { isCursor, level, state } = this.#session;
    const step = minus(position, this.#position);
    this.#position = position;
    this.#isLeading &&= isButtonDown;
    if (!isCursor) return;
    const at = camera.toLevel(position);
    // The stage may be larger than the level, or show only a part of it. The pointer has to be within both.
    if (!isNear(level.area, at, 0) || !isNear(camera.view, at, 0)) this.leave();
    else if (!this.isCarrying) {
      if (distance(at, state.player) > Math.max(level.radius, PICK_UP_REACH / camera.zoom)) return;
      this.#offset = minus(state.player, at);
      this.#carriedTo = state.player;
    } else if (camera.scroll(position, step)) {
      this.#offset = minus(this.#offset, limited(this.#offset, (SLIP * Math.hypot(...step)) / camera.zoom));
      this.#carriedTo = plus(camera.toLevel(position), this.#offset);
    } else {
      this.leave();
      camera.centreOn(state.player);
    }
  }
}
