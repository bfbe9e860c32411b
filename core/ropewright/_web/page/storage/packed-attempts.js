// Packs the attempts at a level for storage, without loss.
//
// Every attempt has its inputs from tick 0, so after a rewind or a retry most of them are those of the attempt before.
// A packed attempt holds only the rest, as text, in which each point is the difference from the last.

import { byAxis, minus, plus } from "../geometry.js";

/**
 * @import { XY } from "../geometry.js"
 * @import { Attempt, HeldInput } from "../play/recording.js"
 *
 * @typedef {Pick<Attempt, "level" | "name" | "fingerprint" | "hash">} PlayedLevel
 *
 * @typedef {object} PackedAttempt
 * @property {[Attempt["outcome"], string | null, string | null, number, number, XY]} facts
 * @property {string} trail
 * @property {number[]} [jumps]
 * @property {number} shared How many characters at the start of its inputs are those of the attempt before.
 * @property {string} inputs The remaining characters.
 */

// The letter that begins each input: it heads for a point, moves in a direction, or waits.
const KINDS = /** @type {const} */ (["to", "move"]);
const LETTERS = "TMW";

/**
 * Each input is a letter and numbers in base 36: any step from the last point of its kind, and any count of ticks.
 * @param {HeldInput[]} inputs
 * @param {number} scale The points are whole numbers once they are multiplied by it.
 */
function encode(inputs, scale) {
  /** @type {XY[]} */
  const last = KINDS.map(() => [0, 0]);
  const texts = inputs.map((input) => {
    const kind = KINDS.findIndex((name) => input[name]);
    const numbers = input.ticks ? [input.ticks] : [];
    const point = input[KINDS[kind]];
    if (point) {
      const whole = byAxis((axis) => Math.round(point[axis] * scale));
      numbers.unshift(...minus(whole, last[kind]));
      last[kind] = whole;
    }
    return LETTERS.at(kind) + numbers.map((number) => number.toString(36)).join();
  });
  return texts.join("");
}

/**
 * @param {string} text
 * @param {number} scale
 * @returns {HeldInput[]}
 */
function decode(text, scale) {
  /** @type {XY[]} */
  const last = KINDS.map(() => [0, 0]);
  return [...text.matchAll(/([TMW])([^TMW]*)/g)].map(([, letter, rest]) => {
    const kind = LETTERS.indexOf(letter);
    const numbers = rest ? rest.split(",").map((digits) => Number.parseInt(digits, 36)) : [];
    /** @type {HeldInput} */
    const input = {};
    if (KINDS[kind]) {
      const [x, y] = numbers.splice(0, 2);
      last[kind] = plus(last[kind], [x, y]);
      input[KINDS[kind]] = byAxis((axis) => last[kind][axis] / scale);
    }
    if (numbers.length) input.ticks = numbers[0];
    return input;
  });
}

/** @type {(earlier: string, attempt: PackedAttempt) => string} */
const wholeInputs = (earlier, { shared, inputs }) => earlier.slice(0, shared) + inputs;

/**
 * Return the list with one more attempt.
 * @param {PackedAttempt[]} list
 * @param {Attempt} attempt
 * @returns {PackedAttempt[]}
 */
export function withAttempt(list, { outcome, cause, by, ticks, from, end, trail, jumps, inputs }) {
  const [earlier, text] = [list.reduce(wholeInputs, ""), encode(inputs, 100)];
  let shared = 0;
  while (shared < text.length && text[shared] === earlier[shared]) shared++;
  const places = trail.map((to) => ({ to }));
  const way = { trail: encode(places, 1), jumps, shared, inputs: text.slice(shared) };
  return [...list, { facts: [outcome, cause, by, ticks, from, end], ...way }];
}

/**
 * Return the list without its first attempt. The second takes over the inputs that it shared.
 * @param {PackedAttempt[]} list
 */
export function withoutFirst([first, second, ...rest]) {
  return second ? [{ ...second, shared: 0, inputs: wholeInputs(first.inputs, second) }, ...rest] : [];
}

/**
 * Return a function for each attempt, which unpacks it. Unpacking them all at once could take too much memory.
 * @param {PlayedLevel} played
 * @param {PackedAttempt[]} list
 * @returns {(() => Attempt)[]}
 */
export function unpackers(played, list) {
  return list.map(({ facts: [outcome, cause, by, ticks, from, end], trail, jumps }, index) => () => {
    const inputs = decode(list.slice(0, index + 1).reduce(wholeInputs, ""), 100);
    const places = decode(trail, 1).map(({ to }) => /** @type {XY} */ (to));
    return { ...played, outcome, cause, by, ticks, from, end, trail: places, ...(jumps && { jumps }), inputs };
  });
}

/**
 * Say whether a stored value is a list of packed attempts.
 * @param {any} list
 */
export function isPacked(list) {
  /** @param {any} each */
  const isAttempt = (each) =>
    Array.isArray(each?.facts) && [each.trail, each.inputs].every((t) => typeof t === "string");
  return Array.isArray(list) && list.every(isAttempt);
}
