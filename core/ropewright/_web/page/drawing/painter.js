// Paints the primitives of `_scene` on a canvas. It chooses no style, and all that it keeps is a cache.

import {
  Bitmap,
  box_corners,
  Discs,
  Figure,
  GAZE,
  Group,
  Lines,
  Mass,
  STRIPE,
  TextLine,
  THIN_LINE,
  TURN as TURN_STEPS,
  UNITS_PER_PIXEL,
} from "../../runtime/rules.js";
import { newPicture } from "../dom.js";
import { boxOf, clamp, overlaps, sizeOf, TURN } from "../geometry.js";
import { imageAt } from "./images.js";

/**
 * @import { Box, XY } from "../geometry.js"
 * @import { GlyphPart, Paint } from "../../runtime/rules.js"
 *
 * @typedef {any} Primitive One of the records of `_scene/primitives.py`.
 */

// A path holds at most this many shapes, since a very long path is slow to fill.
const BATCH = 100;
// A stroke that is under a device pixel wide is four times as quick to draw as a wider one.
const HAIRLINE = 0.99;
// A circle with a greater radius than this, in CSS pixels, is stroked as several hairlines.
const LARGE_RING = 40;
// These bound the memory of stamps: their reach in device pixels, and how many sizes of one thing are kept.
const MOST_STAMP_REACH = 150;
const MOST_STAMP_SIZES = 16;
// Text is set at this size and then scaled, since a browser rounds or refuses some sizes.
const FONT_SIZE = 64;
// A stroke or an enlarged figure may pass its primitive's bounds by this many CSS pixels.
const OVERHANG = 10;

/** @type {Map<string, Path2D>} */
const glyphPaths = new Map();
/** @type {WeakMap<object, Path2D>} */
const linePaths = new WeakMap();
/** @type {WeakMap<object, Box>} */
const knownBounds = new WeakMap();

/**
 * Return the value that a cache has for a key, which is made on first use.
 * @template K, V
 * @param {{get: (key: K) => V | undefined, set: (key: K, value: V) => unknown}} cache
 * @param {K} key
 * @param {(key: K) => V} make
 */
function cached(cache, key, make) {
  let value = cache.get(key);
  if (value === undefined) {
    value = make(key);
    cache.set(key, value);
  }
  return value;
}

/** @type {(centre: XY, reach: number) => XY[]} */
const cornersAround = ([x, y], reach) => [
  [x - reach, y - reach],
  [x + reach, y + reach],
];

/** @type {(primitive: Primitive) => XY[]} Return points whose box holds the primitive. */
function extremesOf(primitive) {
  if (primitive instanceof Lines) return primitive.lines.flat();
  if (primitive instanceof Figure) return cornersAround(primitive.centre, 2 * primitive.radius);
  if (primitive instanceof Bitmap) return [primitive.box.slice(0, 2), primitive.box.slice(2)];
  if (primitive instanceof TextLine) return cornersAround([0, primitive.baseline], primitive.room / 2 + primitive.size);
  if (!(primitive instanceof Group)) return cornersAround([0, 0], Number.POSITIVE_INFINITY);
  const { primitives, pivot, offset } = primitive;
  const away = primitives.flatMap(extremesOf).map((/** @type {XY} */ [x, y]) => Math.hypot(x - pivot[0], y - pivot[1]));
  const reach = away.reduce((/** @type {number} */ most, /** @type {number} */ each) => Math.max(most, each), 0);
  return cornersAround([pivot[0] + offset[0], pivot[1] + offset[1]], reach * Math.SQRT2);
}

/** @type {(thing: Primitive | XY[]) => Box} Return the box of a primitive, or of one of its lines. */
const boundsOf = (thing) => boxOf(thing.constructor === Array ? thing : extremesOf(thing));

/**
 * @param {readonly (readonly XY[])[]} lines
 * @param {boolean} areClosed
 */
