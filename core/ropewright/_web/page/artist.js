// Draws shapes at one zoom. Places are in pixels of the level; the widths of lines are in CSS pixels at any zoom.

import { newPicture } from "./dom.js";
import { byAxis, clamp, polar, sizeOf, TURN } from "./geometry.js";
import { PACK } from "./pack.js";

/**
 * @import { Box, XY } from "./geometry.js"
 * @import { Flag, Shape } from "./pack.js"
 */

// The colour beyond the level, as in style.css.
export const VOID = "#11141b";
const STRIPE = 9;
// These bound the memory of stamps: their reach in device pixels, and the sizes of one glyph.
const MOST_STAMP_REACH = 150;
const MOST_STAMP_SIZES = 16;
const { palette, pen } = PACK;

const TICK = [{ path: "M-0.45 0L-0.1 0.38L0.48 -0.35", stroke: "#ffffff", width: 0.25 }];

/** @type {Map<Shape, Path2D>} */
const glyphPaths = new Map();
/** By their width in device pixels. @type {Map<number, CanvasPattern | null>} */
const stripePatterns = new Map();

/**
 * @param {string} first
 * @param {string} second
 * @param {number} share Of the second.
 */
export function mixed(first, second, share) {
  const parts = [1, 3, 5].map((at) => {
    const [a, b] = [first, second].map((colour) => Number.parseInt(colour.slice(at, at + 2), 16));
    return Math.round(a + (b - a) * share);
  });
  return `rgb(${parts.join()})`;
}

/** @type {(tension: number) => string} */
export const ropeColour = (tension) => mixed(palette.rope, palette.deadly, clamp((tension - 0.65) / 0.35, 0, 1));

/** @type {(flags?: Flag[]) => string} */
export const edgeColour = (flags = []) => palette[flags.find((flag) => flag !== "deadly") ?? flags[0] ?? "wall"];

/** @param {number} width */
function stripes(width) {
  const tile = newPicture(width, width);
  tile.fillStyle = mixed(palette.floor, palette.deadly, 0.22);
  tile.fillRect(0, 0, width, width);
  tile.strokeStyle = mixed(palette.floor, palette.deadly, 0.55);
  tile.lineWidth = width / 4;
  tile.stroke(
    new Path2D([0, 1, 2].map((k) => `M${k * width + width} ${-width}L${-width} ${k * width + width}`).join("")),
  );
  return tile.createPattern(tile.canvas, "repeat");
}

export class Artist {
  /** Glyphs that never turn are drawn once for each size, and copied. @type {Map<Shape[], Map<number, HTMLCanvasElement>>} */
  #stamps = new Map();

  /**
   * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
   * @param {number} zoom CSS pixels in one of the level.
   * @param {number} ratio Device pixels in a CSS pixel.
   * @param {XY} shift Where the level's (0, 0) is, in device pixels.
   */
  constructor(context, zoom, ratio, shift) {
    this.context = context;
    this.zoom = zoom;
    this.ratio = ratio;
    // A small picture has finer lines, and a large one bolder.
    this.weight = clamp(zoom, 0.55, 1.6);
    context.lineJoin = "round";
    this.shiftTo(shift);
  }

  /** @param {XY} shift */
  shiftTo(shift) {
    const scale = this.zoom * this.ratio;
    this.context.setTransform(scale, 0, 0, scale, ...shift);
  }

  /**
   * These three begin a path, for `fill`, `stroke` and `clip`.
   * @param {XY} centre
   * @param {number} radius
   */
  circle(centre, radius) {
    this.context.beginPath();
    this.context.arc(...centre, radius, 0, TURN);
    return this;
  }

  /** @param {Box} box */
  box(box) {
    this.context.beginPath();
    this.context.rect(box[0], box[1], ...sizeOf(box));
    return this;
  }

  /** @param {readonly (readonly XY[])[]} lines */
  lines(lines, areClosed = false) {
    const { context } = this;
    context.beginPath();
    for (const points of lines) {
      context.moveTo(...points[0]);
      for (const point of points) context.lineTo(...point);
      if (areClosed) context.closePath();
    }
    return this;
  }

  /** @param {string | CanvasPattern} paint */
  fill(paint) {
    this.context.fillStyle = paint;
    this.context.fill();
    return this;
  }

  /**
   * @param {string} colour
   * @param {number} width
   * @param {number[]} dashes
   */
  stroke(colour, width, dashes = []) {
    const { context } = this;
    const unit = this.weight / this.zoom;
    context.strokeStyle = colour;
    context.lineWidth = width * unit;
    if (dashes.length) context.setLineDash(dashes.map((dash) => dash * unit));
    context.stroke();
    if (dashes.length) context.setLineDash([]);
    return this;
  }

  /**
   * For long, faint lines. It stays under a CSS pixel wide, and so is as quick as a `ring` on a coarse canvas.
   * @param {string} colour
   * @param {number[]} dashes
   */
  strokeThinly(colour, dashes = []) {
    return this.stroke(colour, Math.min(1, 0.99 / this.weight), dashes);
  }

