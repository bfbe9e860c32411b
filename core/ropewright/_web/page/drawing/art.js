// Draws a level's background, text, images and patches.

import { byAxis, middleOf, overlaps, radians, sizeOf, times } from "../geometry.js";
import { PACK } from "../pack.js";
import { imageAt } from "./images.js";

/**
 * @import { Artist } from "./artist.js"
 * @import { Box } from "../geometry.js"
 * @import { Art, Decoration } from "../pack.js"
 */

// Text is set at this size and then scaled, since a browser rounds or refuses small sizes.
const FONT_SIZE = 64;
// Of the size, from the middle of a line down to its baseline.
const BASELINE = 0.35;

/**
 * @param {Artist} artist
 * @param {Art["background"]} background
 */
export function drawBackground(artist, background) {
  const image = imageAt(background?.image);
  if (!background || !image) return;
  const { context } = artist;
  const { box, isTiled } = background;
  const natural = byAxis((axis) => (axis ? image.naturalHeight : image.naturalWidth));
  artist.box(box).clip(() => {
    if (isTiled) {
      artist.smoothFor(1);
      context.translate(box[0], box[1]);
      artist.fill(context.createPattern(image, "repeat") ?? PACK.palette.floor);
    } else {
      context.translate(...middleOf(box));
      artist.image(image, times(natural, Math.max(...byAxis((axis) => sizeOf(box)[axis] / natural[axis]))));
    }
  });
}

/**
 * @param {Artist} artist
 * @param {Decoration & {directions?: CanvasDirection[]}} text It has a direction for each line.
 */
function drawText({ context }, { lines = [], directions = [], size = 1, colour = "", extent }) {
  const scale = size / FONT_SIZE;
  context.scale(scale, scale);
  context.font = `bold ${FONT_SIZE}px sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "alphabetic";
  context.fillStyle = colour;
  for (const [row, line] of lines.entries()) {
    const middle = (row - (lines.length - 1) / 2) * PACK.pen.lineHeight;
    context.direction = directions[row];
    context.fillText(line, 0, (middle + BASELINE) * FONT_SIZE, extent[0] / scale);
  }
}

/**
 * @param {Artist} artist
 * @param {Decoration} patch
 */
function drawPatch({ context }, { corners = [], colour = "", hasHairline }) {
  context.beginPath();
  for (const corner of corners) context.lineTo(...corner);
  context.fillStyle = colour;
  context.fill("evenodd");
  if (!hasHairline) return;
  context.closePath();
  context.resetTransform();
  context.lineWidth = 1;
  context.strokeStyle = colour;
  context.stroke();
}

/**
 * @param {Artist} artist
 * @param {Box} view
 * @param {Decoration[]} decorations
 */
export function drawDecorations(artist, view, decorations = []) {
  const { context } = artist;
  for (const decoration of decorations) {
    if (!overlaps(decoration.box, view)) continue;
    const image = imageAt(decoration.image);
    context.save();
    context.globalAlpha = decoration.opacity;
    context.translate(...decoration.place);
    context.rotate(radians(decoration.angle));
    if (decoration.flip) context.scale(-1, 1);
    if (image) artist.image(image, decoration.extent);
    else if (decoration.lines) drawText(artist, decoration);
    else if (decoration.corners) drawPatch(artist, decoration);
    context.restore();
  }
}