function pathOf(lines, areClosed) {
  const path = new Path2D();
  for (const points of lines) {
    if (!points.length) continue;
    path.moveTo(points[0][0], points[0][1]);
    for (let place = 1; place < points.length; place++) path.lineTo(points[place][0], points[place][1]);
    if (areClosed) path.closePath();
  }
  return path;
}

/** @type {<T>(items: T[]) => T[][]} */
const inBatches = (items) =>
  Array.from({ length: Math.ceil(items.length / BATCH) }, (_, n) => items.slice(n * BATCH, (n + 1) * BATCH));

/** @type {(boxes: Box[]) => boolean} */
const areApart = (boxes) => boxes.every((box, place) => !boxes.slice(0, place).some((other) => overlaps(box, other)));

/** @type {(colour: string) => boolean} */
const isOpaque = (colour) => colour.length === "#rrggbb".length;

export class Painter {
  #context;
  /** This many device pixels make one unit of the level. */
  #scale;
  /** Lines are finer in a small picture and bolder in a large one, by this factor. */
  #weight;
  /** @type {XY} */
  #shift = [0, 0];
  /** The count of the groups that are now moving or turning what is painted. */
  #moves = 0;
  /** Pictures of what is painted often, by glyph or paint, and by size. @type {WeakMap<object, Map<number, any>>} */
  #stamps = new WeakMap();
  /** @type {Map<string, Paint>} */
  #stampedPaints = new Map();
  /** @type {Map<string, CanvasPattern | null>} */
  #stripes = new Map();

  /**
   * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
   * @param {number} zoom The CSS pixels in one pixel of the level.
   * @param {number} ratio The device pixels in a CSS pixel.
   * @param {XY} shift Where the level's (0, 0) is, in device pixels.
   */
  constructor(context, zoom, ratio, shift) {
    this.#context = context;
    this.zoom = zoom;
    this.ratio = ratio;
    this.#scale = (zoom * ratio) / UNITS_PER_PIXEL;
    this.#weight = clamp(zoom, 0.55, 1.6);
    context.lineJoin = "round";
    this.shiftTo(shift);
  }

  /** @param {XY} shift */
  shiftTo(shift) {
    this.#shift = shift;
    this.#context.setTransform(this.#scale, 0, 0, this.#scale, ...shift);
  }

  /** @param {readonly Primitive[]} primitives */
  paint(primitives) {
    for (const primitive of primitives) {
      if (primitive instanceof Figure) this.#figure(primitive);
      else if (primitive instanceof Lines) this.#lines(primitive);
      else if (primitive instanceof Discs) this.#discs(primitive);
      else if (primitive instanceof Group) this.#group(primitive);
      else if (primitive instanceof Mass) this.#mass(primitive);
      else if (primitive instanceof TextLine) this.#text(primitive);
      else this.#bitmap(primitive);
    }
  }

  /**
   * Return what may be seen of some primitives in a view. They must be lasting ones, since their bounds are kept.
   * @param {readonly Primitive[]} primitives
   * @param {Box} view
   * @returns {Primitive[]}
   */
  cull(primitives, [left, top, right, bottom]) {
    const reach = this.#inUnits(OVERHANG);
    /** @type {Box} */
    const view = [left - reach, top - reach, right + reach, bottom + reach];
    const isShown = (/** @type {Primitive} */ thing) => overlaps(cached(knownBounds, thing, boundsOf), view);
    return primitives.flatMap((each) => {
      if (each instanceof Mass) {
        const boxes = each.boxes.filter((/** @type {Box} */ box) => overlaps(box, view));
        return [new Mass(boxes, each.polygons.filter(isShown), each.paint)];
      }
      if (each instanceof Lines && each.lines.length > BATCH && !each.paint.fill) {
        return inBatches(each.lines.filter(isShown)).map((lines) => new Lines(lines, each.paint, each.is_closed));
      }
      return isShown(each) ? [each] : [];
    });
  }

