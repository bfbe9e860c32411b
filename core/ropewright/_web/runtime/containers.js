// Python's containers. Lists and tuples are both arrays. Dicts and sets find a key by its value.
// A method that returns None in Python returns null here, since undefined stands for a name that has no value yet.

import { integer } from "./numbers.js";

/** The base of every named tuple. A field may hide any method of an array, so no helper calls those on one. */
export class Tuple extends Array {
  static $isClass = true;

  static get [Symbol.species]() {
    return Array;
  }
}

export const isArray = Array.isArray;

/** @type {WeakMap<object, string>} */
const identities = new WeakMap();
let identityCount = 0;

/** @param {any} part */
function isSmall(part) {
  return typeof part === "boolean" || (Number.isInteger(part) && Math.abs(part) < 2 ** 24);
}

/** @type {(part: any) => string} */
const partOfHash = (part) => `${typeof part === "string" ? JSON.stringify(part) : hash(part)},`;

/**
 * Return what stands for a key in a Map. Making text is slow, so a point is a fraction, and a string that begins with
 * a letter stands for itself. All other text here begins with a sign that comes before the letters.
 * @type {(key: any) => any}
 */
function hash(key) {
  if (typeof key === "number") {
    if (Number.isSafeInteger(key)) return key;
    return Number.isInteger(key) ? BigInt(key) : `#${key}`;
  }
  if (typeof key === "string") return key.charCodeAt(0) > 64 ? key : JSON.stringify(key);
  if (typeof key === "boolean") return Number(key);
  if (typeof key === "bigint" || key === null) return key;
  if (Array.isArray(key)) {
    const isPoint = key.length === 2 && isSmall(key[0]) && isSmall(key[1]);
    if (isPoint) return Number(key[0]) * 2 ** 26 + Number(key[1]) + 0.25;
    let text = "(";
    for (const part of key) text += partOfHash(part);
    return `${text})`;
  }
  if (key instanceof ValueSet) return `<${Array.from(unordered(key), partOfHash).sort().join("")}>`;
  if (!identities.has(key)) identities.set(key, `@${identityCount++}`);
  return identities.get(key);
}

/** What a dict and a set have in common. */
class Keyed {
  /** @type {Map<any, any>} */
  entries = new Map();

  get length() {
    return this.entries.size;
  }

  /** @param {any} key */
  has(key) {
    return this.entries.has(hash(key));
  }

  clear() {
    this.entries.clear();
    return null;
  }
}

/** A loop over a dict. It fails if the dict's size changes. */
class DictIterator {
  /** @param {View} view */
  constructor({ owner, part }) {
    this.map = owner.entries;
    this.size = this.left = this.map.size;
    this.entries = this.map.values();
    this.part = part;
  }

  next() {
    if (this.map.size !== this.size) throw new Error("the dict changed size during a loop");
    const { done, value } = this.entries.next();
    if (!done && this.left-- === 0) throw new Error("the dict's keys changed during a loop");
    return { done, value: done || this.part < 0 ? value : value[this.part] };
  }
}

/** The keys, values or items of a dict. It shows later changes. */
export class View {
  /** @param {Dict} owner @param {number} part The place in each entry, or -1 for all of it. */
  constructor(owner, part) {
    this.owner = owner;
    this.part = part;
  }

  get length() {
    return this.owner.length;
  }

  [Symbol.iterator]() {
    return new DictIterator(this);
  }
}

/** A dict. Its entries are pairs of a key and a value. */
export class Dict extends Keyed {
  /** @type {(key: any, otherwise?: any) => any} */
  get(key, otherwise = null) {
    const entry = this.entries.get(hash(key));
    return entry ? entry[1] : otherwise;
  }

  /** @param {any} key */
  at(key) {
    const entry = this.entries.get(hash(key));
    if (!entry) throw new RangeError(`no key ${hash(key)}`);
    return entry[1];
  }

  /** @type {(key: any, value: any) => void} Of two equal keys, such as 1 and True, the first stays. */
  set(key, value) {
    const hashed = hash(key);
    this.entries.set(hashed, [this.entries.get(hashed)?.[0] ?? key, value]);
  }

  /** @type {(key: any, otherwise?: any) => any} */
  pop(key, otherwise) {
    const value = otherwise === undefined ? this.at(key) : this.get(key, otherwise);
    this.entries.delete(hash(key));
    return value;
  }

  /** @type {(key: any, value?: any) => any} */
  setdefault(key, value = null) {
    if (!this.has(key)) this.set(key, value);
    return this.at(key);
  }

