// Python's built-in functions on sequences. Those that Python makes lazy are lazy here too.

import { Dict, item, len, truth, unordered, View } from "./containers.js";
import { integer } from "./numbers.js";
import { add, sub } from "./operators.js";

/** @param {boolean} holds */
export function assert(holds) {
  if (!holds) throw new Error("an assertion of the rules failed");
}

/** @type {any[]} */
const NOTHING = [];
const DONE = { done: true, value: null };

/** A Python iterator. Unlike a generator of JavaScript's, it stays open when a loop over it is left early. */
class Lazy {
  /** @param {() => any} next */
  constructor(next) {
    this.next = next;
  }

  [Symbol.iterator]() {
    return this;
  }
}

/** An iterator over an array, which is quicker to make and to call than the array's own. */
class Cursor {
  /** @param {any[]} items */
  constructor(items) {
    this.items = items;
    this.place = 0;
  }

  next() {
    const done = this.place >= this.items.length;
    if (done) this.items = NOTHING;
    return { done, value: done ? null : this.items[this.place++] };
  }
}

/** @type {(items: any) => Iterator<any>} */
const start = (items) => (Array.isArray(items) ? new Cursor(items) : items[Symbol.iterator]());

/** @param {any} items */
export function iter(items) {
  const source = start(items);
  return new Lazy(() => source.next());
}

/** @type {(iterator: Iterator<any>, otherwise?: any) => any} */
export function next(iterator, otherwise) {
  const { done, value } = iterator.next();
  if (done && otherwise === undefined) throw new RangeError("nothing comes next");
  return done ? otherwise : value;
}

/** @param {any} sequence */
export function reversed(sequence) {
  const items = sequence instanceof Dict || sequence instanceof View ? [...sequence] : sequence;
  let place = len(items);
  return new Lazy(() => {
    place = place <= len(items) ? place - 1 : -1;
    return place < 0 ? DONE : { done: false, value: item(items, place) };
  });
}

/** @param {any} items */
export function enumerate(items) {
  const source = start(items);
  let place = 0;
  return new Lazy(() => {
    const { done, value } = source.next();
    return done ? DONE : { done: false, value: [place++, value] };
  });
}

/** @type {(first: any, stop?: any, step?: any) => Lazy} The translator allows it only as the sequence of a loop. */
export function range(first, stop, step = 1) {
  if (stop === undefined) return range(0, first);
  if (integer(step) === 0) throw new RangeError("a range cannot have a step of zero");
  const end = integer(stop);
  let value = sub(integer(first), step);
  return new Lazy(() => {
    value = add(value, step);
    return { done: step > 0 ? value >= end : value <= end, value };
  });
}

/** @type {(sequences: any[], strict?: any) => Lazy} */
export function zip(sequences, strict) {
  const sources = sequences.map(start);
  return new Lazy(() => {
    const row = [];
    for (const source of sources) {
      const { done, value } = source.next();
      if (done) break;
      row.push(value);
    }
    if (row.length > 0 && row.length === sources.length) return { done: false, value: row };
    if (truth(strict) && (row.length > 0 || sources.slice(1).some((source) => !source.next().done))) {
      throw new RangeError("the lengths differ");
    }
    return DONE;
  });
}

/** @param {any} items */
export function pairwise(items) {
  const source = start(items);
  /** @type {IteratorResult<any> | undefined} */
  let last;
  return new Lazy(() => {
    const before = last ?? source.next();
    last = before.done ? before : source.next();
    return last.done ? DONE : { done: false, value: [before.value, last.value] };
  });
}

/** @type {(items?: Iterable<any>) => any[]} */
export const list = (items = []) => [...items];

/** @param {any} items They must be integers, since versions of Python differ in how they add up floats. */
export function sum(items) {
  let total = 0;
  for (const each of unordered(items)) total = add(total, integer(each));
  return total;
}

/** @param {any} items */
export function any(items) {
  for (const each of unordered(items)) if (truth(each)) return true;
  return false;
}

/** @param {any} items */
export function all(items) {
  for (const each of unordered(items)) if (!truth(each)) return false;
  return true;
}
