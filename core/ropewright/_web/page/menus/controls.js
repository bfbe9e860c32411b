// The keys, gamepads and buttons that work on every screen.

import { Gamepads } from "../play/gamepad.js";
import { Keyboard } from "../play/keyboard.js";
import { Presses } from "./presses.js";

/**
 * @typedef {object} Listener
 * @property {(name: string) => void} command
 * @property {(way: import("../geometry.js").XY) => void} navigate
 * @property {(device: string) => void} used
 */

const RIGHT_BUTTON = 2;

/** @param {Event} event */
function commandAt({ target }) {
  return target instanceof Element ? target.closest("button")?.dataset.command : undefined;
}

export class Controls {
  /** The pointer that is holding a rewind button. @type {number | null} */
  #rewinder = null;
  #isRightButtonDown = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    this.keyboard = new Keyboard(listener);
    this.gamepads = new Gamepads(listener);
    this.presses = new Presses();
    let pointer = "mouse";
    addEventListener("click", (event) => {
      if (event.detail) listener.used(pointer);
      const command = commandAt(event);
      // A pointer has begun its rewind on going down.
      if (command && (command !== "rewind" || !event.detail)) listener.command(command);
    });
    addEventListener("pointerdown", (event) => {
      pointer = event.pointerType === "mouse" ? "mouse" : "touch";
      // The buttons' hints come and go with the device. That could move a button from under the pointer, so it waits.
      if (!commandAt(event) || commandAt(event) === "rewind") listener.used(pointer);
      // In a frame, this takes the keyboard.
      window.focus();
      if (commandAt(event) !== "rewind") return;
      this.#rewinder = event.pointerId;
      listener.command("rewind");
    });
    addEventListener("mousedown", (event) => {
      // The game's own buttons take no focus, or Space would press them again.
      if (event.target instanceof Element && event.target.closest("nav")) event.preventDefault();
      if (event.button !== RIGHT_BUTTON) return;
      this.#isRightButtonDown = true;
      listener.command("rewind");
    });
    addEventListener("mouseup", (event) => {
      if (event.button === RIGHT_BUTTON) this.#isRightButtonDown = false;
    });
    /** @param {PointerEvent} event */
    const release = (event) => {
      if (event.pointerId === this.#rewinder) this.#rewinder = null;
    };
    addEventListener("pointerup", release);
    addEventListener("pointercancel", release);
    addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("blur", () => {
      this.#rewinder = null;
      this.#isRightButtonDown = false;
    });
  }

  get isRewinding() {
    return this.#rewinder !== null || this.#isRightButtonDown || this.keyboard.isRewinding || this.gamepads.isRewinding;
  }
}
