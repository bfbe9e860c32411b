// All gamepads as one, in the standard layout. The browser sends no events for them, so they are polled.

import { limited, plus, times } from "./geometry.js";

/**
 * @import { XY } from "./geometry.js"
 * @import { Listener } from "./controls.js"
 */

const DEAD_ZONE = 0.25;
// How far a stick is pushed to move through a menu.
const FLICK = 0.6;
const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];
// X, and the left bumper and trigger.
const REWINDING = [2, 4, 6];
/** A, B, Y, Select and Start. @type {Record<number, string>} */
const COMMANDS = { 0: "confirm", 1: "back", 3: "retry", 8: "restart", 9: "pause" };

function connected() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad !== null);
  } catch {
    // A frame may forbid them, and a page that is not secure may lack them.
    return [];
  }
}

export class Gamepads {
  #listener;
  /** @type {number[]} */
  #pressed = [];
  /** @type {XY} */
  #tilt = [0, 0];
  #isStale = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  get isRewinding() {
    return REWINDING.some((button) => this.#pressed.includes(button));
  }

  /** At most 1 long; null at rest. */
  get tilt() {
    return this.#isStale || !Math.hypot(...this.#tilt) ? null : this.#tilt;
  }

  /** A stick that is already pushed steers again only after it has come back. */
  letGo() {
    this.#isStale = Math.hypot(...this.#tilt) > 0;
  }

  poll() {
    const pads = connected();
    const pressed = pads.flatMap((pad) => pad.buttons.flatMap((button, index) => (button.pressed ? [index] : [])));
    const fresh = pressed.filter((button) => !this.#pressed.includes(button));
    const down = (/** @type {number} */ button) => Number(pressed.includes(button));
    const wasFlicked = Math.hypot(...this.#tilt) > FLICK;
    /** @type {XY} */
    let tilt = [down(RIGHT) - down(LEFT), down(DOWN) - down(UP)];
    for (const { axes } of pads) {
      const [x = 0, y = 0] = axes;
      const push = Math.hypot(x, y);
      // It rises from 0 at the dead zone's edge, and is full a little before the stick's.
      if (push > DEAD_ZONE) tilt = plus(tilt, times([x, y], (push - DEAD_ZONE) / (0.9 - DEAD_ZONE) / push));
    }
    const strength = Math.hypot(...tilt);
    this.#pressed = pressed;
    this.#tilt = limited(tilt, 1);
    this.#isStale &&= strength > 0;
    if (strength || fresh.length) this.#listener.used("gamepad");
    if (strength > FLICK && !wasFlicked) this.#listener.navigate(tilt);
    for (const button of fresh) {
      const command = REWINDING.includes(button) ? "rewind" : COMMANDS[button];
      if (command) this.#listener.command(command);
    }
  }
}
