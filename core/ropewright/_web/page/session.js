// One level being played, through all its retries and rewinds.

import { Game } from "../runtime/ropewright.js";
import { History } from "./history.js";
import { Recording } from "./recording.js";

/**
 * @import { Level, Thing } from "./pack.js"
 * @import { Attempt, Input } from "./recording.js"
 */

export class Session {
  #game;
  #history = new History();
  #recording = new Recording();
  #onAttempt;
  /** Time stands still until the next input. */
  isWaiting = true;

  /**
   * @param {Level} level
   * @param {(attempt: Attempt) => void} [onAttempt] Told of each life as it ends.
   */
  constructor(level, onAttempt) {
    this.#game = new Game(level);
    this.#onAttempt = onAttempt;
    this.level = level;
    this.isCursor = level.speed === null;
    this.things = new Map(level.objects.map((thing) => [thing.id, thing]));
    // The game builds these on each call, so they are read once a tick.
    this.state = this.#game.state;
    this.sprites = this.#game.sprites;
    this.beginning = this.state;
    this.moverCount = level.objects.filter((thing) => thing.moves).length;
    this.mustTouchCount = level.objects.filter((thing) => thing.flags?.includes("must_touch")).length;
    this.#recording.branch(this.state);
  }

  get isOver() {
    return this.state.status !== "playing";
  }

  /** The share of the rope that is paid out; 0 if it has no limit. */
  get tension() {
    const limit = this.level.ropeLength;
    return limit ? Math.min(this.state.rope_length / limit, 1) : 0;
  }

  get unfinishedAttempt() {
    return this.isOver ? null : this.#recording.attempt(this.level, this.state);
  }

  /** @param {string} id Of a marker that is in play. */
  thing(id) {
    return /** @type {Thing} */ (this.things.get(id));
  }

  /** @param {Input} input */
  step(input) {
    const { rope, bullets } = this.state;
    this.#history.keep(this.#game, rope.length + bullets.length + this.sprites.length + this.moverCount);
    this.#game.step(input);
    this.isWaiting = false;
    this.#read();
    this.#recording.add(input, this.state);
    if (this.isOver) this.#report(this.#recording.attempt(this.level, this.state));
  }

  retry() {
    this.#goBack(() => this.#game.retry());
  }

  restart() {
    this.#goBack(() => this.#game.restart());
  }

  rewind() {
    this.#goBack(() => this.#history.stepBack(this.#game));
  }

  /** End the present life. */
  quit() {
    this.#report(this.unfinishedAttempt);
  }

  /** @param {() => void} travel */
  #goBack(travel) {
    this.quit();
    travel();
    this.isWaiting = true;
    this.#read();
    this.#history.forgetFrom(this.state.tick);
    this.#recording.branch(this.state);
  }

  #read() {
    this.state = this.#game.state;
    this.sprites = this.#game.sprites;
  }

  /** @param {Attempt | null} attempt */
  #report(attempt) {
    if (attempt) this.#onAttempt?.(attempt);
  }
}
