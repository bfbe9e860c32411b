// Python's +, - and *, which take sequences and sets as well as numbers.
// Each deals with safe numbers itself and leaves the rest to another function, so that it is small enough to inline.

import { unordered, ValueSet } from "./containers.js";
import { integer, isNumber, minus, plus, times } from "./numbers.js";

/** @typedef {(a: any, b: any) => any} Operator */

/** @type {Operator} */
export function add(a, b) {
  if (typeof a === "number" && typeof b === "number") {
    const sum = a + b;
    if (sum < 2 ** 53 && sum > -(2 ** 53)) return sum;
  }
  return joined(a, b);
}

/** @type {Operator} */
function joined(a, b) {
  if (Array.isArray(a)) return [...a, ...b];
  return typeof a === "string" && typeof b === "string" ? a + b : plus(a, b);
}

/** @type {Operator} */
export function sub(a, b) {
  if (typeof a === "number" && typeof b === "number") {
    const difference = a - b;
    if (difference < 2 ** 53 && difference > -(2 ** 53)) return difference;
  }
  return without(a, b);
}

/** @type {Operator} */
function without(a, b) {
  if (typeof a === "boolean" && typeof b === "boolean") return Number(a) - Number(b);
  if (!(a instanceof ValueSet)) return minus(a, b);
  const rest = a.union();
  for (const each of unordered(b)) rest.discard(each);
  return rest;
}

/** @type {Operator} */
export function mul(a, b) {
  if (typeof a === "number" && typeof b === "number") {
    const product = a * b;
    if (product < 2 ** 53 && product > -(2 ** 53)) return product + 0;
  }
  return multiplied(a, b);
}

/** @type {Operator} */
function multiplied(a, b) {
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

/** @type {Operator} `+=` changes a list itself. */
export function addInPlace(a, b) {
  if (!Array.isArray(a)) return add(a, b);
  for (const each of a === b ? [...b] : b) a.push(each);
  return a;
}
