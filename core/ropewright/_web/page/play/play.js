// A level on the stage: its session, and all that steers it and shows it.

import { element } from "../dom.js";
import { Effects } from "../drawing/effects.js";
import { View } from "../drawing/view.js";
import { bearing, distance } from "../geometry.js";
import { setUpHud, updateHud } from "../menus/hud.js";
import { levelTitle } from "../menus/wording.js";
import { PACK } from "../pack.js";
import { Camera } from "./camera.js";
import { react } from "./feedback.js";
import { Session } from "./session.js";
import { Steering } from "./steering.js";

/**
 * @import { Attempts } from "../storage/attempts.js"
 * @import { Controls } from "../menus/controls.js"
 * @import { HeldInput, Input } from "./recording.js"
 * @import { Sharpness } from "../drawing/sharpness.js"
 * @import { Sounds } from "./sounds.js"
 */

// A tap of rewind after a loss lasts this many ticks, or the same loss would follow at once.
const ESCAPE_TICKS = 15;
// A rewind that has stopped at a checkpoint goes on once it has been held there for this many ticks.
const INSISTING_TICKS = 45;
// While time runs, the counters and the map are redrawn once in this many ticks. New text costs a layout.
const COUNTER_TICKS = 6;
// In CSS pixels from the stage's foot. Only a player this low sends the prompt to the top, where the map may be.
const PROMPT_ROOM = 130;

/**
 * @param {HeldInput[]} run
 * @returns {Generator<Input, void>}
 */
function* tickByTick(run) {
  for (const { to, move, ticks = 1 } of run) {
    for (let tick = 0; tick < ticks; tick++) yield { to, move };
  }
}

export class Play {
  #controls;
  #sounds;
  #listening = new AbortController();
  #effects = new Effects();
  #view;
  #steering;
  /** What is left of a run that plays in place of the player. @type {Generator<Input, void> | null} */
  #run = null;
  /** The least number of ticks for which the rewind goes on; null when there is none. @type {number | null} */
  #rewinding = null;
  /** For how long the rewind has been held at a checkpoint. */
  #heldAtStop = 0;
  #beat = 0;
  #countedAt = 0;
  #isDirty = true;

  /**
   * The stage must be showing, so that it has a size.
   * @param {number} index
   * @param {Controls} controls
   * @param {Sounds} sounds
   * @param {Attempts} attempts
   * @param {Sharpness} sharpness
   */
  constructor(index, controls, sounds, attempts, sharpness) {
    this.index = index;
    attempts.begin(PACK.levels[index]);
    this.session = new Session(PACK.levels[index], (attempt) => attempts.add(attempt));
    this.camera = new Camera(this.session.level.area);
    this.#controls = controls;
    this.#sounds = sounds;
    this.#view = new View(this.session, this.camera, sharpness);
    this.#steering = new Steering(this.session, this.camera, controls, this.#listening.signal);
    setUpHud(this.session, levelTitle(index));
    updateHud(this.session, false);
    this.resize();
    this.interrupt();
  }

  close() {
    this.session.quit();
    this.#listening.abort();
  }

  /** @param {HeldInput[]} run */
  replay(run) {
    this.#run = tickByTick(run);
  }

  /** Stop time until the player steers afresh. */
  interrupt() {
    this.#steering.letGo();
    this.#run = null;
    this.#rewinding = null;
    this.#isDirty = true;
    this.session.isWaiting = !this.session.isOver;
  }

  /** @param {"retry" | "restart"} how */
  goBack(how) {
    this.session[how]();
    this.interrupt();
    this.#effects.clear();
    this.camera.centreOn(this.session.state.player);
  }

  beginRewind() {
    this.interrupt();
    this.#effects.clear();
    this.#heldAtStop = 0;
    this.#rewinding = this.session.isOver ? ESCAPE_TICKS : 1;
  }

  /** Follow the stage's size and the screen's density. */
  resize() {
    const { width, height } = element("#stage").getBoundingClientRect();
    const { camera } = this;
    const isSame = !distance(camera.size, [width, height]) && camera.ratio === devicePixelRatio;
    if (isSame || Math.min(width, height) * devicePixelRatio < 1) return;
    camera.resize([width, height], devicePixelRatio);
    camera.centreOn(this.session.state.player);
    this.#view.resize();
    // The level has moved under the mouse, and the stage under the finger.
    this.#steering.mouse.leave();
    this.#steering.finger = null;
    this.#isDirty = true;
    this.#countedAt = -COUNTER_TICKS;
    this.draw();
  }

  tick() {
    const { session } = this;
    // Once a level is over and its sparks are gone, the picture is still.
    this.#isDirty ||= !session.isOver || this.#effects.isBusy;
    this.#beat++;
    this.#effects.tick();
    if (this.#rewinding !== null) this.#rewind(this.#rewinding);
    else if (!session.isOver) this.#advance();
    // Following would slide the level under a mouse that is still.
    if (!this.#steering.mouse.isCarrying && !session.isOver) this.camera.follow(session.state.player);
  }

  draw() {
    const { session, camera } = this;
    if (camera.ratio !== devicePixelRatio) this.resize();
    if (!this.#isDirty) return;
    this.#isDirty = false;
    this.#view.draw(this.#effects, this.#steering, this.#beat);
    const isRunning = !session.isWaiting && !session.isOver;
    if (isRunning && this.#beat < this.#countedAt + COUNTER_TICKS) return;
    this.#countedAt = this.#beat;
    this.#view.drawMinimap();
    updateHud(session, this.#rewinding !== null);
    const { classList } = document.body;
    const [height, depth] = [camera.size[1], camera.toStage(session.state.player)[1]];
    classList.toggle("is-player-low", depth > height * 0.6);
    classList.toggle("is-player-at-prompt", depth > Math.max(height * 0.6, height - PROMPT_ROOM));
    classList.toggle("is-lost", session.state.status === "lost");
    classList.toggle("is-carrying", this.#steering.mouse.isCarrying && !session.isOver);
  }

  #advance() {
    const { session } = this;
    const input = this.#run?.next().value ?? this.#steering.take();
    if (!input && session.isWaiting) return;
    const { state, sprites, tension } = session;
    const { sending, open } = session.circuit;
    session.step(input ?? {});
    react({ state, sprites, tension, sending, open }, session, this.#effects, this.#sounds);
    const { player } = session.state;
    if (distance(state.player, player) > 0.2) this.#view.scene.facing = bearing(state.player, player);
  }

  /** @param {number} ticksLeft */
  #rewind(ticksLeft) {
    const { session } = this;
    const { tick } = session.state;
    // What the pointer did meanwhile would be a jump afterwards.
    this.#steering.mouse.letGo();
    this.#steering.finger = null;
    this.#rewinding = ticksLeft > 0 || this.#controls.isRewinding ? ticksLeft - 1 : null;
    if (this.#rewinding === null) return;
    if (session.isAtRewindStop && ++this.#heldAtStop > INSISTING_TICKS) session.removeRewindStop();
    session.rewind();
    this.#isDirty = true;
    if (session.state.tick < tick) this.#sounds.play("rewind");
  }
}
