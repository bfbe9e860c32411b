// All gamepads as one. The browser sends no events for them, so they are polled.
//
// The browser names the buttons and axes only of a pad with the standard mapping. Any other device may be an old pad,
// but also a wheel, a throttle or a set of pedals, whose axes rest anywhere and whose switches stay on.

import { limited, stick_tilt } from "../../runtime/rules.js";
import { plus } from "../geometry.js";

/**
 * @import { XY } from "../geometry.js"
 * @import { Listener } from "../menus/controls.js"
 */

// How far a stick is pushed to move through a menu.
const FLICK = 0.6;
// The axes of an unknown device are taken for a stick once they have rested at the centre for this many polls.
const RESTING_POLLS = 30;
const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];
// X, and the left bumper and trigger.
const REWINDING = [2, 4, 6];
/** A, B, Y, Select and Start. @type {Record<number, string>} */
const COMMANDS = { 0: "confirm", 1: "back", 3: "retry", 8: "restart", 9: "pause" };
// Of an unknown device only these buttons count, since a wrong guess at confirm or pause costs the player nothing.
const HARMLESS = [0, 9];

function connected() {
  try {
    return [...navigator.getGamepads()];
  } catch {
    // A frame may forbid them, and a page that is not secure may lack them.
    return [];
  }
}

/** One device, as it was at the last poll. */
class Pad {
  /** @type {number[]} */
  pressed = [];
  /** The buttons that went down at the last poll. @type {number[]} */
  fresh = [];
  /** @type {XY} */
  tilt = [0, 0];
  /** For how many more polls its axes must rest before they steer. */
  #doubt = 0;
  #isPushed = false;
  /** The axes that have read exactly 0 so far, as one does until the device first reports it. */
  #silentAxes = [0, 1];

  /** @param {Gamepad} device */
  constructor(device) {
    this.id = device.id;
    this.isUnknown = device.mapping === "";
    this.read(device);
    this.pressed = [];
    this.distrust();
  }

  /** If an unknown device is off centre now, that is taken as where it rests. */
  distrust() {
    if (this.isUnknown && this.#isPushed) this.#doubt = RESTING_POLLS;
  }

  /** @param {Gamepad} device */
  read({ buttons, axes }) {
    const all = buttons.flatMap((button, index) => (button.pressed ? [index] : []));
    const pressed = this.isUnknown ? all.filter((button) => HARMLESS.includes(button)) : all;
    this.fresh = pressed.filter((button) => !this.pressed.includes(button));
    this.pressed = pressed;
    const down = (/** @type {number} */ button) => Number(pressed.includes(button));
    this.tilt = [down(RIGHT) - down(LEFT), down(DOWN) - down(UP)];

    const [x = 0, y = 0] = axes;
    const stick = stick_tilt([x, y]);
    this.#isPushed = stick !== null;
    this.#checkFirstReadings([x, y]);
    if (this.#doubt) this.#doubt = this.#isPushed ? RESTING_POLLS : this.#doubt - 1;
    else if (stick) this.tilt = plus(this.tilt, stick);
  }

  /**
   * A stick leaves the centre by degrees. An axis whose first reading is far from it may be a pedal that rests there.
   * @param {XY} axes
   */
  #checkFirstReadings(axes) {
    const hasLeapt = this.#silentAxes.some((axis) => Math.abs(axes[axis]) > FLICK);
    if (hasLeapt) this.distrust();
    // A pad with a digital stick leaps too. It loses only one push, since coming back to rest clears both its axes.
    this.#silentAxes = hasLeapt ? [] : this.#silentAxes.filter((axis) => axes[axis] === 0);
  }
}

export class Gamepads {
  #listener;
  /** By the browser's slot. @type {(Pad | null)[]} */
  #slots = [];
  /** @type {XY} */
  #tilt = [0, 0];
  #isStale = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    for (const type of ["keydown", "pointerdown", "pointermove"]) addEventListener(type, () => this.#distrust(), true);
  }

  get #pads() {
    return this.#slots.filter((pad) => pad !== null);
  }

  get isRewinding() {
    return this.#pads.some(({ pressed }) => REWINDING.some((button) => pressed.includes(button)));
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
    this.#slots = connected().map((device, slot) => {
      if (!device) return null;
      const known = this.#slots[slot];
      const pad = known && known.id === device.id ? known : new Pad(device);
      pad.read(device);
      return pad;
    });
    const pads = this.#pads;
    if (pads.some((pad) => !pad.isUnknown && Math.hypot(...pad.tilt))) this.#distrust();
    const fresh = new Set(pads.flatMap((pad) => pad.fresh));
    const wasFlicked = Math.hypot(...this.#tilt) > FLICK;
    const tilt = pads.map((pad) => pad.tilt).reduce(plus, [0, 0]);
    const strength = Math.hypot(...tilt);
    this.#tilt = limited(tilt, 1);
    this.#isStale &&= strength > 0;
    if (strength || fresh.size) this.#listener.used("gamepad");
    if (strength > FLICK && !wasFlicked) this.#listener.navigate(tilt);
    for (const button of fresh) {
      const command = REWINDING.includes(button) ? "rewind" : COMMANDS[button];
      if (command) this.#listener.command(command);
    }
  }

  /** The player is steering with something else, which no unknown device may work against. */
  #distrust() {
    for (const pad of this.#pads) pad.distrust();
  }
}
