// Paints the stage: the scene through the camera, and the aids to steering over it.
//
// A browser without a graphics card pays for every pixel of a canvas that changes. So what never changes is a layer
// of its own, which only slides, and the layer over it is no larger than the level.

import { contextOf, element, place } from "../dom.js";
import { byAxis, minus, plus, sizeOf, times } from "../geometry.js";
import { Artist } from "./artist.js";
import { REDUCED_MOTION } from "./effects.js";
import { showFinger } from "./finger-aids.js";
import { Minimap } from "./minimap.js";
import { Scene } from "./scene.js";

/**
 * @import { Camera } from "../../runtime/rules.js"
 * @import { Effects } from "./effects.js"
 * @import { XY } from "../geometry.js"
 * @import { Session } from "../play/session.js"
 * @import { Sharpness } from "./sharpness.js"
 * @import { Steering } from "../../runtime/rules.js"
 */

// Both in CSS pixels. The backdrop is drawn this far beyond the stage, so that it lasts through some scrolling.
const SPARE = 256;
// Round the level, for sparks and for markers on its edge.
const BORDER = 24;

const backdrop = /** @type {HTMLCanvasElement} */ (element("#backdrop"));
const action = contextOf(element("#action"));

export class View {
  #session;
  #camera;
  #sharpness;
  /** Of the action layer. @type {Artist | null} */
  #artist = null;
  /** @type {Minimap | null} */
  #minimap = null;
  /** These four are in device pixels. The action layer's corner on the stage. @type {XY} */
  #corner = [0, 0];
  /** Its size. @type {XY} */
  #size = [1, 1];
  /** By how much the backdrop passes that layer on each side. @type {XY} */
  #spare = [0, 0];
  /** The camera's shift when the backdrop was drawn. @type {XY | null} */
  #backdropShift = null;

  /**
   * @param {Session} session
   * @param {Camera} camera
   * @param {Sharpness} sharpness
   */
  constructor(session, camera, sharpness) {
    this.#sharpness = sharpness;
    this.#session = session;
    this.#camera = camera;
    this.scene = new Scene(session);
  }

  /** Call it once the camera has its new size. */
  resize() {
    const { size, ratio, zoom, shows_all: showsAll } = this.#camera;
    const whole = byAxis((axis) => sizeOf(this.#session.level.area)[axis] * zoom + 2 * BORDER);
    const pixels = byAxis((axis) => Math.round(Math.min(size[axis], whole[axis]) * ratio));
    this.#corner = byAxis((axis) => Math.round((size[axis] * ratio - pixels[axis]) / 2));
    this.#spare = byAxis((axis) => (showsAll || whole[axis] <= size[axis] ? 0 : Math.round(SPARE * ratio)));
    this.#size = pixels;
    place(backdrop, [0, 0], plus(pixels, times(this.#spare, 2)));
    this.#artist = null;
    this.#backdropShift = null;
    element("#minimap").hidden = showsAll;
    this.#minimap = showsAll ? null : new Minimap(this.#session, this.scene, this.#camera);
  }

  /**
   * @param {Effects} effects
   * @param {Steering} steering
   * @param {number} beat The ticks that the level has been open, for what pulses.
   */
  draw(effects, { finger, mouse, is_waiting: isWaiting }, beat) {
    const camera = this.#camera;
    const artist = this.#actionArtist();
    const { zoom, ratio, shift } = camera;
    const { state, level, isOver } = this.#session;
    const { colour } = level.player;
    const backdropCorner = this.#slideBackdrop();
    action.resetTransform();
    action.clearRect(0, 0, action.canvas.width, action.canvas.height);
    artist.shiftTo(times(minus(shift, this.#corner), artist.ratio / ratio));
    this.scene.drawAction(artist, camera.view);
    effects.draw(artist);
    if (isWaiting && !isOver) {
      const gap = 13 + (REDUCED_MOTION.matches ? 0 : 2.5 * Math.sin(beat / 9));
      artist.circle(state.player, level.radius + gap / zoom).stroke(colour, 2, [5, 4]);
    }
    if (mouse.target) artist.circle(mouse.target, 7 / zoom).stroke(colour, 2);
    showFinger(isOver ? null : finger, this.#session, camera, [
      [backdrop, backdropCorner, plus(this.#size, times(this.#spare, 2))],
      [action.canvas, this.#corner, this.#size],
    ]);
  }

  drawMinimap() {
    this.#minimap?.draw();
  }

  #actionArtist() {
    const { zoom, ratio } = this.#camera;
    const { density } = this.#sharpness;
    if (this.#artist?.ratio !== density) {
      place(action.canvas, this.#corner, this.#size, density / ratio);
      this.#artist = new Artist(action, zoom, density, [0, 0]);
    }
    return this.#artist;
  }

  /** @returns {XY} Where its corner now is. */
  #slideBackdrop() {
    const { zoom, ratio, shift } = this.#camera;
    const spare = this.#spare;
    const resting = minus(this.#corner, spare);
    const drawnAt = this.#backdropShift;
    const lasts = drawnAt && minus(shift, drawnAt).every((moved, axis) => Math.abs(moved) <= spare[axis]);
    if (!lasts) {
      const origin = minus(shift, resting);
      const toLevel = (/** @type {XY} */ pixel) => times(minus(pixel, origin), 1 / (zoom * ratio));
      const { width, height } = backdrop;
      const picture = new OffscreenCanvas(width, height);
      const context = /** @type {OffscreenCanvasRenderingContext2D} */ (picture.getContext("2d", { alpha: false }));
      this.scene.drawBackdrop(new Artist(context, zoom, ratio, origin), [
        ...toLevel([0, 0]),
        ...toLevel([width, height]),
      ]);
      // As a bitmap, since Chromium would copy a 2D canvas in every frame, changed or not.
      backdrop.getContext("bitmaprenderer")?.transferFromImageBitmap(picture.transferToImageBitmap());
      this.#backdropShift = shift;
    }
    const corner = lasts ? plus(resting, minus(shift, drawnAt)) : resting;
    place(backdrop, corner);
    return corner;
  }
}
