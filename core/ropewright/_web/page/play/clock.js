// Turns frames, at any rate, into the game's ticks.

import { TICKS_PER_SECOND } from "../../runtime/ropewright.js";

// A later frame drops time, rather than play on unseen.
const MOST_TICKS = 6;
// In ticks. Without it, a 60 Hz screen whose frames jitter would often get two ticks or none.
const SLACK = 0.75;

export class Clock {
  /** @type {number | null} */
  #last = null;
  #owed = 0;

  /** @param {number} now The frame's time, in ms. */
  ticksDue(now) {
    const passed = Math.min(((now - (this.#last ?? now)) * TICKS_PER_SECOND) / 1000, MOST_TICKS);
    this.#last = now;
    this.#owed += Math.max(passed, 0);
    const usual = Math.round(passed);
    const ticks = Math.max(0, Math.abs(this.#owed - usual) < SLACK ? usual : Math.round(this.#owed));
    this.#owed -= ticks;
    return ticks;
  }
}
