// Paints the stage: the scene through the camera, and the aids to steering over it.
//
// A browser without a graphics card pays for every pixel of a canvas that changes. So what never changes is a layer
// of its own, which only slides, and the layer over it is no larger than the level.

import { Group, to_point } from "../../runtime/rules.js";
import { contextOf, element, place } from "../dom.js";
import { byAxis, minus, plus, sizeOf, times } from "../geometry.js";
import { REDUCED_MOTION } from "./effects.js";
import { showFinger } from "./finger-aids.js";
import { paintAction, paintBackdrop } from "./layers.js";
import { Minimap } from "./minimap.js";
import { Painter } from "./painter.js";
import { sharpness } from "./sharpness.js";

/**
 * @import { Effects } from "./effects.js"
 * @import { XY } from "../geometry.js"
 * @import { Session } from "../play/session.js"
 */

// The backdrop is drawn this many CSS pixels beyond the stage, so that it lasts through some scrolling.
const SPARE = 256;
// The layers pass the level's edge by this many CSS pixels, for sparks and for markers on that edge.
const BORDER = 24;

const backdrop = /** @type {HTMLCanvasElement} */ (element("#backdrop"));
const action = contextOf(element("#action"));

/** The layers for one size of the stage. */
export class View {
  #session;
  #camera;
  /** The painter of the action layer. @type {Painter | null} */
  #painter = null;
  /** The action layer's corner on the stage. It and the next three are in device pixels. */
  #corner;
  /** The action layer's size. */
  #size;
  /** How far the backdrop passes that layer on each side. */
  #spare;
  /** The camera's shift when the backdrop was drawn. @type {XY | null} */
  #backdropShift = null;

  /** @param {Session} session Its camera must already have the stage's size. */
  constructor(session) {
    this.#session = session;
    this.#camera = session.steering.camera;
    const { size, ratio, zoom, shows_all: showsAll } = this.#camera;
    const whole = byAxis((axis) => sizeOf(session.level.area)[axis] * zoom + 2 * BORDER);
    this.#size = byAxis((axis) => Math.round(Math.min(size[axis], whole[axis]) * ratio));
    this.#corner = byAxis((axis) => Math.round((size[axis] * ratio - this.#size[axis]) / 2));
    this.#spare = byAxis((axis) => (showsAll || whole[axis] <= size[axis] ? 0 : Math.round(SPARE * ratio)));
    place(backdrop, [0, 0], plus(this.#size, times(this.#spare, 2)));
    element("#minimap").hidden = showsAll;
    this.minimap = showsAll ? null : new Minimap(session);
  }

  /**
   * @param {Effects} effects
   * @param {number} beat The ticks that the level has been open, for what pulses.
   */
  draw(effects, beat) {
    const { camera, mouse, is_waiting: isWaiting } = this.#session.steering;
    const painter = this.#actionPainter();
    const { ratio, shift } = camera;
    const { scene, isOver } = this.#session;
    const backdropCorner = this.#slideBackdrop();
    action.resetTransform();
    action.clearRect(0, 0, action.canvas.width, action.canvas.height);
    painter.shiftTo(times(minus(shift, this.#corner), painter.ratio / ratio));
    paintAction(painter, this.#session, camera.view);
    const aids = scene.steering_aids(isWaiting && !isOver, mouse.target && to_point(mouse.target));
    const pulse = isWaiting && !REDUCED_MOTION.matches ? 0.75 + 0.25 * Math.cos(beat / 9) : 1;
    painter.paint([...effects.draw(), new Group(aids, null, pulse)]);
    showFinger(this.#session, [
      [backdrop, backdropCorner, plus(this.#size, times(this.#spare, 2))],
      [action.canvas, this.#corner, this.#size],
    ]);
  }

  #actionPainter() {
    const { zoom, ratio } = this.#camera;
    const { density } = sharpness;
    if (this.#painter?.ratio !== density) {
      place(action.canvas, this.#corner, this.#size, density / ratio);
      this.#painter = new Painter(action, zoom, density, [0, 0]);
    }
    return this.#painter;
  }

  /** @returns {XY} The place of the backdrop's corner, after it has been moved or drawn again. */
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
      const painter = new Painter(context, zoom, ratio, origin);
      paintBackdrop(painter, this.#session, [...toLevel([0, 0]), ...toLevel([width, height])]);
      // It is shown as a bitmap, since Chromium would copy a 2D canvas in every frame, changed or not.
      backdrop.getContext("bitmaprenderer")?.transferFromImageBitmap(picture.transferToImageBitmap());
      this.#backdropShift = shift;
    }
    const corner = lasts ? plus(resting, minus(shift, drawnAt)) : resting;
    place(backdrop, corner);
    return corner;
  }
}
