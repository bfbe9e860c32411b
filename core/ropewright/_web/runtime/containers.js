// Python's containers. Lists and tuples are both arrays. Dicts and sets find a tuple by its value.

/** A named tuple. */
export class Tuple extends Array {}

/** @param {any} part */
function isSmall(part) {
  return typeof part === "boolean" || (Number.isInteger(part) && Math.abs(part) < 2 ** 24);
}

/** @type {(key: any) => any} What stands for the key in a Map. A point is a fraction, which is quicker than text. */
function hash(key) {
  if (typeof key === "number") return key;
  if (typeof key === "string") return JSON.stringify(key);
  if (!Array.isArray(key)) return typeof key === "boolean" ? Number(key) : key;
  if (key.length === 2 && isSmall(key[0]) && isSmall(key[1])) return Number(key[0]) * 2 ** 26 + Number(key[1]) + 0.25;
  let text = "(";
  for (const part of key) {
    const each = hash(part);
    if (typeof each === "object" && each !== null) throw new TypeError("a tuple as a key may hold only plain values");
    text += `${each},`;
  }
  return `${text})`;
}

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
}

/** Its entries are pairs of a key and a value. */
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

  /** @type {(key: any, value: any) => void} */
  set(key, value) {
    this.entries.set(hash(key), [key, value]);
  }

  /** @type {(key: any, otherwise?: any) => any} */
  pop(key, otherwise) {
    const value = otherwise === undefined ? this.at(key) : this.get(key, otherwise);
    this.entries.delete(hash(key));
    return value;
  }

  /** @type {(key: any, value: any) => any} */
  setdefault(key, value) {
    if (!this.has(key)) this.set(key, value);
    return this.at(key);
  }

  /** @param {Dict} other */
  update(other) {
    for (const [key, value] of other.items()) this.set(key, value);
  }

  items() {
    return [...this.entries.values()];
  }

  values() {
    return this.items().map((entry) => entry[1]);
  }

  [Symbol.iterator]() {
    return this.items()
      .map((entry) => entry[0])
      .values();
  }
}

// The translator writes the commonest indices plainly, whatever is indexed.
for (const key of [0, 1, 2, 3]) {
  Object.defineProperty(Dict.prototype, key, {
    get() {
      return this.at(key);
    },
  });
}

/** It cannot be iterated over, so that no rule depends on the order of Python's sets. */
export class ValueSet extends Keyed {
  /** @param {any} member */
  add(member) {
    this.entries.set(hash(member), member);
  }

  /** @param {any} member */
  discard(member) {
    this.entries.delete(hash(member));
  }

  /** @param {any} others */
  union(others) {
    return set([...unordered(this), ...unordered(others)]);
  }

  /** @param {ValueSet} others */
  difference(others) {
    return set([...unordered(this)].filter((member) => !others.has(member)));
  }
}

/** @type {(items: any) => Iterable<any>} For work whose result does not depend on the order. */
export function unordered(items) {
  return items instanceof ValueSet ? items.entries.values() : items;
}

/** @param {any} members */
export function set(members = []) {
  const made = new ValueSet();
  for (const member of unordered(members)) made.add(member);
  return made;
}

/** @param {Iterable<any[]>} pairs */
export function dict(pairs) {
  const made = new Dict();
  for (const pair of pairs) made.set(pair[0], pair[1]);
  return made;
}

/** @param {Iterable<any>} keys */
export function fromKeys(keys) {
  return dict([...keys].map((key) => [key, null]));
}

/** It is lazy, since a range may be huge and only asked for its length or a member. */
export class Range {
  /** @param {number} start @param {number} stop @param {number} step */
  constructor(start, stop, step) {
    this.start = start;
    this.step = step;
    this.length = Math.max(0, Math.ceil((stop - start) / step));
  }

  /** @param {number} value */
  has(value) {
    const place = (value - this.start) / this.step;
    return Number.isInteger(place) && place >= 0 && place < this.length;
  }

  [Symbol.iterator]() {
    let place = 0;
    return { next: () => ({ done: place >= this.length, value: this.start + this.step * place++ }) };
  }
}

/** @type {(start: number, stop?: number, step?: number) => Range} */
export function range(start, stop, step = 1) {
  return stop === undefined ? new Range(0, start, 1) : new Range(start, stop, step);
}

/** @type {(container: any) => number} */
export function len(container) {
  return typeof container === "string" ? [...container].length : container.length;
}

/** @type {(value: any) => boolean} An object of the rules' own is true, even if it has a `length`. */
export function truth(value) {
  if (typeof value !== "object" || value === null) return Boolean(value);
  return Array.isArray(value) || value instanceof Keyed || value instanceof Range ? value.length > 0 : true;
}

/** @type {(sequence: any[], index: number) => number} */
function placeIn(sequence, index) {
  const place = index < 0 ? index + sequence.length : Number(index);
  if (!(place >= 0 && place < sequence.length)) throw new RangeError(`no index ${index}`);
  return place;
}

/** @type {(container: any, key: any) => any} */
export function item(container, key) {
  return container instanceof Dict ? container.at(key) : container[placeIn(container, key)];
}

/** Assigning to its `value` sets the item. So an item can stand wherever JavaScript takes a variable. */
class Slot {
  /** @param {any} container @param {any} key */
  constructor(container, key) {
    this.container = container;
    this.key = key;
  }

  /** @param {any} value */
  set value(value) {
    if (this.container instanceof Dict) this.container.set(this.key, value);
    else this.container[placeIn(this.container, this.key)] = value;
  }
}

/** @type {(container: any, key: any) => Slot} */
export function slot(container, key) {
  return new Slot(container, key);
}

/** @type {(sequence: any[], start: number | null, stop: number | null, step: number | null) => any[]} */
export function slice(sequence, start, stop, step) {
  const stride = step ?? 1;
  const [low, high] = stride > 0 ? [0, sequence.length] : [-1, sequence.length - 1];
  /** @param {number} index */
  const clamped = (index) => Math.max(low, Math.min(high, index < 0 ? index + sequence.length : index));
  const first = start === null ? (stride > 0 ? low : high) : clamped(start);
  const end = stop === null ? (stride > 0 ? high : low) : clamped(stop);
  const part = [];
  for (let place = first; stride > 0 ? place < end : place > end; place += stride) part.push(sequence[place]);
  return part;
}

/** @type {(sequence: any[], value: any) => void} */
export function append(sequence, value) {
  sequence.push(value);
}

/** @type {(container: any, key?: any, otherwise?: any) => any} */
export function pop(container, key = -1, otherwise = undefined) {
  if (container instanceof Dict) return container.pop(key, otherwise);
  const place = placeIn(container, key);
  return key === -1 ? container.pop() : container.splice(place, 1)[0];
}
