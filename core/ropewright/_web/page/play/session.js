// One level being played, through all its retries and rewinds.

import { Game } from "../../runtime/ropewright.js";
import { History, Keys, Scene, Steering, to_pixels } from "../../runtime/rules.js";
import { PACK, readRecords } from "../pack.js";
import { Recording } from "./recording.js";

/**
 * @import { Level } from "../pack.js"
 * @import { Attempt, Input, Summary } from "./recording.js"
 */

const idOf = (/** @type {{id: string}} */ { id }) => id;

export class Session {
  #game;
  history = new History();
  #recording = new Recording();
  #onAttempt;

  /**
   * @param {Level} level
   * @param {Keys} [keys]
   * @param {(attempt: Attempt) => void} [onAttempt] Told of each life as it ends.
   */
  constructor(level, keys = new Keys(), onAttempt) {
    this.#game = new Game({ compiled: level.compiled, objects: level.solids.map((compiled) => ({ compiled })) });
    this.#onAttempt = onAttempt;
    this.simulation = /** @type {any} */ (this.#game)._simulation;
    this.steering = new Steering(this.simulation, keys);
    this.level = level;
    this.isCursor = level.speed === null;
    const [stage, still, raised] = readRecords(level.drawing, level);
    this.scene = new Scene(stage, this.simulation);
    /** The primitives that never change, and those of them that bodies may pass under. */
    this.still = still;
    this.raised = raised;
    this.state = this.#summary();
    const { world, state } = this.simulation;
    const targets = new Set(PACK.targets.flatMap((kind) => world.systems.at(kind).markers(world, state).map(idOf)));
    /** The stage's actors that the player is meant to get to. @type {Set<any>} */
    this.targets = new Set(stage.actors.filter((/** @type {any} */ actor) => targets.has(actor.id)));
    this.counters = level.counters.map((counter) => {
      /** @type {() => number} */
      const left = () => world.systems.at(counter.kind).left(this.simulation.state);
      return { ...counter, left, total: left() };
    });
    this.mustTouchCount = new Set(world.must_touch.map((/** @type {number} */ key) => world.solids.at(key).id)).size;
    this.#recording.branch(this.state);
    this.#remember();
  }

  get isOver() {
    return this.state.status !== "playing";
  }

  /** The whole state, as the runtime documents it. It is slow to make, so no tick asks for it. */
  get publicState() {
    return this.#game.state;
  }

  /** The share of the rope that is paid out, or 0 if it has no limit. */
  get tension() {
    const { world, state } = this.simulation;
    return world.rope_limit ? Math.min(Number(state.rope.length) / Number(world.rope_limit), 1) : 0;
  }

  get unfinishedAttempt() {
    return this.isOver ? null : this.#recording.attempt(this.level, this.state);
  }

  /** @param {Input} input */
  step(input) {
    this.#game.step(input);
    this.#read();
    this.#remember();
    this.#recording.add(input, this.state, this.simulation.state.jump.some(Boolean));
    if (this.isOver) this.#report(this.#recording.attempt(this.level, this.state));
  }

  /** @param {boolean} insists Whether to take the last checkpoint even if it is hopeless. Null is the start. */
  retryMoment(insists) {
    return this.history.retry_moment(this.simulation.state, insists);
  }

  /** @param {"retry" | "insist" | "restart"} how */
  goBack(how) {
    this.history.barrier = how === "restart" ? null : this.retryMoment(how === "insist");
    this.goTo(this.history.barrier);
  }

  /** End the present life. */
  quit() {
    this.#report(this.unfinishedAttempt);
  }

  /** @param {{snapshot: object} | null} moment Null is the start. */
  goTo(moment) {
    this.quit();
    if (moment) this.#game.restore(moment.snapshot);
    else this.#game.restart();
    this.#read();
    this.#recording.branch(this.state);
    if (!moment) this.#remember();
  }

  #remember() {
    const { markers, placements, bullet_count } = this.scene.moment;
    const objects = (this.simulation.state.rope?.count ?? 0) + markers.length + placements.length + bullet_count;
    this.history.record(this.simulation.state, () => this.#game.snapshot(), objects);
  }

  #read() {
    this.state = this.#summary();
    this.scene.update();
  }

  /** @returns {Summary} */
  #summary() {
    const { tick, status, ending, player } = this.simulation.state;
    return {
      tick,
      status,
      cause: ending?.cause ?? null,
      by: ending?.cause ? ending.by || null : null,
      player: to_pixels(player),
    };
  }

  /** @param {Attempt | null} attempt */
  #report(attempt) {
    if (attempt) this.#onAttempt?.(attempt);
  }
}
