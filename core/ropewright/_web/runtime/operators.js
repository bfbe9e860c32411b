// Python's +, - and *, which take sequences and sets as well as numbers. Each tries safe numbers first, for speed.

import { unordered, ValueSet } from "./containers.js";
import { integer, isNumber, minus, plus, times } from "./numbers.js";

/** @typedef {(a: any, b: any) => any} Operator */

const MAX = Number.MAX_SAFE_INTEGER;

/** @type {Operator} */
export function add(a, b) {
  if (typeof a === "number" && typeof b === "number") {
    const sum = a + b;
    if (sum <= MAX && sum >= -MAX) return sum;
  }
  if (Array.isArray(a)) return [...a, ...b];
  return typeof a === "string" && typeof b === "string" ? a + b : plus(a, b);
}

/** @type {Operator} */
export function sub(a, b) {
  if (typeof a === "number" && typeof b === "number") {
    const difference = a - b;
    if (difference <= MAX && difference >= -MAX) return difference;
  }
  if (typeof a === "boolean" && typeof b === "boolean") return Number(a) - Number(b);
  return a instanceof ValueSet ? discardAll(a.union(), b) : minus(a, b);
}

/** @type {Operator} */
export function mul(a, b) {
  if (typeof a === "number" && typeof b === "number") {
    const product = a * b;
    if (product <= MAX && product >= -MAX) return product + 0;
  }
  if (!isNumber(a)) return repeated(a, b);
  return isNumber(b) ? times(a, b) : repeated(b, a);
}

/** @type {Operator} */
function repeated(sequence, count) {
  if (typeof sequence === "string") return repeated([sequence], count).join("");
  const result = [];
  for (let left = integer(count); left > 0; left--) for (const each of sequence) result.push(each);
  return result;
}

/** @type {Operator} */
function discardAll(members, unwanted) {
  for (const each of unordered(unwanted)) members.discard(each);
  return members;
}

/** @type {Operator} `+=` changes a list itself. */
export function addInPlace(a, b) {
  if (!Array.isArray(a)) return add(a, b);
  for (const each of a === b ? [...b] : b) a.push(each);
  return a;
}

/** @type {Operator} `-=` changes a set itself, unless that is frozen. */
export function subInPlace(a, b) {
  return typeof a === "object" && a instanceof ValueSet && !a.isFrozen ? discardAll(a, b) : sub(a, b);
}
