// The keys, gamepads and buttons that work on every screen.

import { Keys } from "../../runtime/rules.js";
import { Gamepads } from "../play/gamepad.js";
import { listenToKeyboard } from "../play/keyboard.js";
import { around, Presses } from "./presses.js";

/**
 * @typedef {object} Listener
 * @property {(name: string) => void} command
 * @property {(way: import("../geometry.js").XY) => void} navigate
 * @property {(device: string) => void} used
 */

const RIGHT_BUTTON = 2;

/** @param {Event} event */
const commandAt = (event) => around(event, "button")?.dataset.command;

export class Controls {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    this.keys = new Keys();
    listenToKeyboard(this);
    this.gamepads = new Gamepads(listener);
    this.presses = new Presses();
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
      // A page that is embedded in a frame needs this to receive the this.keys.
      window.focus();
      if (commandAt(event) !== "rewind") return;
      this.keys.rewinders.add(`pointer ${event.pointerId}`);
      listener.command("rewind");
    });
    addEventListener("mousedown", (event) => {
      // The game's own buttons take no focus, or Space would press them again.
      if (around(event, "nav")) event.preventDefault();
      if (event.button !== RIGHT_BUTTON) return;
      this.keys.rewinders.add(`button ${event.button}`);
      listener.command("rewind");
    });
    addEventListener("mouseup", (event) => this.keys.release(`button ${event.button}`));
    addEventListener("pointerup", (event) => this.keys.release(`pointer ${event.pointerId}`));
    addEventListener("pointercancel", (event) => this.keys.release(`pointer ${event.pointerId}`));
    addEventListener("contextmenu", (event) => event.preventDefault());
  }

  get isRewinding() {
    return this.keys.is_rewind_held || this.gamepads.isRewinding;
  }
}
