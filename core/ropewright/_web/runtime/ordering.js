// Python's equality and order, and the functions that rest on them.

import { Dict, unordered, ValueSet } from "./containers.js";

/** @type {(a: any, b: any) => boolean} */
export function eq(a, b) {
  if (a === b) return true;
  if (typeof a !== "object" || a === null) {
    return typeof a === "boolean" ? Number(a) === b : typeof b === "boolean" && Number(b) === a;
  }
  if (Array.isArray(a)) {
    if (!Array.isArray(b) || a.length !== b.length) return false;
    for (let place = 0; place < a.length; place++) if (!eq(a[place], b[place])) return false;
    return true;
  }
  if (a instanceof ValueSet) return b instanceof ValueSet && a.length === b.length && a.difference(b).length === 0;
  if (!(a instanceof Dict && b instanceof Dict) || a.length !== b.length) return false;
  return a.items().every(([key, value]) => b.has(key) && eq(value, b.at(key)));
}

/** @param {string} text JavaScript would order it by UTF-16 units instead. */
function codePoints(text) {
  return Array.from(text, (character) => character.codePointAt(0));
}

/** @type {(a: any, b: any) => number} Negative if `a` comes first. */
function compare(a, b) {
  if (typeof a === "string") return compare(codePoints(a), codePoints(b));
  if (typeof a !== "object") return a < b ? -1 : a > b ? 1 : 0;
  if (!Array.isArray(a)) throw new TypeError("only numbers, text and sequences have an order");
  for (let place = 0; place < a.length && place < b.length; place++) {
    if (!eq(a[place], b[place])) return compare(a[place], b[place]);
  }
  return a.length - b.length;
}

/** @typedef {(a: any, b: any) => boolean} Comparison */
/** @type {Comparison} */
export const ne = (a, b) => !eq(a, b);
/** @type {Comparison} */
export const lt = (a, b) => (typeof a === "number" ? a < b : compare(a, b) < 0);
/** @type {Comparison} */
export const le = (a, b) => (typeof a === "number" ? a <= b : compare(a, b) <= 0);
/** @type {Comparison} */
export const gt = (a, b) => (typeof a === "number" ? a > b : compare(a, b) > 0);
/** @type {Comparison} */
export const ge = (a, b) => (typeof a === "number" ? a >= b : compare(a, b) >= 0);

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

/** @type {(items: any, key?: Key, reverse?: boolean) => any[]} Equals keep their order, in reverse too. */
export function sorted(items, key, reverse) {
  const direction = reverse ? -1 : 1;
  const copy = [...unordered(items)];
  if (!key) return copy.length < 2 ? copy : copy.sort((a, b) => direction * compare(a, b));
  const scored = copy.map((each) => [key(each), each]);
  return scored.sort((a, b) => direction * compare(a[0], b[0])).map((pair) => pair[1]);
}

/** @type {(sequence: any[], value: any) => number} */
export function bisectRight(sequence, value) {
  let low = 0;
  let high = sequence.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (lt(value, sequence[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** @type {Comparison} */
export function isIn(value, container) {
  return Array.isArray(container) ? container.some((each) => eq(each, value)) : container.has(value);
}

/** @type {(sequence: any[], value: any) => number} */
export function index(sequence, value) {
  const place = sequence.findIndex((each) => eq(each, value));
  if (place < 0) throw new RangeError("the value is not in the list");
  return place;
}
