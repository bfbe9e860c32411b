// Reads the tagged JSON in which Python writes the records of the translated packages.

import { dict } from "./containers.js";
import { RECORDS } from "./rules.js";

/**
 * Return the value that some data stands for. An object in it has one key, which says how to read its value.
 * @param {any} data
 * @param {Record<string, (place: number) => any>} references What further keys stand for.
 * @returns {any}
 */
export function decode(data, references = {}) {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map((item) => decode(item, references));
  const [[tag, value]] = Object.entries(data);
  if (tag === "int") return BigInt(value);
  if (tag in references) return references[tag](value);
  const items = decode(value, references);
  return tag === "dict" ? dict(items) : new RECORDS[tag](...items);
}
