// One level being played, through all its retries and rewinds.

import { Game } from "../../runtime/ropewright.js";
import { History, Keys, Rewind, Steering } from "../../runtime/rules.js";
import { Circuit } from "../drawing/circuit.js";
import { bearing, distance, plus, polar, radians } from "../geometry.js";
import { Recording } from "./recording.js";

/**
 * @import { XY } from "../geometry.js"
 * @import { Level, Thing } from "../pack.js"
 * @import { Attempt, Input } from "./recording.js"
 */

export class Session {
  #game;
  #history = new History();
  #recording = new Recording();
  #onAttempt;
  /** These two are read when they are first needed in a tick. @type {Game["poses"] | null} */
  #poses = null;
  /** @type {Map<string, XY> | null} */
  #centres = null;
  /** Where each marker began, which is where a collected key's wire stays. */
  #homes;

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
    this.things = new Map(level.objects.map((thing) => [thing.id, thing]));
    // The game builds these on each call, so they are read once a tick.
    this.state = this.#game.state;
    this.sprites = this.#game.sprites;
    this.circuit = new Circuit(level);
    this.circuit.read(this.#game.sending, this.state.open);
    this.beginning = this.state;
    this.#homes = new Map(this.sprites.map(({ id, centre }) => [id, centre]));
    this.pickupCount = this.pickupsLeft;
    this.moverCount = level.objects.filter((thing) => thing.gang).length;
    this.mustTouchCount = level.objects.filter((thing) => thing.flags?.includes("must_touch")).length;
    this.#recording.branch(this.state);
    this.#remember();
  }

  get isOver() {
    return this.state.status !== "playing";
  }

  /** The share of the rope that is paid out; 0 if it has no limit. */
  get tension() {
    const limit = this.level.ropeLength;
    return limit ? Math.min(this.state.rope_length / limit, 1) : 0;
  }

  /** Of those that the goal waits for. */
  get pickupsLeft() {
    return this.state.pickups.filter((id) => !this.thing(id).isOptional).length;
  }

  get isAtRewindStop() {
    return this.state.tick === this.#history.barrier?.tick;
  }

  get unfinishedAttempt() {
    return this.isOver ? null : this.#recording.attempt(this.level, this.state);
  }

  /** @param {string} id Of a marker that is in play. */
  thing(id) {
    return /** @type {Thing} */ (this.things.get(id));
  }

  /**
   * Of each of its pieces.
   * @param {Thing} solid
   */
  outlines({ id, pieces = [] }) {
    const { solids } = Object.hasOwn(this.state.solids, id) ? this.state : this.beginning;
    return [id, ...pieces].map((piece) => solids[piece]);
  }

  /**
   * Where a point of a solid now is.
   * @param {Thing} solid
   * @param {XY} point At its drawn place.
   */
  carried({ id, pivot = [0, 0] }, point) {
    this.#poses ??= this.#game.poses;
    if (!Object.hasOwn(this.#poses, id)) return point;
    const { offset, angle } = this.#poses[id];
    return plus(plus(pivot, offset), polar(distance(pivot, point), bearing(pivot, point) + radians(angle)));
  }

  /**
   * Where a wired or ordered thing now has its badges and wires.
   * @param {Thing} thing
   * @returns {XY}
   */
  spotOf(thing) {
    if (thing.spot) return this.carried(thing, thing.spot);
    this.#centres ??= new Map(this.sprites.map(({ id, centre }) => [id, centre]));
    return this.#centres.get(thing.id) ?? this.#homes.get(thing.id) ?? [0, 0];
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
    return this.#history.retry_moment(this.simulation.state, insists);
  }

  /** @param {"retry" | "insist" | "restart"} how */
  goBack(how) {
    this.#history.barrier = how === "restart" ? null : this.retryMoment(how === "insist");
    this.goTo(this.#history.barrier);
  }

  beginRewind() {
    return new Rewind(this.#history, this.simulation.state);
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
    const objects = this.state.rope.length + this.state.bullets.length + this.sprites.length + this.moverCount;
    this.#history.record(this.simulation.state, () => this.#game.snapshot(), objects);
  }

  #read() {
    this.state = this.#game.state;
    this.sprites = this.#game.sprites;
    this.#poses = this.#centres = null;
    if (this.circuit.things.length) this.circuit.read(this.#game.sending, this.state.open);
  }

  /** @param {Attempt | null} attempt */
  #report(attempt) {
    if (attempt) this.#onAttempt?.(attempt);
  }
}
