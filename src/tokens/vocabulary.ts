import o200k from "js-tiktoken/ranks/o200k_base";

/** What {@linkcode Vocabulary.rankOf} returns for bytes that are not a token. */
export const NO_RANK = -1;

const BASE64 = new TextEncoder().encode(
  "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
);
const SPACE = 32;
const PADDING = 61;
const LONGEST_TOKEN_BYTES = 128;
const SLOT_BITS = 19;
const SLOT_MASK = (1 << SLOT_BITS) - 1;

/** The regular expression that cuts text into the pieces that are tokenised apart. */
export const PIECE_PATTERN: string = o200k.pat_str;

/**
 * Ranks of o200k_base. js-tiktoken ships them as one string of base64 tokens and spends over a
 * second building maps from it. This indexes that string in place and encodes each query instead.
 */
export class Vocabulary {
  readonly #text: Uint8Array;
  /** Where each rank's base64 starts in `#text`. */
  readonly #starts: Uint32Array = new Uint32Array(1 << (SLOT_BITS - 1));
  /** An open-addressed hash table of rank + 1. */
  readonly #slots: Uint32Array = new Uint32Array(1 << SLOT_BITS);
  readonly #query: Uint8Array = new Uint8Array(Math.ceil(LONGEST_TOKEN_BYTES / 3) * 4);

  constructor() {
    // The string is a marker, the first rank, then the tokens in order of rank.
    const header = "! 0 ";
    if (!o200k.bpe_ranks.startsWith(header)) throw new Error("Unknown js-tiktoken rank format");
    const text = this.#text = new TextEncoder().encode(o200k.bpe_ranks);
    const starts = this.#starts;
    const slots = this.#slots;
    for (let at = header.length, rank = 0; at < text.length; at++) {
      starts[rank++] = at;
      let hash = 0;
      for (; at < text.length && text[at] !== SPACE; at++) hash = mix(hash, text[at]);
      let slot = hash >>> (32 - SLOT_BITS);
      while (slots[slot] !== 0) slot = (slot + 1) & SLOT_MASK;
      slots[slot] = rank;
    }
  }

  /** The rank of `bytes` from `start` up to `end`. A lower rank merges sooner. */
  rankOf(bytes: Uint8Array, start: number, end: number): number {
    if (end - start > LONGEST_TOKEN_BYTES) return NO_RANK;
    const query = this.#query;
    const text = this.#text;
    const length = encodeBase64(bytes, start, end, query);
    let hash = 0;
    for (let at = 0; at < length; at++) hash = mix(hash, query[at]);
    for (
      let slot = hash >>> (32 - SLOT_BITS);
      this.#slots[slot] !== 0;
      slot = (slot + 1) & SLOT_MASK
    ) {
      const rank = this.#slots[slot] - 1;
      const from = this.#starts[rank];
      let same = 0;
      while (same < length && text[from + same] === query[same]) same++;
      if (same === length && (from + same === text.length || text[from + same] === SPACE)) {
        return rank;
      }
    }
    return NO_RANK;
  }
}

function mix(hash: number, byte: number): number {
  return Math.imul(hash ^ byte, 0x9e3779b1);
}

function encodeBase64(bytes: Uint8Array, start: number, end: number, into: Uint8Array): number {
  let length = 0;
  for (let at = start; at < end; at += 3) {
    const left = end - at;
    const group = bytes[at] << 16 | (left > 1 ? bytes[at + 1] << 8 : 0) |
      (left > 2 ? bytes[at + 2] : 0);
    into[length++] = BASE64[group >> 18];
    into[length++] = BASE64[group >> 12 & 63];
    into[length++] = left > 1 ? BASE64[group >> 6 & 63] : PADDING;
    into[length++] = left > 2 ? BASE64[group & 63] : PADDING;
  }
  return length;
}
