// Still pictures for menus and counters.

import { contextOf } from "../dom.js";
import { byAxis, middleOf, minus, plus, sizeOf, times } from "../geometry.js";
import { PACK } from "../pack.js";
import { Session } from "../play/session.js";
import { Artist } from "./artist.js";
import { Scene } from "./scene.js";

/**
 * @import { Box, XY } from "../geometry.js"
 * @import { Flag, Level, Shape } from "../pack.js"
 */

/**
 * An artist who fits this area into a picture of that size.
 * @param {CanvasRenderingContext2D} context
 * @param {XY} size In CSS pixels.
 * @param {Box} area
 * @returns {[Artist, Box]} With the part of the level that the picture shows.
 */
export function fitted(context, size, area) {
  const ratio = devicePixelRatio;
  const zoom = Math.min(...byAxis((axis) => size[axis] / sizeOf(area)[axis]));
  const corner = minus(middleOf(area), times(size, 0.5 / zoom));
  [context.canvas.width, context.canvas.height] = byAxis((axis) => Math.ceil(size[axis] * ratio));
  return [
    new Artist(context, zoom, ratio, times(corner, -zoom * ratio)),
    [...corner, ...plus(corner, times(size, 1 / zoom))],
  ];
}

/** @type {(canvas: HTMLElement, area: Box) => [Artist, Box]} */
const filling = (canvas, area) =>
  fitted(contextOf(canvas), [canvas.clientWidth || 32, canvas.clientHeight || 32], area);

/**
 * @param {HTMLElement} canvas
 * @param {Level} level
 */
export function drawLevel(canvas, level) {
  const scene = new Scene(new Session(level));
  const [artist, view] = filling(canvas, level.area);
  scene.drawBackdrop(artist, view);
  scene.drawAction(artist, view);
}

/**
 * @param {HTMLElement} canvas
 * @param {Shape[] | Flag} look A glyph, or the flag of a solid.
 */
export function drawIcon(canvas, look) {
  const [artist] = filling(canvas, [-24, -24, 24, 24]);
  if (Array.isArray(look)) {
    // A part that turns, such as a barrel, reaches beyond the radius.
    artist.glyph(look, [0, 0], look.some((shape) => shape.follows === "turning") ? 15 : 20, -Math.PI / 4);
    return;
  }
  const corners = [0, 1, 3, 2].map((corner) => byAxis((axis) => ((corner >> axis) & 1 ? 18 : -18)));
  artist.solids([corners], { flags: [look], coat: PACK.flags[look]?.coat ?? -1 });
  if (look === "must_touch") artist.badge([0, 0], 9.7, false);
}
