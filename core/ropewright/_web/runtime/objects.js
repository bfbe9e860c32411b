// Python's objects: classes, attributes, and the methods of the types that JavaScript has of its own.

import { placeIn, Tuple } from "./containers.js";
import { bitLength, integer, isNumber } from "./numbers.js";
import { addInPlace } from "./operators.js";
import { eq, indexOf } from "./ordering.js";

/** The base of every class but a named tuple. An exception is no Error, since a stack trace is slow to make. */
export class Instance {
  static $isClass = true;

  __init__() {}
}

/** @type {(value: any) => any} Return the value of a variable or an attribute, which must have been given one. */
export function bound(value) {
  if (value === undefined) throw new ReferenceError("a variable or an attribute has no value");
  return value;
}

/** @type {(callee: any) => any} Return a function for what may be a class, which JavaScript calls only with `new`. */
export function callable(callee) {
  return callee?.$isClass ? (/** @type {any[]} */ ...values) => new callee(...values) : callee;
}

/** @type {(owner: any, callee: any, values: any[]) => any} Call an attribute, which may be a class. */
export const invoke = (owner, callee, values) =>
  callee.$isClass ? new callee(...values) : callee.apply(owner, values);

/** @type {(exception: any) => any} Return what `raise` throws, which may be given a class. */
export const instance = (exception) => (exception.$isClass ? new exception() : exception);

/** @type {(owner: any, value: any, name: string) => any} Return an attribute. A method keeps its object. */
export function member(owner, value, name) {
  const isMethod = typeof value === "function" && !value.$isClass && !Object.hasOwn(owner, name);
  return isMethod ? value.bind(owner) : bound(value);
}

/** @type {(record: any, changes: object) => any} */
export function replace(record, changes) {
  const { constructor: type } = record;
  /** @type {Map<string, any>} */
  const fields = new Map(type.$fields.map((/** @type {string} */ name) => [name, record[name]]));
  for (const [name, value] of Object.entries(changes)) fields.set(name, value);
  if (fields.size > record.length) throw new TypeError("the named tuple has no such field");
  return new type(...fields.values());
}

/** The methods of a list or a tuple. */
class ListMethods {
  /** @param {any[]} items */
  constructor(items) {
    this.items = items;
  }

  /** @param {any} value */
  append(value) {
    this.items.push(value);
    return null;
  }

  /** @param {Iterable<any>} values */
  extend(values) {
    addInPlace(this.items, values);
    return null;
  }

  /** @param {any} index @param {any} value */
  insert(index, value) {
    this.items.splice(Number(integer(index)), 0, value);
    return null;
  }

  /** @param {any} index */
  pop(index = -1) {
    const place = placeIn(this.items.length, index);
    return index === -1 ? this.items.pop() : this.items.splice(place, 1)[0];
  }

  /** @param {any} value */
  count(value) {
    return [...this.items].filter((each) => eq(each, value)).length;
  }

  /** @param {any} value */
  index(value) {
    const place = indexOf(this.items, value);
    if (place < 0) throw new RangeError("the value is not in the list");
    return place;
  }
}

/**
 * Return the object that has the owner's Python methods.
 * @type {(owner: any, name?: string) => any} The method's name is given if a named tuple may have it as its own.
 */
export function methods(owner, name) {
  if (Array.isArray(owner)) {
    return name && Object.hasOwn(Object.getPrototypeOf(owner), name) && owner instanceof Tuple
      ? owner
      : new ListMethods(owner);
  }
  if (isNumber(owner)) return { bit_length: () => bitLength(owner) };
  return typeof owner === "string" ? {} : owner;
}
