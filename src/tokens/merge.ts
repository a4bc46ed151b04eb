import { NO_RANK, type Vocabulary } from "./vocabulary.ts";

// A candidate merge is one number, rank * POSITIONS + position, so that the smallest is the
// lowest rank and, among equals, the leftmost: the order in which byte-pair encoding merges.
// Ranks are below 2 ** 22 and a piece is shorter than 2 ** 30 bytes, so the number is exact.
const POSITIONS = 2 ** 30;

/** How many tokens one piece becomes. A heap keeps this O(n log n) on a very long word. */
export function countPiece(bytes: Uint8Array, vocabulary: Vocabulary): number {
  const length = bytes.length;
  if (vocabulary.rankOf(bytes, 0, length) !== NO_RANK) return 1;

  // Parts form a linked list, each named by the position of its first byte.
  const [next, previous] = [new Int32Array(length), new Int32Array(length)];
  for (let at = 0; at < length; at++) {
    next[at] = at + 1;
    previous[at] = at - 1;
  }
  const pairRank = new Int32Array(length);
  const heap: number[] = [];
  const offer = (at: number): void => {
    pairRank[at] = next[at] < length ? vocabulary.rankOf(bytes, at, next[next[at]]) : NO_RANK;
    if (pairRank[at] !== NO_RANK) push(heap, pairRank[at] * POSITIONS + at);
  };
  for (let at = 0; at < length; at++) offer(at);

  let parts = length;
  while (heap.length > 0) {
    const candidate = pop(heap);
    const at = candidate % POSITIONS;
    const outdated = pairRank[at] !== (candidate - at) / POSITIONS;
    if (outdated) continue;
    const absorbed = next[at];
    pairRank[absorbed] = NO_RANK;
    next[at] = next[absorbed];
    if (next[at] < length) previous[next[at]] = at;
    parts--;
    offer(at);
    if (previous[at] >= 0) offer(previous[at]);
  }
  return parts;
}

function push(heap: number[], value: number): void {
  let at = heap.length;
  for (; at > 0 && heap[(at - 1) >> 1] > value; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
  heap[at] = value;
}

function pop(heap: number[]): number {
  const smallest = heap[0];
  const last = heap.pop()!;
  if (heap.length === 0) return smallest;
  let at = 0;
  for (let child = 1; child < heap.length; child = at * 2 + 1) {
    if (child + 1 < heap.length && heap[child + 1] < heap[child]) child++;
    if (heap[child] >= last) break;
    heap[at] = heap[child];
    at = child;
  }
  heap[at] = last;
  return smallest;
}
