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
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    this.keyboard = new Keyboard(listener);
    this.gamepads = new Gamepads(listener);
    this.presses = new Presses();
    const { keys } = this.keyboard;
    let pointer = "mouse";
    addEventListener("click", (event) => {
      if (event.detail) listener.used(pointer);
      const command = commandAt(event);
      // A pointer starts a rewind when it is pressed, so its click must not start another.
      if (command && (command !== "rewind" || !event.detail)) listener.command(command);
    });
    addEventListener("pointerdown", (event) => {
      pointer = event.pointerType === "mouse" ? "mouse" : "touch";
      // A change of device shows or hides hints. That could move a button from under the pointer, so it waits.
      if (!commandAt(event) || commandAt(event) === "rewind") listener.used(pointer);
      // A page that is embedded in a frame needs this to receive the keys.
      window.focus();
      if (commandAt(event) !== "rewind") return;
      keys.rewinders.add(`pointer ${event.pointerId}`);
      listener.command("rewind");
    });
    addEventListener("mousedown", (event) => {
      // The game's own buttons take no focus, or Space would press them again.
      if (event.target instanceof Element && event.target.closest("nav")) event.preventDefault();
      if (event.button !== RIGHT_BUTTON) return;
      keys.rewinders.add(`button ${event.button}`);
      listener.command("rewind");
    });
    addEventListener("mouseup", (event) => keys.release(`button ${event.button}`));
    addEventListener("pointerup", (event) => keys.release(`pointer ${event.pointerId}`));
    addEventListener("pointercancel", (event) => keys.release(`pointer ${event.pointerId}`));
    addEventListener("contextmenu", (event) => event.preventDefault());
  }

  get isRewinding() {
    return this.keyboard.keys.is_rewind_held || this.gamepads.isRewinding;
  }
}
