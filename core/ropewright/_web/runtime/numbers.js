// Python's arithmetic. An integer is a Number while it is safe, and a BigInt only beyond, so that equal integers are
// identical. A float is a Number. No result is -0, which adding 0 sees to.

/** @typedef {number | bigint} Int */

const MAX = Number.MAX_SAFE_INTEGER;
const BIG_MAX = BigInt(MAX);
const BIG_MIN = -BIG_MAX;

/** @param {bigint} value */
function narrow(value) {
  return value <= BIG_MAX && value >= BIG_MIN ? Number(value) : value;
}

/** @param {any} value An integer or a boolean. Anything else is a fault of the rules, and must not pass for 0. */
function widen(value) {
  if (typeof value === "bigint") return value;
  if (typeof value === "number" || typeof value === "boolean") return BigInt(value);
  throw new TypeError("not a number");
}

/** @param {Int} divisor */
function requireNonZero(divisor) {
  if (divisor === 0) throw new RangeError("division by zero");
}

/** @type {(a: any, b: any) => any} It joins sequences too. */
export function add(a, b) {
  if (typeof a === "number" && typeof b === "number") {
    const sum = a + b;
    if (sum <= MAX && sum >= -MAX) return sum;
  }
  if (typeof a === "object") return [...a, ...b];
  return typeof a === "string" ? a + b : narrow(widen(a) + widen(b));
}

/** @type {(a: any, b: any) => any} It takes one set from another too. */
export function sub(a, b) {
  if (typeof a === "number" && typeof b === "number") {
    const difference = a - b;
    if (difference <= MAX && difference >= -MAX) return difference;
  }
  if (typeof a === "boolean" && typeof b === "boolean") return Number(a) - Number(b);
  return typeof a === "object" ? a.difference(b) : narrow(widen(a) - widen(b));
}

/** @type {(a: Int, b: Int) => Int} */
export function mul(a, b) {
  if (typeof a === "number" && typeof b === "number") {
    const product = a * b;
    if (product <= MAX && product >= -MAX) return product + 0;
  }
  return narrow(widen(a) * widen(b));
}

/** @type {(a: Int, b: Int) => number} Beyond safe integers its last bit may differ from Python's. */
export function div(a, b) {
  requireNonZero(b);
  return Number(a) / Number(b) + 0;
}

/** @type {(a: Int, b: Int) => Int} A quotient of safe integers is never rounded up to a whole number. */
export function floorDiv(a, b) {
  requireNonZero(b);
  if (typeof a === "number" && typeof b === "number") return Math.floor(a / b) + 0;
  const top = widen(a);
  const bottom = widen(b);
  const quotient = top / bottom;
  return narrow(top < 0n !== bottom < 0n && quotient * bottom !== top ? quotient - 1n : quotient);
}

/** @type {(a: Int, b: Int) => Int} It has the sign of the divisor. */
export function mod(a, b) {
  requireNonZero(b);
  const rest = typeof a === "number" && typeof b === "number" ? (a % b) + 0 : narrow(widen(a) % widen(b));
  return rest !== 0 && rest < 0 !== b < 0 ? add(rest, b) : rest;
}

/** @type {(a: Int, b: Int) => Int[]} */
export function divmod(a, b) {
  return [floorDiv(a, b), mod(a, b)];
}

/** @type {(base: Int, exponent: number) => Int} */
export function pow(base, exponent) {
  return exponent === 2 ? mul(base, base) : narrow(widen(base) ** widen(exponent));
}

/** @type {(value: Int, bits: number) => Int} */
export function shiftLeft(value, bits) {
  return value === 1 && bits < 31 ? 1 << bits : narrow(widen(value) << widen(bits));
}

/** @type {(value: Int, bits: number) => Int} */
export function shiftRight(value, bits) {
  return floorDiv(value, shiftLeft(1, bits));
}

/** @type {(value: Int) => Int} */
export function abs(value) {
  return value < 0 ? -value : value;
}

/** @type {(value: Int) => number} */
export function bitLength(value) {
  return value === 0 ? 0 : abs(value).toString(2).length;
}

/** @type {(a: Int, b: Int) => Int} */
export function gcd(a, b) {
  return b === 0 ? abs(a) : gcd(b, mod(a, b));
}

/** @type {(value: Int) => Int} */
export function isqrt(value) {
  if (value < 0) throw new RangeError("the square root of a negative number");
  if (value < 2 ** 52) return Math.floor(Math.sqrt(Number(value)));
  // Newton's first step lands on or above the root from any guess, and the later ones fall to it.
  const square = widen(value);
  let root = BigInt(Math.floor(Math.sqrt(Number(value))));
  do root = (root + square / root) >> 1n;
  while (root * root > square);
  return narrow(root);
}

/** @type {(value: Int, digits?: number) => Int} A tie goes to the even neighbour. */
export function round(value, digits) {
  if (typeof value === "bigint") return value;
  if (digits === undefined) {
    const nearest = Math.round(value);
    return (nearest - value === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest) + 0;
  }
  // toFixed works from the exact value too, and differs only at a tie, which is an odd multiple of a power of two.
  const isTie = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  return isTie ? Number(round(value * 10 ** digits)) / 10 ** digits : Number(value.toFixed(digits)) + 0;
}

/** @type {(y: Int, x: Int) => number} */
export function atan2(y, x) {
  return Math.atan2(Number(y), Number(x));
}

/** @type {(radians: number) => number} */
export function degrees(radians) {
  return radians * (180 / Math.PI);
}

export const sqrt = Math.sqrt;
