// Commitments, and the dice that follow from them. See docs/fair-dice.md.

// SHA-256 (FIPS 180-4). A page served over plain HTTP has no crypto.subtle.
/** @type {number[]} */
const primes = [];
for (let n = 2; primes.length < 64; n++) {
  if (primes.every((prime) => n % prime)) primes.push(n);
}
const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL = primes.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = primes.map((prime) => fraction(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {Uint8Array} bytes */
function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const message = new DataView(padded.buffer);
  message.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));

  let hash = INITIAL;
  const w = new Int32Array(64);
  for (let block = 0; block < padded.length; block += 64) {
    let [a, b, c, d, e, f, g, h] = hash;
    for (let t = 0; t < 64; t++) {
      if (t < 16) {
        w[t] = message.getInt32(block + 4 * t);
      } else {
        const [x, y] = [w[t - 15], w[t - 2]];
        w[t] = w[t - 16] + (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) +
          w[t - 7] + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
      }
      const t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) +
        ROUNDS[t] + w[t];
      const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(t1 + t2) | 0, a, b, c, (d + t1) | 0, e, f, g];
    }
    const words = [a, b, c, d, e, f, g, h];
    hash = hash.map((word, i) => (word + words[i]) | 0);
  }
  return Uint8Array.from({ length: 32 }, (_, i) => hash[i >> 2] >>> (24 - 8 * (i % 4)));
}

/** @param {Uint8Array} bytes */
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/** @param {string} text */
const digest = (text) => sha256(new TextEncoder().encode(text));

/** @param {string} text */
export const hash = (text) => hex(digest(text));

export const draw = () => hex(crypto.getRandomValues(new Uint8Array(32)));

/** The first two faces that a text gives. @param {string} text */
export function faces(text) {
  const found = [];
  for (let bytes = digest(text); found.length < 2; bytes = sha256(bytes)) {
    for (const byte of bytes) if (byte < 252) found.push((byte % 6) + 1);
  }
  return found.slice(0, 2);
}
