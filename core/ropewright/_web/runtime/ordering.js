// Python's equality and order, and the functions that rest on them.

import { Dict, item, len, truth, unordered, ValueSet, View } from "./containers.js";
import { isNumber } from "./numbers.js";

/** @typedef {(a: any, b: any) => boolean} Comparison */

/** @type {Comparison} */
export const eq = (a, b) => a === b || ((typeof a !== "number" || typeof b !== "number") && areAlike(a, b));

/** @type {Comparison} Return whether two values that are not identical are equal all the same. */
function areAlike(a, b) {
  if (typeof a === "string") return false;
  if (Array.isArray(a)) {
    if (!Array.isArray(b) || a.length !== b.length) return false;
    for (let place = 0; place < a.length; place++) if (!eq(a[place], b[place])) return false;
    return true;
  }
  if (isNumber(a)) return isNumber(b) && a <= b && a >= b;
  if (a instanceof View || b instanceof View) throw new TypeError("the views of a dict cannot be compared");
  if (a instanceof ValueSet) return b instanceof ValueSet && a.length === b.length && a.isWithin(b);
  if (!(a instanceof Dict && b instanceof Dict) || a.length !== b.length) return false;
  return [...a.items()].every(([key, value]) => b.has(key) && eq(value, b.at(key)));
}

/** @param {string} text JavaScript would order it by UTF-16 units instead. */
const codePoints = (text) => Array.from(text, (character) => character.codePointAt(0));

/** @type {(a: any, b: any) => number} Return less than 0 if `a` comes first, and NaN if the two have no order. */
function compare(a, b) {
  if (isNumber(a) && isNumber(b)) return a < b ? -1 : a > b ? 1 : a <= b ? 0 : NaN;
  if (Array.isArray(a) && Array.isArray(b)) {
    for (let place = 0; place < a.length && place < b.length; place++) {
      if (!eq(a[place], b[place])) return compare(a[place], b[place]);
    }
    return a.length - b.length;
  }
  if (typeof a === "string" && typeof b === "string") return compare(codePoints(a), codePoints(b));
  if (a instanceof ValueSet && b instanceof ValueSet) return a.isWithin(b) || b.isWithin(a) ? a.length - b.length : NaN;
  throw new TypeError("these two values have no order");
}

/** @type {Comparison} */
export const ne = (a, b) => !eq(a, b);
/** @type {Comparison} */
export const lt = (a, b) => (typeof a === "number" && typeof b === "number" ? a < b : compare(a, b) < 0);
/** @type {Comparison} */
export const le = (a, b) => (typeof a === "number" && typeof b === "number" ? a <= b : compare(a, b) <= 0);
/** @type {Comparison} */
export const gt = (a, b) => (typeof a === "number" && typeof b === "number" ? a > b : compare(a, b) > 0);
/** @type {Comparison} */
export const ge = (a, b) => (typeof a === "number" && typeof b === "number" ? a >= b : compare(a, b) >= 0);

/** @typedef {(item: any) => any} Key */

/** @type {(items: any, beats: Comparison, key?: Key, otherwise?: any) => any} Of equals, the first is kept. */
function best(items, beats, key, otherwise) {
  let winner = otherwise;
  let record;
  for (const each of unordered(items)) {
    const score = key ? key(each) : each;
    if (record === undefined || beats(score, record)) {
      winner = each;
      record = score;
    }
  }
  if (winner === undefined) throw new RangeError("nothing to choose from");
  return winner;
}

/** @type {(items: any, key?: Key, otherwise?: any) => any} */
export const min = (items, key, otherwise) => best(items, lt, key, otherwise);
/** @type {(items: any, key?: Key, otherwise?: any) => any} */
export const max = (items, key, otherwise) => best(items, gt, key, otherwise);
/** @type {(a: any, b: any) => any} */
export const lesser = (a, b) => (lt(b, a) ? b : a);
/** @type {(a: any, b: any) => any} */
export const greater = (a, b) => (gt(b, a) ? b : a);

/** @type {(items: any, key?: Key, reverse?: any) => any[]} Equals keep their order, in reverse too. */
export function sorted(items, key, reverse) {
  const direction = truth(reverse) ? -1 : 1;
  const copy = [...unordered(items)];
  if (!key) return copy.length < 2 ? copy : copy.sort((a, b) => direction * compare(a, b));
  const scored = copy.map((each) => [key(each), each]);
  return scored.sort((a, b) => direction * compare(a[0], b[0])).map((pair) => pair[1]);
}

/** @type {(sequence: any[], value: any) => number} */
export function bisectRight(sequence, value) {
  let low = 0;
  let high = len(sequence);
  while (low < high) {
    const middle = (low + high) >> 1;
    if (lt(value, item(sequence, middle))) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** @type {(items: any[], value: any) => number} Return the place of the first equal item, or -1. */
export function indexOf(items, value) {
  for (let place = 0; place < items.length; place++) if (eq(items[place], value)) return place;
  return -1;
}

/** @type {Comparison} */
export function isIn(value, container) {
  if (Array.isArray(container)) return indexOf(container, value) >= 0;
  if (container instanceof Dict || container instanceof ValueSet) return container.has(value);
  if (typeof container === "string") return container.includes(value);
  for (const each of container) if (eq(each, value)) return true;
  return false;
}
