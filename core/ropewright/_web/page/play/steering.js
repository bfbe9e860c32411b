// Turns whichever device is in use into the input for a tick.

import { TICKS_PER_SECOND } from "../../runtime/ropewright.js";
import { element } from "../dom.js";
import { byAxis, distance, plus, times } from "../geometry.js";
import { DOUBLE_CLICK_MS, MOUSE_SLOP } from "../menus/presses.js";
import { Finger } from "./finger.js";
import { Mouse } from "./mouse.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Controls } from "../menus/controls.js"
 * @import { XY } from "../geometry.js"
 * @import { Input } from "./recording.js"
 * @import { Session } from "./session.js"
 */

// In px/s, at which a stick that is nearly fully pushed moves a cursor.
const CURSOR_STICK_SPEED = 200;
// A press that lasts this many ticks is no click.
const HOLD_TICKS = (DOUBLE_CLICK_MS / 1000) * TICKS_PER_SECOND;

/** To the precision of a run file, so that a recording replays exactly. @type {(point: XY) => XY} */
const rounded = (point) => byAxis((axis) => Math.round(point[axis] * 100) / 100);

export class Steering {
  #session;
  #camera;
  #controls;
  /** @type {Finger | null} */
  finger = null;
  /** It is kept for one more tick, so that the end of its drag counts. */
  #isFingerLifted = false;
  /**
   * A press of the mouse that may be the second half of a double click. It steers once it is dragged or held.
   * @type {{place: XY, ticks: number} | null}
   */
  #doubtfulPress = null;

  /**
   * @param {Session} session
   * @param {Camera} camera
   * @param {Controls} controls
   * @param {AbortSignal} signal Ends its listening.
   */
  constructor(session, camera, controls, signal) {
    this.#session = session;
    this.#camera = camera;
    this.#controls = controls;
    this.mouse = new Mouse(session, camera);
    const stage = element("#stage");
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      stage.addEventListener(type, (event) => this.#point(event, stage), { signal });
    }
    stage.addEventListener("pointerleave", () => this.mouse.leave(), { signal });
    // Scrolling a page that frames the game would slide the level under the pointer.
    stage.addEventListener("wheel", (event) => event.preventDefault(), { signal, passive: false });
  }

  /** Whatever is held now steers no more, so that the game goes on only when the player means it to. */
  letGo() {
    this.#controls.keyboard.letGo();
    this.#controls.gamepads.letGo();
    this.mouse.letGo();
    this.#doubtfulPress = null;
    this.finger = null;
  }

  /** @returns {Input | null} Null while nothing steers. */
  take() {
    if (this.#doubtfulPress && ++this.#doubtfulPress.ticks > HOLD_TICKS) this.#press(this.#doubtfulPress.place);
    const direction = this.#controls.keyboard.takeDirection();
    const input = direction ? { move: direction } : (this.#lean(this.#controls.gamepads.tilt) ?? this.#drag());
    // Or a cursor would leap back to the mouse afterwards.
    if (input && this.mouse.isCarrying) this.mouse.letGo();
    const { aim } = this.mouse;
    return input ?? (aim && { to: rounded(aim) });
  }

  /** @param {XY | null} tilt A stick that is pushed part of the way walks slowly. */
  #lean(tilt) {
    if (!tilt) return null;
    if (Math.hypot(...tilt) > 0.99) return { move: rounded(tilt) };
    return this.#stride(times(tilt, (this.#session.level.speed ?? CURSOR_STICK_SPEED) / TICKS_PER_SECOND));
  }

  #drag() {
    const { finger } = this;
    if (this.#isFingerLifted) this.finger = null;
    if (!finger) return null;
    if (!this.#session.isCursor) return this.#lean(finger.tilt);
    return this.#stride(times(finger.takeTravel(), 1 / this.#camera.zoom));
  }

  /**
   * @param {XY} step
   * @returns {Input}
   */
  #stride(step) {
    return Math.hypot(...step) ? { to: rounded(plus(this.#session.state.player, step)) } : {};
  }

  /**
   * @param {PointerEvent} event
   * @param {HTMLElement} stage
   */
  #point(event, stage) {
    const isRepeat = this.#controls.presses.isRepeat(event);
    const { left, top } = stage.getBoundingClientRect();
    /** @type {XY} */
    const position = [event.clientX - left, event.clientY - top];
    const isDown = Boolean(event.buttons & 1);
    if (!isDown) this.#doubtfulPress = null;
    if (event.pointerType !== "mouse") {
      if (this.finger || !isRepeat) this.#touch(event, position, isDown);
    } else if (event.type === "pointerdown" && isDown) {
      // So that leading goes on beyond the stage's edge.
      if (event.isTrusted) stage.setPointerCapture(event.pointerId);
      if (isRepeat) this.#doubtfulPress = { place: position, ticks: 0 };
      else this.#press(position);
    } else if (this.#doubtfulPress) {
      if (distance(position, this.#doubtfulPress.place) > MOUSE_SLOP) this.#press(position);
    } else if (this.mouse.aim || !isRepeat) this.mouse.move(position, isDown);
  }

  /** @param {XY} position */
  #press(position) {
    this.#doubtfulPress = null;
    this.mouse.press(position);
  }

  /**
   * @param {PointerEvent} event
   * @param {XY} position
   * @param {boolean} isDown
   */
  #touch({ pointerId }, position, isDown) {
    if (pointerId === this.finger?.id && !this.#isFingerLifted) {
      // A lifted finger's last place is left out, since a fingertip rolls as it leaves the glass.
      if (isDown) this.finger.move(position);
      else this.#isFingerLifted = true;
    } else if (isDown && (!this.finger || this.#isFingerLifted)) {
      this.finger = new Finger(pointerId, position);
      this.#isFingerLifted = false;
    }
  }
}
