// Paints the stage: the scene through the camera, and the aids to steering over it.

import { Artist } from "./artist.js";
import { contextOf, element, newPicture } from "./dom.js";
import { REDUCED_MOTION } from "./effects.js";
import { STICK_RADIUS } from "./finger.js";
import { byAxis, clamp, distance, minus, plus, times } from "./geometry.js";
import { Minimap } from "./minimap.js";
import { PACK } from "./pack.js";
import { Scene } from "./scene.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Effects } from "./effects.js"
 * @import { XY } from "./geometry.js"
 * @import { Session } from "./session.js"
 * @import { Steering } from "./steering.js"
 */

// All in CSS pixels. The backdrop is drawn this far beyond the stage, so that it lasts through some scrolling.
const SPARE = 192;
// A finger this near would hide the player.
const FINGER_REACH = 56;
const LOUPE_RADIUS = 46;
const LOUPE_DISTANCE = 112;

const context = contextOf(element("#view"), { alpha: false });
const backdrop = newPicture(1, 1);

export class View {
  #session;
  #camera;
  /** @type {Minimap | null} */
  #minimap = null;
  /** The camera's shift when the backdrop was drawn. @type {XY | null} */
  #backdropShift = null;

  /**
   * @param {Session} session
   * @param {Camera} camera
   */
  constructor(session, camera) {
    this.#session = session;
    this.#camera = camera;
    this.scene = new Scene(session);
  }

  /** Call it once the camera has its new size. */
  resize() {
    const { size, ratio, showsAll } = this.#camera;
    const { canvas } = context;
    [canvas.width, canvas.height] = byAxis((axis) => Math.round(size[axis] * ratio));
    backdrop.canvas.width = canvas.width + 2 * this.#spare;
    backdrop.canvas.height = canvas.height + 2 * this.#spare;
    this.#backdropShift = null;
    this.#minimap = showsAll ? null : new Minimap(this.#session, this.scene, this.#camera);
  }

  /**
   * @param {Effects} effects
   * @param {Steering} steering
   * @param {number} beat The ticks that the level has been open, for what pulses.
   */
  draw(effects, { finger, mouse }, beat) {
    const camera = this.#camera;
    const { zoom, ratio, shift } = camera;
    const { state, level, isWaiting, isCursor, isOver } = this.#session;
    const { player: blue } = PACK.palette;
    this.#copyBackdrop();
    const artist = new Artist(context, zoom, ratio, shift);
    this.scene.drawAction(artist, camera.view);
    effects.draw(artist);
    if (isWaiting) {
      const gap = 13 + (REDUCED_MOTION.matches ? 0 : 2.5 * Math.sin(beat / 9));
      artist.circle(state.player, level.radius + gap / zoom).stroke(blue, 2, [5, 4]);
    }
    if (mouse.aim && !isCursor && !isOver) artist.circle(mouse.aim, 7 / zoom).stroke(blue, 2);
    this.#minimap?.draw(context);
    if (finger && !isOver) this.#drawFinger(finger.position, isCursor ? null : finger.base);
  }

  /** In device pixels. */
  get #spare() {
    return this.#camera.showsAll ? 0 : Math.round(SPARE * this.#camera.ratio);
  }

  #copyBackdrop() {
    const { zoom, ratio, shift } = this.#camera;
    const spare = this.#spare;
    if (!this.#backdropShift || minus(shift, this.#backdropShift).some((moved) => Math.abs(moved) > spare)) {
      const origin = plus(shift, [spare, spare]);
      const toLevel = (/** @type {XY} */ pixel) => times(minus(pixel, origin), 1 / (zoom * ratio));
      const { width, height } = backdrop.canvas;
      this.scene.drawBackdrop(new Artist(backdrop, zoom, ratio, origin), [...toLevel([0, 0]), ...toLevel([width, height])]);
      this.#backdropShift = shift;
    }
    context.resetTransform();
    context.drawImage(backdrop.canvas, ...minus(minus(shift, this.#backdropShift), [spare, spare]));
  }

  /**
   * The stick under the finger; and beside it, if it covers the player, a loupe with what it hides.
   * @param {XY} position
   * @param {XY | null} base
   */
  #drawFinger(position, base) {
    const { zoom, ratio, size } = this.#camera;
    const player = this.#camera.toStage(this.#session.state.player);
    const artist = new Artist(context, 1, ratio, [0, 0]);
    if (distance(player, position) < FINGER_REACH + this.#session.level.radius * zoom) {
      const isRoomAbove = position[1] > LOUPE_DISTANCE + LOUPE_RADIUS;
      const aside = position[0] > size[0] / 2 ? -LOUPE_DISTANCE : LOUPE_DISTANCE;
      const wanted = plus(position, isRoomAbove ? [0, -LOUPE_DISTANCE] : [aside, 0]);
      const centre = byAxis((axis) => clamp(wanted[axis], LOUPE_RADIUS, size[axis] - LOUPE_RADIUS));
      artist.circle(centre, LOUPE_RADIUS).stroke("#ffffffcc", 4).fill(PACK.palette.floor);
      artist.clip(() => context.drawImage(context.canvas, ...minus(centre, player), ...size));
    }
    if (!base) return;
    artist.circle(base, STICK_RADIUS).stroke("#ffffff44", 2);
    artist.circle(position, STICK_RADIUS / 2).fill("#ffffff33");
  }
}