  /** @type {(pixels: number) => number} Convert CSS pixels to units of the level. */
  #inUnits(pixels) {
    return (pixels * this.ratio) / this.#scale;
  }

  /** @type {(path: Path2D, colour: string | CanvasPattern, width: number, dashes?: number[]) => void} */
  #stroke(path, colour, width, dashes = []) {
    const context = this.#context;
    context.strokeStyle = colour;
    context.lineWidth = this.#inUnits(width);
    if (dashes.length) context.setLineDash(dashes.map((dash) => this.#inUnits(dash * this.#weight)));
    context.stroke(path);
    if (dashes.length) context.setLineDash([]);
  }

  /** @type {(paint: Paint) => number} Return its width in CSS pixels. A faint, thin line is kept quick to draw. */
  #widthOf({ stroke, width }) {
    return width <= 1 && !isOpaque(stroke) ? Math.min(width * this.#weight, HAIRLINE) : width * this.#weight;
  }

  /** @type {(paint: Paint) => string | CanvasPattern} */
  #fillOf({ fill, stripes }) {
    if (!stripes) return fill;
    const pattern = cached(this.#stripes, fill + stripes, () => {
      const side = Math.round(STRIPE * this.#weight * this.ratio);
      const tile = newPicture(side, side);
      tile.fillStyle = fill || "transparent";
      tile.fillRect(0, 0, side, side);
      tile.fillStyle = stripes;
      tile.scale(side / STRIPE, side / STRIPE);
      tile.fill(new Path2D([0, STRIPE].map((x) => `M${x + 0.5} 0h3l${-STRIPE} ${STRIPE}h-3z`).join("")));
      return tile.createPattern(tile.canvas, "repeat");
    });
    pattern?.setTransform(new DOMMatrix().scale(1 / this.#scale));
    return pattern ?? fill;
  }

  /** @param {Lines} primitive */
  #lines({ lines, paint, is_closed: isClosed }) {
    const path = isClosed ? cached(linePaths, lines, () => pathOf(lines, true)) : pathOf(lines, false);
    if (isClosed && (paint.fill || paint.stripes)) {
      this.#context.fillStyle = this.#fillOf(paint);
      this.#context.fill(path, "evenodd");
    }
    if (!paint.stroke) return;
    // The thin, unbroken edge of a tint may be long, and the tint shows the shape anyway.
    const isHairline = paint.fill && !isOpaque(paint.fill) && paint.width <= 1 && !paint.dashes.length;
    this.#stroke(path, paint.stroke, isHairline ? HAIRLINE / this.ratio : this.#widthOf(paint), paint.dashes);
  }

  /**
   * All the strokes come first, and the fills then cover their inner halves and the edges within the mass.
   * @param {Mass} primitive
   */
  #mass({ boxes, polygons, paint }) {
    // That leaves the whole edge outside the outline, which shows if it is wide. Shapes that are apart can do better.
    if (paint.width > 1 && boxes.length + polygons.length <= BATCH && areApart([...boxes, ...polygons.map(boxOf)])) {
      this.#lines(new Lines([...boxes.map(box_corners), ...polygons], paint, true));
      return;
    }
    const paths = inBatches(polygons).map((batch) => pathOf(batch, true));
    for (const batch of inBatches(/** @type {Box[]} */ (boxes))) {
      const path = new Path2D();
      for (const box of batch) path.rect(box[0], box[1], ...sizeOf(box));
      paths.push(path);
    }
    // Where two fills meet, each only partly covers a pixel. A hairline closes that crack.
    const crack = HAIRLINE / this.ratio;
    const fill = this.#fillOf(paint);
    if (paint.stroke) for (const path of paths) this.#stroke(path, paint.stroke, 2 * this.#widthOf(paint) + crack);
    this.#context.fillStyle = fill;
    for (const path of paths) {
      this.#context.fill(path);
      this.#stroke(path, fill, crack);
    }
  }

  /** @param {Discs} primitive */
  #discs({ discs, paint, least }) {
    const smallest = this.#inUnits(least);
    if (discs.length > 8 && isOpaque(paint.fill)) {
      const key = cached(this.#stampedPaints, String(paint), () => paint);
      for (const { centre, radius } of discs) {
        const size = Math.max(radius, smallest);
        const stamp = this.#stampOf(key, size, (painter) =>
          painter.#circles([{ centre: [0, 0], radius }], paint, size),
        );
        if (stamp) this.#put(stamp, centre);
        else this.#circles([{ centre, radius }], paint, size);
      }
    } else if (discs.length) this.#circles(discs, paint, smallest);
  }

  /** @type {(discs: {centre: XY, radius: number}[], paint: Paint, smallest: number) => void} */
  #circles(discs, paint, smallest) {
    const traced = (/** @type {number} */ inset) => {
      const path = new Path2D();
      for (const { centre, radius } of discs) {
        const size = Math.max(Math.max(radius, smallest) - inset, 0);
        path.moveTo(centre[0] + size, centre[1]);
        path.arc(centre[0], centre[1], size, 0, TURN);
      }
      return path;
    };
    const path = traced(0);
    if (paint.fill) {
      this.#context.fillStyle = this.#fillOf(paint);
      this.#context.fill(path);
    }
    if (!paint.stroke) return;
    const width = this.#widthOf(paint);
    const isLarge = discs[0].radius > this.#inUnits(LARGE_RING) && paint.width <= 1;
    this.#stroke(path, paint.stroke, isLarge ? Math.min(width, HAIRLINE / this.ratio) : width, paint.dashes);
    if (isLarge && width * this.ratio >= 1.5) {
      this.#stroke(traced(0.8 / this.#scale), paint.stroke, HAIRLINE / this.ratio, paint.dashes);
    }
  }

  /**
   * Return a picture of what `draw` paints about (0, 0), or null if it should be painted directly.
   * A picture is made only at the second request, since some glyphs are new in every frame.
   * @param {object} key
   * @param {number} radius
   * @param {(painter: Painter) => void} draw
   * @returns {HTMLCanvasElement | null}
   */
  #stampOf(key, radius, draw) {
    const reach = Math.ceil(1.25 * radius * this.#scale + 2 * this.ratio);
    const sizes = this.#stamps.get(key);
    if (!sizes) this.#stamps.set(key, new Map());
    if (!sizes || this.#moves || reach > MOST_STAMP_REACH) return null;
    if (!sizes.has(radius) && sizes.size < MOST_STAMP_SIZES) {
      const picture = newPicture(2 * reach, 2 * reach);
      draw(new Painter(picture, this.zoom, this.ratio, [reach, reach]));
      sizes.set(radius, picture.canvas);
    }
    return sizes.get(radius) ?? null;
  }

  /** @type {(stamp: HTMLCanvasElement, centre: XY) => void} Copy a stamp onto whole pixels, so that it stays sharp. */
  #put(stamp, [x, y]) {
    const [scale, [across, down], side] = [this.#scale, this.#shift, stamp.width];
    const left = (Math.round(x * scale + across) - across - side / 2) / scale;
    const top = (Math.round(y * scale + down) - down - side / 2) / scale;
    this.#context.drawImage(stamp, left, top, side / scale, side / scale);
  }

  /** @param {Figure} primitive */
  #figure({ glyph, centre, radius, facing, opacity, least, most, shift }) {
    const context = this.#context;
    const size = clamp(radius, this.#inUnits(least), this.#inUnits(most * Math.max(this.#weight, 1)));
    /** @type {XY} */
    const at = [centre[0] + shift[0] * size, centre[1] + shift[1] * size];
    const follows = glyph.some((/** @type {GlyphPart} */ part) => part.follows);
    const stamp = !follows && this.#stampOf(glyph, size, (painter) => painter.#glyph(glyph, [0, 0], size, 0));
    const { globalAlpha } = context;
    if (opacity < 1) context.globalAlpha *= opacity;
    if (stamp) this.#put(stamp, at);
    else if (size) this.#glyph(glyph, at, size, Math.atan2(Number(facing[1]), Number(facing[0])));
    if (opacity < 1) context.globalAlpha = globalAlpha;
  }

  /** @type {(glyph: GlyphPart[], centre: XY, size: number, angle: number) => void} */
  #glyph(glyph, centre, size, angle) {
    const context = this.#context;
    for (const part of glyph) {
      context.save();
      context.transform(size, 0, 0, size, centre[0], centre[1]);
      if (part.follows === "turning") context.rotate(angle);
      if (part.follows === "looking") context.translate(GAZE * Math.cos(angle), GAZE * Math.sin(angle));
      this.#glyphPart(part, size);
      context.restore();
    }
  }

  /** @type {(part: GlyphPart, size: number) => void} */
  #glyphPart({ path: data, fill, stroke, width, image: name }, size) {
    const context = this.#context;
    const image = imageAt(name);
    if (image) {
      const fit = 1 / Math.max(image.naturalWidth, image.naturalHeight);
      const [across, down] = [image.naturalWidth * fit, image.naturalHeight * fit];
      this.#smoothFor(2 * size * fit);
      context.drawImage(image, -across, -down, 2 * across, 2 * down);
      return;
    }
    const path = cached(glyphPaths, data, () => new Path2D(data));
    if (fill) {
      context.fillStyle = fill;
      context.fill(path, "evenodd");
    }
    if (!stroke) return;
    context.strokeStyle = stroke;
    context.lineCap = "round";
    context.lineWidth = width || this.#inUnits(THIN_LINE * this.#weight) / size;
    context.stroke(path);
  }

  /**
   * Make the next image smooth if it is shrunk, and crisp if it is enlarged.
   * @param {number} units The side of one of its pixels.
   */
  #smoothFor(units) {
    this.#context.imageSmoothingEnabled = units * this.#scale < 1;
    this.#context.imageSmoothingQuality = "medium";
  }

  /** @param {TextLine} primitive */
  #text({ words, baseline, size, room, colour, is_right_to_left: isRightToLeft }) {
    const context = this.#context;
    const scale = size / FONT_SIZE;
    context.save();
    context.transform(scale, 0, 0, scale, 0, baseline);
    context.font = `bold ${FONT_SIZE}px sans-serif`;
    context.textAlign = "center";
    context.direction = isRightToLeft ? "rtl" : "ltr";
    context.fillStyle = colour;
    context.fillText(words, 0, 0, room / scale);
    context.restore();
  }

  /** @param {Bitmap} primitive */
  #bitmap({ image: name, box, is_tiled: isTiled, is_flipped: isFlipped }) {
    const context = this.#context;
    const image = imageAt(name);
    if (!image) return;
    const [width, height] = sizeOf(box);
    context.save();
    context.transform(isFlipped ? -1 : 1, 0, 0, 1, box[isFlipped ? 2 : 0], box[1]);
    this.#smoothFor(isTiled ? UNITS_PER_PIXEL : Math.min(width / image.naturalWidth, height / image.naturalHeight));
    if (isTiled) {
      context.scale(UNITS_PER_PIXEL, UNITS_PER_PIXEL);
      context.fillStyle = context.createPattern(image, "repeat") ?? "transparent";
      context.fillRect(0, 0, width / UNITS_PER_PIXEL, height / UNITS_PER_PIXEL);
    } else context.drawImage(image, 0, 0, width, height);
    context.restore();
  }

  /** @param {Group} primitive */
  #group({ primitives, clip, opacity, offset, angle, pivot }) {
    if (!primitives.length) return;
    const context = this.#context;
    const moves = angle || offset[0] || offset[1] ? 1 : 0;
    context.save();
    if (clip) {
      context.beginPath();
      context.rect(clip[0], clip[1], ...sizeOf(clip));
      context.clip();
    }
    context.globalAlpha *= opacity;
    if (moves) context.translate(pivot[0] + offset[0], pivot[1] + offset[1]);
    if (angle) context.rotate((angle / TURN_STEPS) * TURN);
    if (moves) context.translate(-pivot[0], -pivot[1]);
    this.#moves += moves;
    this.paint(primitives);
    this.#moves -= moves;
    context.restore();
  }
}
