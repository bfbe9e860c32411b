// A level on the stage: its session, and all that steers it and shows it.

import { element } from "../dom.js";
import { Effects } from "../drawing/effects.js";
import { View } from "../drawing/view.js";
import { distance } from "../geometry.js";
import { setUpHud, updateHud } from "../menus/hud.js";
import { placeLossPanel } from "../menus/screens.js";
import { levelTitle } from "../menus/wording.js";
import { PACK } from "../pack.js";
import { impressionOf, react } from "./feedback.js";
import { Pointer } from "./pointer.js";
import { Session } from "./session.js";
import { sounds } from "./sounds.js";

/**
 * @import { Attempts } from "../storage/attempts.js"
 * @import { Controls } from "../menus/controls.js"
 * @import { HeldInput, Input } from "./recording.js"
 */

// While time runs, the counters and the map are redrawn once in this many ticks. New text costs a layout.
const COUNTER_TICKS = 6;
// In CSS pixels from the stage's foot. Only a player this low sends the prompt to the top, where the map may be.
const PROMPT_ROOM = 130;

export class Play {
  #controls;
  #listening = new AbortController();
  #effects = new Effects();
  /** It is null until the stage has a size. @type {View | null} */
  #view = null;
  #steering;
  #pointer;
  /** What is left of a run that plays in place of the player. @type {Iterator<Input> | null} */
  #run = null;
  #beat = 0;
  #countedAt = 0;
  #isDirty = true;

  /**
   * The stage must be showing, so that it has a size.
   * @param {number} index
   * @param {Controls} controls
   * @param {Attempts} attempts
   */
  constructor(index, controls, attempts) {
    this.index = index;
    attempts.begin(PACK.levels[index]);
    this.session = new Session(PACK.levels[index], controls.keys, (attempt) => attempts.add(attempt));
    this.#steering = this.session.steering;
    this.camera = this.#steering.camera;
    this.#controls = controls;
    this.#pointer = new Pointer(this.#steering, controls, this.#listening.signal);
    setUpHud(this.session, levelTitle(index));
    updateHud(this.session);
    this.resize();
    this.interrupt();
  }

  close() {
    this.interrupt();
    this.session.quit();
    this.#listening.abort();
  }

  /** @param {HeldInput[]} run */
  replay(run) {
    this.#run = run.flatMap((input) => Array(input.ticks ?? 1).fill(input)).values();
  }

  /** Stop time until the player steers afresh. */
  interrupt() {
    this.#steering.let_go();
    this.#controls.gamepads.letGo();
    this.#pointer.doubtfulPress = this.#run = null;
    this.session.history.is_rewinding = false;
    this.#pointer.updateLock();
    this.#isDirty = true;
  }

  /** @param {"retry" | "insist" | "restart"} how */
  goBack(how) {
    this.session.goBack(how);
    this.interrupt();
    this.#effects.clear();
    this.#steering.centre_view();
  }

  beginRewind() {
    this.interrupt();
    this.#effects.clear();
    this.session.history.begin_rewind(this.session.simulation.state);
  }

  /** Follow the stage's size and the screen's density. */
  resize() {
    const { width, height } = element("#stage").getBoundingClientRect();
    const { camera } = this;
    const isSame = !distance(camera.size, [width, height]) && camera.ratio === devicePixelRatio;
    if (isSame || Math.min(width, height) * devicePixelRatio < 1) return;
    this.#steering.resize([width, height], devicePixelRatio);
    this.#view = new View(this.session);
    this.#isDirty = true;
    this.#countedAt = -COUNTER_TICKS;
    this.draw();
  }

  tick() {
    const { session, camera } = this;
    const { shift } = camera;
    this.#beat++;
    this.#pointer.tick();
    // Once a level is over, its sparks are gone and the view has come to rest, the picture is still.
    this.#isDirty ||= !session.isOver || this.#effects.isBusy;
    this.#effects.tick();
    if (session.history.is_rewinding) this.#stepBack();
    else if (!session.isOver) this.#advance();
    this.#steering.move_view();
    this.#pointer.updateLock();
    this.#isDirty ||= distance(shift, camera.shift) > 0;
  }

  draw() {
    const { session, camera } = this;
    if (camera.ratio !== devicePixelRatio) this.resize();
    if (!this.#isDirty) return;
    this.#isDirty = false;
    this.#view?.draw(this.#effects, this.#beat);
    const isRunning = !this.#steering.is_waiting && !session.isOver;
    if (isRunning && this.#beat < this.#countedAt + COUNTER_TICKS) return;
    this.#countedAt = this.#beat;
    this.#view?.minimap?.draw();
    updateHud(session);
    const { classList } = document.body;
    const [height, depth] = [camera.size[1], camera.to_stage(session.state.player)[1]];
    classList.toggle("is-player-at-prompt", depth > Math.max(height * 0.6, height - PROMPT_ROOM));
    classList.toggle("is-lost", session.state.status === "lost");
    classList.toggle("is-carrying", this.#steering.mouse.is_carrying);
    if (session.isOver) placeLossPanel(depth, session.level.radius * camera.zoom);
  }

  #advance() {
    const { session } = this;
    const input = this.#run?.next().value ?? this.#steering.take_input(this.#controls.gamepads.tilt);
    if (!input) return;
    this.#steering.is_waiting = false;
    const before = impressionOf(session);
    session.step({ to: input.to ?? undefined, move: input.move ?? undefined });
    react(before, session, this.#effects);
  }

  #stepBack() {
    // What the pointer did meanwhile would be a jump afterwards.
    this.#steering.mouse.let_go();
    this.#steering.finger = null;
    const moment = this.session.history.step_back(this.session.state.tick, this.#controls.isRewinding);
    if (!moment) return;
    this.session.goTo(moment);
    this.#isDirty = true;
    sounds.play("rewind");
  }
}