  /**
   * A large circle. It is made of lines under a pixel wide, which are four times as quick to draw as a wider one.
   * @param {XY} centre
   * @param {number} radius
   * @param {string} colour
   * @param {number} width
   * @param {number[]} dashes
   */
  ring(centre, radius, colour, width, dashes) {
    const pixel = 1 / (this.zoom * this.ratio);
    for (let line = 0; line < Math.max(1, Math.round(width * this.ratio)); line++) {
      const inner = Math.max(radius - 0.8 * line * pixel, 0);
      const aligned = dashes.map((dash) => (dash * inner) / radius);
      this.circle(centre, inner).stroke(colour, 0.99 / (this.ratio * this.weight), aligned);
    }
  }

  /**
   * Keep what `draw` draws within the path.
   * @param {() => void} draw
   */
  clip(draw) {
    this.context.save();
    this.context.clip();
    draw();
    this.context.restore();
  }

  /**
   * @param {Shape[]} shapes
   * @param {XY} centre
   * @param {number} radius
   * @param {number} facing In radians.
   */
  glyph(shapes, centre, radius, facing) {
    const size = Math.max(radius, (pen.leastRadius * this.weight) / this.zoom);
    const scale = this.zoom * this.ratio;
    // In device pixels, with room for the edge's line.
    const reach = Math.ceil(size * scale * 1.15 + 2 * this.ratio);
    const stamps = this.#stamps.get(shapes) ?? new Map();
    const hasRoom = reach <= MOST_STAMP_REACH && (stamps.has(size) || stamps.size < MOST_STAMP_SIZES);
    if (!hasRoom || shapes.some((shape) => shape.follows)) {
      this.#trace(shapes, centre, size, facing);
      return;
    }
    if (!stamps.has(size)) {
      const stamp = newPicture(2 * reach, 2 * reach);
      new Artist(stamp, this.zoom, this.ratio, [reach, reach]).#trace(shapes, [0, 0], size, 0);
      this.#stamps.set(shapes, stamps.set(size, stamp.canvas));
    }
    // On whole device pixels, so that it stays sharp.
    const corner = byAxis((axis) => (Math.round(centre[axis] * scale) - reach) / scale);
    this.context.drawImage(stamps.get(size), ...corner, (2 * reach) / scale, (2 * reach) / scale);
  }

  /** @type {(shapes: Shape[], centre: XY, size: number, facing: number) => void} */
  #trace(shapes, centre, size, facing) {
    const { context } = this;
    for (const shape of shapes) {
      const path = glyphPaths.get(shape) ?? new Path2D(shape.path);
      glyphPaths.set(shape, path);
      context.save();
      context.transform(size, 0, 0, size, ...centre);
      if (shape.scale) context.scale(shape.scale, shape.scale);
      if (shape.follows === "turning") context.rotate(facing);
      if (shape.follows === "looking") context.translate(...polar(pen.gaze, facing));
      if (shape.fill) {
        context.fillStyle = shape.fill;
        context.fill(path);
      }
      if (shape.stroke) {
        context.strokeStyle = shape.stroke;
        context.lineCap = "round";
        context.lineWidth = shape.width ?? (pen.thinLine * this.weight) / this.zoom / size;
        context.stroke(path);
      }
      context.restore();
    }
  }

  /**
   * A deadly solid has stripes and a cutter has teeth. The fill covers the inner half of the edge, so those that touch merge.
   * @param {(readonly XY[])[]} outlines
   * @param {Flag[]} flags
   * @param {string} own The colour of its signal, if it has one.
   */
  solids(outlines, flags = [], isLit = false, own = "") {
    const edge = (!flags.length && own) || edgeColour(flags);
    this.lines(outlines, true);
    if (isLit) this.stroke(`${edge}44`, 11);
    if (flags.includes("cuts_rope")) this.stroke(edge, 8, [2, 4]);
    this.stroke(edge, 2.2);
    this.fill((flags.includes("deadly") && this.#stripes()) || mixed(palette.floor, edge, isLit ? 0.7 : 0.35));
  }

  /**
   * One that kills keeps its stripes.
   * @param {readonly XY[]} outline
   * @param {Flag[] | undefined} flags
   * @param {string} colour
   * @param {boolean} isLit
   */
  door(outline, flags, colour, isLit) {
    this.solids([outline], flags, isLit, colour);
    this.fill(colour + (flags?.includes("deadly") ? "44" : "70"));
  }

  /**
   * The mark of a must-touch solid: a ring, with a tick while the rope is on it.
   * @param {XY} centre
   * @param {number} radius
   * @param {boolean} isLit
   */
  badge(centre, radius, isLit) {
    const size = Math.max(radius, 3 / this.zoom);
    this.circle(centre, size).fill(palette.floor).stroke(palette.must_touch, 1.8);
    if (isLit) this.glyph(TICK, centre, size, 0);
  }

  #stripes() {
    const width = Math.round(STRIPE * this.weight * this.ratio);
    const pattern = stripePatterns.get(width) ?? stripes(width);
    stripePatterns.set(width, pattern);
    pattern?.setTransform(new DOMMatrix().scale(1 / (this.zoom * this.ratio)));
    return pattern;
  }
}
