// The recent past, for rewinding.

import { TICKS_PER_SECOND } from "../../runtime/ropewright.js";

/** @import { Game } from "../../runtime/ropewright.js" */

// A rewind goes back one snapshot a tick, so this is also its speed.
const SPACING = 2;
const MOST_SNAPSHOTS = (60 * TICKS_PER_SECOND) / SPACING;
// Summed over the snapshots, so that a crowded level keeps a shorter past rather than more memory.
const MOST_OBJECTS = 500_000;

export class History {
  /** Oldest first. @type {{tick: number, objects: number, snapshot: ReturnType<Game["snapshot"]>}[]} */
  #moments = [];
  #objects = 0;

  /**
   * Call it before each step.
   * @param {Game} game
   * @param {number} objects How many things a snapshot has to hold.
   */
  keep(game, objects) {
    if (game.tick % SPACING) return;
    this.#moments.push({ tick: game.tick, objects, snapshot: game.snapshot() });
    this.#objects += objects;
    while (this.#moments.length > MOST_SNAPSHOTS || this.#objects > MOST_OBJECTS) {
      this.#objects -= this.#moments.shift()?.objects ?? 0;
    }
  }

  /**
   * Drop that tick and all after it.
   * @param {number} tick
   */
  forgetFrom(tick) {
    while (this.#moments.length && this.#moments[this.#moments.length - 1].tick >= tick) {
      this.#objects -= this.#moments.pop()?.objects ?? 0;
    }
  }

  /** The tick that the next step back leads to, or undefined if there is none. */
  get lastTick() {
    return this.#moments.at(-1)?.tick;
  }

  /** @param {Game} game */
  stepBack(game) {
    const moment = this.#moments[this.#moments.length - 1];
    if (!moment) return;
    game.restore(moment.snapshot);
    this.forgetFrom(moment.tick);
  }
}
