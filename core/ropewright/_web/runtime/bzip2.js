// Unpacks bzip2, which browsers cannot. It makes the page's script a quarter smaller than deflate does.

const BLOCK_MARK = 0x314159;
const MAX_BLOCK = 900_000;
const MAX_CODE_LENGTH = 20;
const SYMBOLS_PER_GROUP = 50;

/** @typedef {(count: number) => number} Bits A function that reads the next bits, at most 24, as a number. */

/** @type {(count: number) => number[]} */
const upTo = (count) => [...Array(count).keys()];

/** @type {(isSound: unknown) => void} */
const expect = (isSound) => {
  if (!isSound) throw new Error("damaged bzip2");
};

/** @type {(bytes: Uint8Array) => Bits} */
function bitsOf(bytes) {
  let [next, held, heldCount] = [0, 0, 0];
  return (count) => {
    for (; heldCount < count; heldCount += 8) {
      expect(next < bytes.length);
      held = (held << 8) | bytes[next++];
    }
    heldCount -= count;
    return (held >>> heldCount) & ((1 << count) - 1);
  };
}

/** @type {(list: number[], place: number) => number} */
function moveToFront(list, place) {
  const item = list[place];
  for (let each = place; each > 0; each--) list[each] = list[each - 1];
  list[0] = item;
  return item;
}

/**
 * Read a Huffman table, and return a function that reads one symbol by it.
 * @param {Bits} bits
 * @param {number} symbolCount
 */
function readTable(bits, symbolCount) {
  /** @type {number[][]} */
  const byLength = upTo(MAX_CODE_LENGTH + 1).map(() => []);
  for (let symbol = 0, length = bits(5); symbol < symbolCount; symbol++) {
    while (bits(1)) length += bits(1) ? -1 : 1;
    byLength[length].push(symbol);
  }
  return () => {
    for (let length = 1, code = 0; ; length++) {
      code = 2 * code + bits(1);
      if (code < byLength[length].length) return byLength[length][code];
      code -= byLength[length].length;
    }
  };
}

/**
 * Read a block's bytes, in the order in which the Burrows-Wheeler transform left them.
 * @param {Bits} bits
 */
function readTransformed(bits) {
  const ranges = upTo(16).filter(() => bits(1));
  const used = ranges.flatMap((range) => upTo(16).flatMap((low) => (bits(1) ? [16 * range + low] : [])));
  const tableOrder = upTo(bits(3));
  const selectors = upTo(bits(15)).map(() => {
    let place = 0;
    while (bits(1)) place++;
    return moveToFront(tableOrder, place);
  });
  const tables = tableOrder.map(() => readTable(bits, used.length + 2));
  const block = new Uint8Array(MAX_BLOCK);
  for (let count = 0, size = 0, weight = 1; ; count++) {
    const symbol = tables[selectors[Math.floor(count / SYMBOLS_PER_GROUP)]]();
    if (symbol > used.length) return block.subarray(0, size);
    if (symbol < 2) {
      // The symbols 0 and 1 are the digits 1 and 2 of a run's length, in base two.
      const end = size + weight * (symbol + 1);
      expect(end <= MAX_BLOCK);
      while (size < end) block[size++] = used[0];
      weight *= 2;
    } else {
      block[size++] = moveToFront(used, symbol - 1);
      weight = 1;
    }
  }
}

/**
 * Undo a block's transform, and then its runs, in which four equal bytes are followed by the number of further ones.
 * @param {Uint8Array} block
 * @param {number} origin
 */
function restored(block, origin) {
  const [starts, links] = [new Int32Array(257), new Int32Array(block.length)];
  for (let place = 0; place < block.length; place++) starts[block[place] + 1]++;
  for (let byte = 0; byte < 256; byte++) starts[byte + 1] += starts[byte];
  for (let place = 0; place < block.length; place++) links[starts[block[place]]++] = place;
  const bytes = [];
  for (let left = block.length, place = links[origin], last = -1, run = 0; left > 0; left--, place = links[place]) {
    if (run === 4) {
      for (let more = block[place]; more > 0; more--) bytes.push(last);
      run = 0;
    } else {
      run = block[place] === last ? run + 1 : 1;
      last = block[place];
      bytes.push(last);
    }
  }
  return new Uint8Array(bytes);
}

const CRC_TABLE = upTo(256).map((byte) => upTo(8).reduce((crc) => (crc << 1) ^ (crc < 0 ? 0x4c11db7 : 0), byte << 24));

/** @param {Uint8Array} bytes */
function checksumOf(bytes) {
  let crc = -1;
  for (let place = 0; place < bytes.length; place++) crc = (crc << 8) ^ CRC_TABLE[(crc >>> 24) ^ bytes[place]];
  return ~crc;
}

/**
 * Return the unpacked bytes of each block. Throws if they are damaged.
 * @param {Uint8Array} packed
 */
export function unpackBzip2(packed) {
  const bits = bitsOf(packed.subarray("BZh9".length));
  const blocks = [];
  while (bits(24) === BLOCK_MARK) {
    bits(24); // This is the rest of the mark.
    const checksum = (bits(16) << 16) | bits(16);
    bits(1); // This flag is no longer used.
    const origin = bits(24);
    const bytes = restored(readTransformed(bits), origin);
    expect(checksumOf(bytes) === checksum);
    blocks.push(bytes);
  }
  expect(blocks.length);
  return blocks;
}
