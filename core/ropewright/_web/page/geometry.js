// Points and boxes, for drawing and steering. No rule of play uses these.

/**
 * @typedef {readonly [number, number]} XY
 * @typedef {readonly [number, number, number, number]} Box Left, top, right and bottom.
 */

export const TURN = 2 * Math.PI;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(part: (axis: number) => number) => XY} */
export const byAxis = (part) => [part(0), part(1)];

/** @type {(a: XY, b: XY) => XY} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];

/** @type {(a: XY, b: XY) => XY} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];

/** @type {(a: XY, factor: number) => XY} */
export const times = (a, factor) => [a[0] * factor, a[1] * factor];

/** @type {(a: XY, b: XY) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(length: number, angle: number) => XY} */
export const polar = (length, angle) => [length * Math.cos(angle), length * Math.sin(angle)];

/** @type {(box: Box) => XY} */
export const middleOf = (box) => byAxis((axis) => (box[axis] + box[axis + 2]) / 2);

/** @type {(box: Box) => XY} */
export const sizeOf = (box) => byAxis((axis) => box[axis + 2] - box[axis]);

/** @type {(box: Box, point: XY, reach: number) => boolean} */
export const isNear = (box, [x, y], reach) =>
  x + reach >= box[0] && y + reach >= box[1] && x - reach <= box[2] && y - reach <= box[3];

/** @type {(a: Box, b: Box) => boolean} */
export const overlaps = (a, b) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

/** @type {(points: readonly XY[]) => Box} Return the least box that holds the points. With none, it meets nothing. */
export function boxOf(points) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  return [left, top, right, bottom];
}