  /** @param {any} pairs Another dict will do too. */
  update(pairs = []) {
    for (const pair of pairs instanceof Dict ? pairs.items() : pairs) {
      const both = unpack(pair, 2);
      this.set(both[0], both[1]);
    }
    return null;
  }

  items() {
    return new View(this, -1);
  }

  keys() {
    return new View(this, 0);
  }

  values() {
    return new View(this, 1);
  }

  [Symbol.iterator]() {
    return this.keys()[Symbol.iterator]();
  }
}

/** A set. It cannot be iterated over, so that no rule depends on the order of Python's sets. */
export class ValueSet extends Keyed {
  /** @param {any} member */
  add(member) {
    const hashed = hash(member);
    if (!this.entries.has(hashed)) this.entries.set(hashed, member);
    return null;
  }

  /** @param {any} member */
  discard(member) {
    this.entries.delete(hash(member));
    return null;
  }

  /** @param {any[]} others */
  update(...others) {
    for (const other of others) for (const member of unordered(other)) this.add(member);
    return null;
  }

  /** @param {any[]} others */
  union(...others) {
    const made = set(this);
    made.update(...others);
    return made;
  }

  /** @param {ValueSet} other */
  isWithin(other) {
    return [...this.entries.keys()].every((hashed) => other.entries.has(hashed));
  }
}

/** @type {(items: any) => Iterable<any>} Return the items for work whose result does not depend on their order. */
export const unordered = (items) => (items instanceof ValueSet ? items.entries.values() : items);

/** @param {any} members */
export function set(members = []) {
  const made = new ValueSet();
  made.update(members);
  return made;
}

/** @param {any} pairs */
export function dict(pairs = []) {
  const made = new Dict();
  made.update(pairs);
  return made;
}

/** @param {Iterable<any>} keys */
export function fromKeys(keys) {
  const made = new Dict();
  for (const key of keys) made.set(key, null);
  return made;
}

/** @type {(value: any) => boolean} */
const isSized = (value) => Array.isArray(value) || value instanceof Keyed || value instanceof View;

/** @type {(container: any) => number} */
export function len(container) {
  return (typeof container === "string" ? characters(container) : container).length;
}

/** @type {(text: any) => string[]} Return text by code point, as Python counts, and not by UTF-16 unit. */
export function characters(text) {
  if (typeof text !== "string") throw new TypeError("this kind of value is not supported here");
  return [...text];
}

/** @type {(value: any) => boolean} An object of the rules' own is true, even if it has a `length`. */
function isFilled(value) {
  if (typeof value !== "object") return Boolean(value) || Number.isNaN(value);
  return !isSized(value) || value.length > 0;
}

/** @type {(value: any) => boolean} It is kept short, so that the JIT compiler always inlines it. */
export const truth = (value) => value === true || (value !== false && value !== null && isFilled(value));

/** @type {(items: any, count: number) => any[]} Return the items as an array, if there are exactly that many. */
export function unpack(items, count) {
  const all = Array.isArray(items) ? items : [...items];
  if (all.length !== count) throw new RangeError(`${all.length} values cannot be unpacked into ${count}`);
  return all;
}

/** @type {(length: number, index: any) => number} */
export function placeIn(length, index) {
  const place = index < 0 ? integer(index) + length : integer(index);
  if (!(place >= 0 && place < length)) throw new RangeError(`no index ${index}`);
  return place;
}

/** @type {(container: any, key: any) => any} */
export function item(container, key) {
  if (Array.isArray(container)) return container[placeIn(container.length, key)];
  return container instanceof Dict ? container.at(key) : item(characters(container), key);
}

/** @type {(value: any, container: any, key: any) => void} The value comes first, as Python works it out first. */
export function setItem(value, container, key) {
  if (container instanceof Dict) container.set(key, value);
  else container[placeIn(container.length, key)] = value;
}

/** @type {(sequence: any, start: any, stop: any, step: any) => any} */
export function slice(sequence, start, stop, step) {
  if (typeof sequence === "string") return slice([...sequence], start, stop, step).join("");
  const stride = Number(step ?? 1);
  if (stride === 0) throw new RangeError("a slice cannot have a step of zero");
  const [low, high] = stride > 0 ? [0, sequence.length] : [-1, sequence.length - 1];
  /** @param {number} index */
  const clamped = (index) => Math.max(low, Math.min(high, index < 0 ? index + sequence.length : index));
  const first = start === null ? (stride > 0 ? low : high) : clamped(Number(start));
  const end = stop === null ? (stride > 0 ? high : low) : clamped(Number(stop));
  const part = [];
  for (let place = first; stride > 0 ? place < end : place > end; place += stride) part.push(sequence[place]);
  return part;
}
