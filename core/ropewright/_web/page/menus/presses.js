// Corrects the browser's idea of which presses of a mouse or a finger are clicks.
//
// Screens change under the pointer, so a press may end on a button that was not there when it began, and the second
// half of a double click may land in a level. And a browser makes no click at all while two fingers are down.

import { distance, isNear } from "../geometry.js";

/** @import { XY } from "../geometry.js" */

// The second half of a double click comes within this many ms, and this many CSS pixels, of the first.
export const DOUBLE_CLICK_MS = 500;
export const MOUSE_SLOP = 8;
const FINGER_SLOP = 20;

/** @type {(event: Event, selector: string) => HTMLElement | null} */
export const around = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);
/** @type {(event: Event) => HTMLElement | null} */
const screenAt = (event) => around(event, "section, main");
/** @type {(event: MouseEvent) => XY} */
const placeOf = ({ clientX, clientY }) => [clientX, clientY];

export class Presses {
  /** The screen on which the last press began. @type {HTMLElement | null} */
  #pressedScreen = null;
  /** The last click of a menu's button. @type {{screen: HTMLElement | null, place: XY, time: number} | null} */
  #lastClick = null;
  /** The fingers that are down, each with whether another has been down with it. @type {Map<number, boolean>} */
  #fingers = new Map();
  /** Whether this module clicked the button that the last finger left, so that the browser must not click it too. */
  #hasClicked = false;

  constructor() {
    addEventListener("pointerdown", (event) => this.#press(event), true);
    addEventListener("pointerup", (event) => this.#lift(event), true);
    addEventListener("pointercancel", (event) => this.#fingers.delete(event.pointerId), true);
    addEventListener("click", (event) => this.#click(event), true);
  }

  /**
   * Say whether this may be the second half of a double click on a menu's button, and so is not meant to steer.
   * @param {MouseEvent & {pointerType?: string}} event
   */
  isRepeat(event) {
    const click = this.#lastClick;
    if (!click || event.timeStamp > click.time + DOUBLE_CLICK_MS) return false;
    return distance(placeOf(event), click.place) <= (event.pointerType === "mouse" ? MOUSE_SLOP : FINGER_SLOP);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#pressedScreen = screenAt(event);
    this.#hasClicked = false;
    if (event.pointerType !== "touch") return;
    if (event.isPrimary) this.#fingers.clear();
    this.#fingers.set(event.pointerId, false);
    if (this.#fingers.size > 1) for (const id of this.#fingers.keys()) this.#fingers.set(id, true);
  }

  /** @param {PointerEvent} event A finger's events go to the element on which it landed. */
  #lift(event) {
    const hadCompany = this.#fingers.get(event.pointerId);
    this.#fingers.delete(event.pointerId);
    // A rewind button acts while it is held, and not when it is clicked.
    const button = around(event, "button:not([data-command=rewind])");
    if (!hadCompany || !button) return;
    const { left, top, right, bottom } = button.getBoundingClientRect();
    this.#hasClicked = true;
    if (isNear([left, top, right, bottom], placeOf(event), 0)) button.click();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    // A click that has no count comes from a key, a gamepad or a script.
    if (!event.detail || !event.isTrusted || !around(event, "button")) return;
    const screen = screenAt(event);
    // Quick taps in one place are counted too, so the first of them may have been on the level and not on a button.
    const isSecondHalf = event.detail > 1 && this.isRepeat(event) && screen !== this.#lastClick?.screen;
    if (this.#hasClicked || screen !== this.#pressedScreen || isSecondHalf) event.stopPropagation();
    else this.#lastClick = { screen, place: placeOf(event), time: event.timeStamp };
  }
}
