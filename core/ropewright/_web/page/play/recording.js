// The inputs that lead from tick 0 to the present, and the trail of the present life.

import { TICKS_PER_SECOND } from "../../runtime/ropewright.js";
import { byAxis } from "../geometry.js";

/**
 * @import { State } from "../../runtime/ropewright.js"
 * @import { XY } from "../geometry.js"
 * @import { Level } from "../pack.js"
 *
 * @typedef {Pick<State, "tick" | "status" | "cause" | "by" | "player">} Summary It is quick to read.
 * @typedef {{to?: XY, move?: XY}} Input With neither, the player waits.
 * @typedef {Input & {ticks?: number}} HeldInput As in a run file.
 *
 * @typedef {object} Attempt
 * @property {string} level
 * @property {string} name
 * @property {string} fingerprint
 * @property {string} [hash]
 * @property {"won" | "lost" | "quit"} outcome
 * @property {string | null} cause
 * @property {string | null} by
 * @property {number} ticks
 * @property {number} from
 * @property {XY} end
 * @property {XY[]} trail
 * @property {number[]} [jumps] The indices of the points of the trail that a jump leads to. Its length stands for `end`.
 * @property {HeldInput[]} inputs
 */

const TRAIL_TICKS = 6;
// A longer game goes on unrecorded.
const MOST_TICKS = 3600 * TICKS_PER_SECOND;

/** @type {(a?: XY, b?: XY) => boolean} */
const isSame = (a, b) => a?.[0] === b?.[0] && a?.[1] === b?.[1];

/** @param {Input[]} inputs */
function merged(inputs) {
  /** @type {HeldInput[]} */
  const run = [];
  for (const input of inputs) {
    const last = run[run.length - 1];
    if (last && isSame(last.to, input.to) && isSame(last.move, input.move)) last.ticks = (last.ticks ?? 1) + 1;
    else run.push({ ...input });
  }
  return run;
}

export class Recording {
  /** One for each tick. @type {Input[]} */
  #inputs = [];
  /** @type {XY[]} */
  #trail = [];
  /** @type {Set<number>} */
  #jumps = new Set();
  #from = 0;

  /**
   * Begin a life at this state, and forget what came after it.
   * @param {Summary} state
   */
  branch(state) {
    this.#inputs.splice(state.tick);
    this.#from = state.tick;
    this.#trail = [];
    this.#jumps = new Set();
    this.#mark(state);
  }

  /**
   * @param {Input} input
   * @param {Summary} state What it led to.
   * @param {boolean} hasJumped Whether a rule put the player elsewhere in this tick.
   */
  add(input, state, hasJumped) {
    if (state.tick > MOST_TICKS) return;
    this.#inputs.push(input);
    if (hasJumped) this.#jumps.add(this.#trail.length);
    if ((state.tick - this.#from) % TRAIL_TICKS === 0) this.#mark(state);
  }

  /** @param {Summary} state */
  #mark({ player }) {
    this.#trail.push(byAxis((axis) => Math.round(player[axis])));
  }

  /**
   * @param {Level} level
   * @param {Summary} state The present one.
   * @returns {Attempt | null} Null if this life has had no tick.
   */
  attempt({ file, name, fingerprint, hash }, { tick, status, cause, by, player }) {
    if (tick === this.#from || tick > MOST_TICKS) return null;
    const outcome = status === "playing" ? "quit" : status;
    const way = { from: this.#from, end: player, trail: this.#trail, inputs: merged(this.#inputs) };
    const jumps = this.#jumps.size ? { jumps: [...this.#jumps] } : {};
    return { level: file, name, fingerprint, hash, outcome, cause, by, ticks: tick, ...way, ...jumps };
  }
}
