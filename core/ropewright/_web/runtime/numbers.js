// Python's arithmetic. An integer is a Number while it is safe, and a BigInt only beyond, so that equal integers are
// identical. A float is a Number, so one that is whole and safe passes for an integer. That changes no result below
// 2 ** 53. Adding 0 turns -0 into 0, since an integer zero has no sign.

/** @typedef {(a: any, b: any) => any} Operator */

const MAX = Number.MAX_SAFE_INTEGER;
const BIG_MAX = BigInt(MAX);
const BIG_MIN = -BIG_MAX;

/** @param {any} value */
export const isNumber = (value) => typeof value === "number" || typeof value === "bigint" || typeof value === "boolean";

/** @param {any} value */
const isFloat = (value) => typeof value === "number" && !Number.isSafeInteger(value);

/** @param {bigint} value */
const narrow = (value) => (value <= BIG_MAX && value >= BIG_MIN ? Number(value) : value);

/** @param {any} value An integer or a boolean. */
function widen(value) {
  if (typeof value === "bigint") return value;
  if (Number.isSafeInteger(value) || typeof value === "boolean") return BigInt(value);
  throw new TypeError("an integer is needed");
}

/** @type {(value: any) => any} Return an integer or a boolean as an integer, and refuse anything else. */
export const integer = (value) => (Number.isSafeInteger(value) ? value : narrow(widen(value)));

/** @type {(value: any) => number} */
export function float(value) {
  if (typeof value === "number") return value;
  const nearest = Number(widen(value));
  if (!Number.isFinite(nearest)) throw new RangeError("the integer is too large for a float");
  return nearest;
}

/** @type {(value: any, toWhole?: (value: number) => number) => any} */
export function int(value, toWhole = Math.trunc) {
  if (typeof value !== "number") return integer(value);
  const whole = toWhole(value) + 0;
  return Number.isSafeInteger(whole) ? whole : BigInt(whole);
}

/** @param {any} value */
export const floor = (value) => int(value, Math.floor);
/** @param {any} value */
export const ceil = (value) => int(value, Math.ceil);

/** @param {any} divisor */
function requireNonZero(divisor) {
  if (divisor === 0 || divisor === false) throw new RangeError("division by zero");
}

/** @type {(a: any, b: any) => boolean} */
const areNumbers = (a, b) => typeof a === "number" && typeof b === "number";

/** @type {Operator} */
export function plus(a, b) {
  if (areNumbers(a, b) && Math.abs(a + b) <= MAX) return a + b;
  return isFloat(a) || isFloat(b) ? float(a) + float(b) : narrow(widen(a) + widen(b));
}

/** @type {Operator} */
export function minus(a, b) {
  if (areNumbers(a, b) && Math.abs(a - b) <= MAX) return a - b;
  return isFloat(a) || isFloat(b) ? float(a) - float(b) : narrow(widen(a) - widen(b));
}

/** @type {Operator} */
export function times(a, b) {
  return isFloat(a) || isFloat(b) ? float(a) * float(b) : narrow(widen(a) * widen(b));
}

/** @type {Operator} The quotient is rounded once, even for integers that no float can hold. */
export function div(a, b) {
  requireNonZero(b);
  if ((typeof a !== "bigint" && typeof b !== "bigint") || isFloat(a) || isFloat(b)) return float(a) / float(b) + 0;
  // The quotient gets at least 55 bits, and one more that says whether anything was left over.
  const shift = Math.max(0, 56 + bitLength(b) - bitLength(a));
  const [top, bottom] = [widen(abs(a)) << BigInt(shift), widen(abs(b))];
  const size = float(((top / bottom) << 1n) + BigInt(top % bottom > 0n)) / float(2n << BigInt(shift));
  return a < 0 !== b < 0 ? 0 - size : size;
}

/** @type {Operator} Both must be integers. A quotient of safe ones is never rounded up to a whole number. */
export function floorDiv(a, b) {
  requireNonZero(b);
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return Math.floor(a / b) + 0;
  const top = widen(a);
  const bottom = widen(b);
  const quotient = top / bottom;
  return narrow(top < 0n !== bottom < 0n && quotient * bottom !== top ? quotient - 1n : quotient);
}

/** @type {Operator} The remainder has the sign of the divisor. */
export function mod(a, b) {
  requireNonZero(b);
  const isPlain = areNumbers(a, b) || isFloat(a) || isFloat(b);
  const rest = isPlain ? (float(a) % float(b)) + 0 : narrow(widen(a) % widen(b));
  if (rest === 0 || rest < 0 === b < 0) return rest;
  return isPlain ? float(rest) + float(b) : plus(rest, b);
}

/** @type {Operator} */
export const divmod = (a, b) => [floorDiv(a, b), mod(a, b)];

/** @type {Operator} The base must be an integer, since libraries differ in the last bit of a float's power. */
export function pow(base, exponent) {
  if (exponent === 2 && Number.isSafeInteger(base) && base * base <= MAX) return base * base;
  return narrow(widen(base) ** widen(exponent));
}

/** @type {Operator} */
export function shiftLeft(value, bits) {
  if (bits < 0) throw new RangeError("a negative shift");
  return value === 1 && bits < 31 ? 1 << integer(bits) : narrow(widen(value) << widen(bits));
}

/** @type {Operator} */
export const shiftRight = (value, bits) => floorDiv(integer(value), shiftLeft(1, bits));

/** @type {(value: any) => any} */
export function abs(value) {
  if (typeof value === "number") return Math.abs(value);
  return value < 0 ? -integer(value) : integer(value);
}

/** @type {(value: any) => number} */
export const bitLength = (value) => (integer(value) === 0 ? 0 : abs(value).toString(2).length);

/** @type {Operator} */
export const gcd = (a, b) => (integer(b) === 0 ? abs(integer(a)) : gcd(b, mod(a, b)));

/** @type {(value: any) => number} */
export function sqrt(value) {
  if (value < 0) throw new RangeError("the square root of a negative number");
  return Math.sqrt(float(value));
}

/** @type {(value: any) => any} */
export function isqrt(value) {
  if (integer(value) < 2 ** 52) return Math.floor(sqrt(value));
  // Newton's first step lands on or above the root from any guess, and the later ones fall to it.
  const square = widen(value);
  let root = BigInt(Math.floor(Math.sqrt(Math.min(Number(value), Number.MAX_VALUE))));
  do root = (root + square / root) >> 1n;
  while (root * root > square);
  return narrow(root);
}

/** @param {number} value */
function nearestEven(value) {
  const nearest = Math.round(value);
  return nearest - value === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

/** @type {(value: any, digits?: number) => any} A tie goes to the even neighbour. */
export function round(value, digits) {
  if (digits === undefined || !isFloat(value)) return int(value, nearestEven);
  // toFixed works from the exact value too, and differs only at a tie, which is an odd multiple of a power of two.
  const isTie = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  const cut = isTie ? value.toFixed(digits + 1).slice(0, -1) : "";
  return Number(/[02468]\.?$/.test(cut) ? cut : value.toFixed(digits)) + 0;
}

/** @type {Operator} */
export const atan2 = (y, x) => Math.atan2(float(y) + 0, float(x) + 0);

/** @type {(radians: any) => number} */
export const degrees = (radians) => float(radians) * (180 / Math.PI);
