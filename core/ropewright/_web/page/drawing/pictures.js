// Paints still pictures for the menus and the counters.

import { contextOf } from "../dom.js";
import { byAxis, middleOf, minus, plus, sizeOf, times } from "../geometry.js";
import { paintAction, paintBackdrop } from "./layers.js";
import { Painter } from "./painter.js";

/**
 * @import { Box, XY } from "../geometry.js"
 * @import { Primitive } from "./painter.js"
 * @import { Session } from "../play/session.js"
 */

/** The primitives of an icon lie in this box, in pixels. @type {Box} */
const ICON = [-24, -24, 24, 24];

/**
 * Give a canvas a size, and return a painter that fits an area into it, with the part of the level that it shows.
 * @param {CanvasRenderingContext2D} context
 * @param {XY} size In CSS pixels.
 * @param {Box} area
 * @returns {[Painter, Box]}
 */
export function fitted(context, size, area) {
  const ratio = devicePixelRatio;
  const zoom = Math.min(...byAxis((axis) => size[axis] / sizeOf(area)[axis]));
  const corner = minus(middleOf(area), times(size, 0.5 / zoom));
  const pixels = byAxis((axis) => Math.ceil(size[axis] * ratio));
  [context.canvas.width, context.canvas.height] = pixels;
  return [
    new Painter(context, zoom, ratio, times(corner, -zoom * ratio)),
    [...corner, ...plus(corner, times(pixels, 1 / (zoom * ratio)))],
  ];
}

/** @type {(canvas: HTMLElement) => XY} */
const sizeOnScreen = (canvas) => [canvas.clientWidth || 32, canvas.clientHeight || 32];

/**
 * Paint a whole level as its session now has it.
 * @param {HTMLElement} canvas
 * @param {Session} session
 */
export function drawLevel(canvas, session) {
  const [painter, view] = fitted(contextOf(canvas), sizeOnScreen(canvas), session.level.area);
  paintBackdrop(painter, session, view);
  paintAction(painter, session, view);
}

/**
 * @param {HTMLElement} canvas
 * @param {Primitive[]} icon
 */
export function drawIcon(canvas, icon) {
  fitted(contextOf(canvas), sizeOnScreen(canvas), ICON)[0].paint(icon);
}
