// Draws shapes at one zoom. Places are in pixels of the level; the widths of lines are in CSS pixels at any zoom.

import { newPicture } from "../dom.js";
import { boxOf, byAxis, clamp, polar, sizeOf, TURN, times } from "../geometry.js";
import { PACK } from "../pack.js";
import { imageAt } from "./images.js";

/**
 * @import { Box, XY } from "../geometry.js"
 * @import { Flag, Shape, Thing } from "../pack.js"
 *
 * @typedef {readonly XY[]} Outline
 */

// Solids in one path, since a very long path is slow to fill.
const BATCH = 100;
const STRIPE = 9;
// These bound the memory of stamps: their reach in device pixels, and the sizes of one glyph.
const MOST_STAMP_REACH = 150;
const MOST_STAMP_SIZES = 16;
const { palette, pen } = PACK;

const TICK = [{ path: "M-0.45 0L-0.1 0.38L0.48 -0.35", stroke: palette.ink, width: 0.25 }];

/** @type {Map<Shape, Path2D>} */
const glyphPaths = new Map();
/** By their width in device pixels, and their colours. @type {Map<string, CanvasPattern | null>} */
const stripePatterns = new Map();

/**
 * @param {string} first
 * @param {string} second
 * @param {number} share Of the second.
 */
export function mixed(first, second, share) {
  const parts = [1, 3, 5].map((at) => {
    const [a, b] = [first, second].map((colour) => Number.parseInt(colour.slice(at, at + 2), 16));
    return Math.round(a + (b - a) * share)
      .toString(16)
      .padStart(2, "0");
  });
  return `#${parts.join("")}`;
}

/** @type {(tension: number) => string} */
export const ropeColour = (tension) => mixed(palette.rope, palette.deadly, clamp((tension - 0.65) / 0.35, 0, 1));

/** @type {(flags?: Flag[]) => string} */
export const edgeColour = (flags = []) => palette[flags.find((flag) => flag !== "deadly") ?? flags[0] ?? "wall"];

/** @type {(width: number, ground: string, stripe: string) => CanvasPattern | null} */
function stripes(width, ground, stripe) {
  const tile = newPicture(width, width);
  tile.fillStyle = ground;
  tile.fillRect(0, 0, width, width);
  tile.strokeStyle = stripe;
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
   * @param {string | CanvasPattern} colour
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
   * Images are smooth when shrunk, and crisp when enlarged.
   * @param {number} scale Pixels of the level in one of the image.
   */
  smoothFor(scale) {
    this.context.imageSmoothingEnabled = scale * this.zoom * this.ratio < 1;
    this.context.imageSmoothingQuality = "medium";
  }

  /**
   * About (0, 0). The caller restores the context.
   * @param {HTMLImageElement} image
   * @param {XY} size
   */
  image(image, size) {
    this.smoothFor(Math.min(size[0] / image.naturalWidth, size[1] / image.naturalHeight));
    this.context.drawImage(image, ...times(size, -0.5), ...size);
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
    const sprite = imageAt(shapes[0].image);
    if (sprite) {
      const { naturalWidth: width, naturalHeight: height } = sprite;
      context.save();
      context.translate(...centre);
      if (shapes[0].follows) context.rotate(facing);
      this.image(sprite, times([width, height], (2 * size) / Math.max(width, height)));
      context.restore();
      return;
    }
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
   * As one shape: all the edges come first, and the fills cover their inner halves.
   * A deadly solid has stripes, and a cutter has teeth.
   * @param {Outline[]} outlines
   * @param {Pick<Thing, "flags" | "coat" | "door"> & {isRimless?: boolean}} look
   * @param {string} own The colour of its signal, if it has one.
   */
  solids(outlines, { flags = [], coat = -1, door, isRimless }, isLit = false, own = "") {
    const [chosen, edge, rim] = PACK.coats[coat] ?? ["", (!flags.length && own) || edgeColour(flags)];
    const isDeadly = flags.includes("deadly");
    /** @type {(colour: string, share: number) => string} */
    const tinted = (colour, share) =>
      mixed(mixed(palette.floor, colour, share), own || colour, door ? (isDeadly ? 0.27 : 0.44) : 0);
    const ground = chosen || (isDeadly ? tinted(palette.deadly, 0.22) : tinted(edge, isLit ? 0.7 : 0.35));
    const stripe = () => (chosen ? mixed(chosen, rim, 0.6) : tinted(palette.deadly, 0.55));
    const paint = (isDeadly && this.#stripes(ground, stripe())) || ground;
    // Where two fills meet, each only partly covers a pixel. The thinnest line closes that crack.
    const crack = outlines.length > 1 ? 0.99 / (this.ratio * this.weight) : 0;
    /** @type {(draw: () => void) => void} */
    const inBatches = (draw) => {
      for (let first = 0; first < outlines.length; first += BATCH) {
        this.lines(outlines.slice(first, first + BATCH), true);
        draw();
      }
    };
    const drawEdges = () => {
      if (isLit) this.stroke(`${edge}44`, 11);
      if (flags.includes("cuts_rope")) this.stroke(edge, 8, [2, 4]);
      this.stroke(edge, 2.2 + crack);
    };
    if (!isRimless) inBatches(drawEdges);
    inBatches(() => {
      this.fill(paint);
      if (crack) this.stroke(paint, crack);
    });
  }

  /**
   * A line round them all, without the cuts between them.
   * @param {Outline[]} outlines
   * @param {string} colour
   * @param {number} width
   * @param {number[]} dashes
   */
  rim(outlines, colour, width, dashes = []) {
    const { context } = this;
    if (outlines.length === 1) {
      this.lines(outlines, true).stroke(colour, width, dashes);
      return;
    }
    // Only what lies outside them is drawn.
    const [left, top, right, bottom] = boxOf(outlines.flat());
    const room = (2 * width * this.weight) / this.zoom;
    this.lines(outlines, true);
    context.rect(left - room, top - room, right - left + 2 * room, bottom - top + 2 * room);
    context.save();
    context.clip("evenodd");
    this.lines(outlines, true).stroke(colour, 2 * width, dashes);
    context.restore();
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

  /** @type {(ground: string, stripe: string) => CanvasPattern | null} */
  #stripes(ground, stripe) {
    const width = Math.round(STRIPE * this.weight * this.ratio);
    const key = width + ground + stripe;
    const pattern = stripePatterns.get(key) ?? stripes(width, ground, stripe);
    stripePatterns.set(key, pattern);
    pattern?.setTransform(new DOMMatrix().scale(1 / (this.zoom * this.ratio)));
    return pattern;
  }
}
