import o200k from "js-tiktoken/ranks/o200k_base";

/** What {@linkcode Vocabulary.rankOf} returns for bytes that are not a token. */
export const NO_RANK = -1;

const BASE64 = new TextEncoder().encode(
  "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
);
const SPACE = 32;
const PADDING = 61;
const MAX_TOKEN_BYTES = 128;
/** A table this small stays in the processor's cache, and is built in half the time. */
const SLOT_BITS = 16;

/**
 * Ranks of o200k_base. js-tiktoken ships them as one string of base64 tokens and spends over a
 * second building maps from it. This indexes that string in place and encodes each query instead.
 */
export class Vocabulary {
  /** Base64 comes in groups of four characters, so each group is read as one number. */
  readonly #text: DataView;
  /** For each hash, its first entry. */
  readonly #slots: Int32Array = new Int32Array(1 << SLOT_BITS);
  /** Pairs of numbers: where a token starts in `#text`, and the next entry with its hash. */
  readonly #entries: Int32Array;
  readonly #query: Uint32Array = new Uint32Array(Math.ceil(MAX_TOKEN_BYTES / 3));

  constructor() {
    // The string is a marker, the first rank, then the tokens in order of rank.
    const header = "! 0 ";
    if (!o200k.bpe_ranks.startsWith(header)) throw new Error("Unknown js-tiktoken rank format");
    const end = o200k.bpe_ranks.length;
    // Spaces after the end let the last token be read like the others.
    const bytes = new Uint8Array(end + 4).fill(SPACE, end);
    new TextEncoder().encodeInto(o200k.bpe_ranks, bytes);
    this.#text = new DataView(bytes.buffer);
    // A token takes five characters or more.
    this.#entries = new Int32Array(2 * Math.ceil(end / 5) + 2);
    indexTokens(bytes.subarray(0, end + 1), header.length, this.#slots, this.#entries);
  }

  /**
   * A number that orders `bytes` from `start` up to `end` as its rank does: its place in the
   * vocabulary's text. A lower one merges sooner.
   */
  rankOf(bytes: Uint8Array, start: number, end: number): number {
    if (end - start > MAX_TOKEN_BYTES) return NO_RANK;
    const query = this.#query;
    const text = this.#text;
    let groups = 0;
    let hash = 0;
    for (let at = start; at < end; at += 3) {
      hash = mix(hash, query[groups++] = base64Group(bytes, at, end - at));
    }
    const entries = this.#entries;
    for (let entry = this.#slots[hash >>> (32 - SLOT_BITS)]; entry; entry = entries[entry + 1]) {
      const from = entries[entry];
      let same = 0;
      while (same < groups && text.getInt32(from + same * 4) === query[same]) same++;
      if (same === groups && text.getUint8(from + groups * 4) === SPACE) return from;
    }
    return NO_RANK;
  }
}

function indexTokens(bytes: Uint8Array, at: number, slots: Int32Array, entries: Int32Array): void {
  const text = new DataView(bytes.buffer);
  for (let entry = 2; at < bytes.length; at++, entry += 2) {
    entries[entry] = at;
    let hash = 0;
    for (; bytes[at] !== SPACE; at += 4) hash = mix(hash, text.getInt32(at));
    const slot = hash >>> (32 - SLOT_BITS);
    entries[entry + 1] = slots[slot];
    slots[slot] = entry;
  }
}

function mix(hash: number, group: number): number {
  return Math.imul(hash ^ hash >>> 15 ^ group, 0x9e3779b1);
}

/** The four base64 characters for the next three of the `left` bytes. */
function base64Group(bytes: Uint8Array, at: number, left: number): number {
  const bits = bytes[at] << 16 | (left > 1 ? bytes[at + 1] << 8 : 0) |
    (left > 2 ? bytes[at + 2] : 0);
  return BASE64[bits >> 18] << 24 | BASE64[bits >> 12 & 63] << 16 |
    (left > 1 ? BASE64[bits >> 6 & 63] : PADDING) << 8 | (left > 2 ? BASE64[bits & 63] : PADDING);
}
