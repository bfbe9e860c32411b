// The rest of Python that the rules use. Those that Python makes lazy give arrays here.

import { truth, unordered } from "./containers.js";
import { add } from "./numbers.js";

/** It is no Error, since the rules catch what they raise, and a stack trace is slow to make. */
export class Exception {}

/** @param {boolean} holds */
export function assert(holds) {
  if (!holds) throw new Error("an assertion of the rules failed");
}

/** @type {(callee: any, values: any[]) => any} For a callee that may be a class. */
export function call(callee, values) {
  const isClass = Object.getOwnPropertyDescriptor(callee, "prototype")?.writable === false;
  return isClass ? new callee(...values) : callee(...values);
}

/** @type {(a: any, b: any) => any} `+=`, which changes a list itself. */
export function addInPlace(a, b) {
  if (!Array.isArray(a)) return add(a, b);
  for (const each of a === b ? [...b] : b) a.push(each);
  return a;
}

/** @type {(items: Iterable<any>) => any[]} */
export const list = (items) => [...items];
/** @type {(items: Iterable<any>) => any[]} */
export const indexable = (items) => (Array.isArray(items) ? items : [...items]);
/** @type {(items: Iterable<any>) => any[]} */
export const reversed = (items) => [...items].reverse();
/** @type {(items: Iterable<any>) => any[][]} */
export const enumerate = (items) => [...items].map((each, place) => [place, each]);
/** @type {(keeps: ((item: any) => any) | null, items: Iterable<any>) => any[]} */
export const filter = (keeps, items) => [...items].filter((each) => truth(keeps ? keeps(each) : each));
/** @type {(items: any) => any} */
export const sum = (items) => [...unordered(items)].reduce((total, each) => add(total, each), 0);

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

/** @type {(generator: Iterator<any>, otherwise?: any) => any} */
export function next(generator, otherwise) {
  const { done, value } = generator.next();
  if (done && otherwise === undefined) throw new RangeError("nothing comes next");
  return done ? otherwise : value;
}

/** @type {(sequences: Iterable<any>[], strict?: boolean) => any[][]} */
export function zip(sequences, strict) {
  const columns = sequences.map(indexable);
  const count = columns.reduce((least, column) => Math.min(least, column.length), columns[0]?.length ?? 0);
  if (strict && columns.some((column) => column.length > count)) throw new RangeError("the lengths differ");
  const rows = [];
  for (let place = 0; place < count; place++) rows.push(columns.map((column) => column[place]));
  return rows;
}

/** @type {(items: Iterable<any>) => any[][]} */
export function pairwise(items) {
  const copy = [...items];
  return copy.slice(1).map((each, place) => [copy[place], each]);
}
