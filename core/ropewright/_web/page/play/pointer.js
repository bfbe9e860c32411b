// Tells the steering what the mouse and the fingers do on the stage, and locks the pointer when it asks for that.

import { TICKS_PER_SECOND } from "../../runtime/ropewright.js";
import { element } from "../dom.js";
import { distance } from "../geometry.js";
import { DOUBLE_CLICK_MS, MOUSE_SLOP } from "../menus/presses.js";

/**
 * @import { Steering } from "../../runtime/rules.js"
 * @import { XY } from "../geometry.js"
 * @import { Controls } from "../menus/controls.js"
 */

// A press that lasts this many ticks is no click.
const HOLD_TICKS = (DOUBLE_CLICK_MS / 1000) * TICKS_PER_SECOND;

const stage = element("#stage");
const isLocked = () => document.pointerLockElement === stage;

export class Pointer {
  #steering;
  #presses;
  #hasAskedForLock = false;
  /**
   * A press of the mouse that may be the second half of a double click. It steers once it is dragged or held.
   * @type {{place: XY, ticks: number} | null}
   */
  doubtfulPress = null;

  /**
   * @param {Steering} steering
   * @param {Controls} controls
   * @param {AbortSignal} signal Ends its listening.
   */
  constructor(steering, { presses, listener }, signal) {
    this.#steering = steering;
    this.#presses = presses;
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      stage.addEventListener(type, (event) => this.#point(event), { signal });
    }
    stage.addEventListener("pointerleave", () => isLocked() || steering.mouse.let_go(), { signal });
    // Scrolling a page that frames the game would slide the level under the pointer.
    stage.addEventListener("wheel", (event) => event.preventDefault(), { signal, passive: false });
    const followLock = () => {
      // The browser keeps Esc for itself while the pointer is locked, so the end of the lock stands for that key.
      if (!isLocked() && steering.mouse.wants_lock) listener.command("pause");
      this.updateLock();
    };
    document.addEventListener("pointerlockchange", followLock, { signal });
  }

  tick() {
    if (this.doubtfulPress && ++this.doubtfulPress.ticks > HOLD_TICKS) this.#press(this.doubtfulPress.place);
  }

  /** A browser may refuse the lock until a click, or for good. The pointer then steers by its place. */
  updateLock() {
    const isWanted = this.#steering.mouse.wants_lock;
    if (isWanted && !this.#hasAskedForLock && !isLocked()) stage.requestPointerLock?.()?.catch(() => {});
    if (!isWanted && isLocked()) document.exitPointerLock();
    this.#hasAskedForLock = isWanted;
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const { mouse, finger } = this.#steering;
    if (isLocked() && event.pointerType === "mouse") return mouse.move_by([event.movementX, event.movementY]);
    const isRepeat = this.#presses.isRepeat(event);
    const { left, top } = stage.getBoundingClientRect();
    /** @type {XY} */
    const position = [event.clientX - left, event.clientY - top];
    const isDown = Boolean(event.buttons & 1);
    if (!isDown) this.doubtfulPress = null;
    if (event.pointerType !== "mouse") {
      if (finger || !isRepeat) this.#steering.touch(event.pointerId, position, isDown);
    } else if (event.type === "pointerdown" && isDown) {
      // So that leading goes on beyond the stage's edge.
      if (event.isTrusted) stage.setPointerCapture(event.pointerId);
      if (isRepeat) this.doubtfulPress = { place: position, ticks: 0 };
      else this.#press(position);
    } else if (this.doubtfulPress) {
      if (distance(position, this.doubtfulPress.place) > MOUSE_SLOP) this.#press(position);
    } else if (mouse.is_carrying || mouse.target || !isRepeat) mouse.move_to(position, isDown);
  }

  /** @param {XY} position */
  #press(position) {
    this.doubtfulPress = null;
    this.#steering.mouse.press(position);
    this.#hasAskedForLock = false;
    this.updateLock();
  }
}
