import { ToolfitError } from "../manifest/errors.ts";
import { fromPointer } from "../manifest/json.ts";
import { type JsoncNode, parseJsoncTree } from "../manifest/jsonc.ts";

/** A place in a text. Both count from 1. */
export interface Place {
  line: number;
  column: number;
}

/** A JSON value, and where in the file its document starts. */
interface Span {
  node: JsoncNode;
  base: number;
}

/** Providers' names for the parts of a tool that MCP calls otherwise. */
const ALIASES: ReadonlyMap<string, readonly string[]> = new Map([
  ["inputSchema", ["input_schema", "parameters", "parametersJsonSchema"]],
]);

/** An object with this many members is indexed, so that a finding on each is not quadratic. */
const WIDE = 64;
const indexes = new WeakMap<JsoncNode, Map<string, JsoncNode>>();

/** Finds things in one file: a tool list in any of its shapes, a pack or a client's config. */
export class Places {
  readonly #lineStarts: number[];
  readonly #tools = new Map<string, Span[]>();
  readonly #keys = new Map<string, number>();

  /** Indexes the text once, so that each look-up is cheap. */
  constructor(text: string) {
    const breaks = [...text.matchAll(/\r\n?|\n/g)].map((end) => end.index + end[0].length);
    this.#lineStarts = [text.startsWith("\uFEFF") ? 1 : 0, ...breaks];
    const queue = documentsIn(text);
    for (const { node, base } of queue) {
      const name = toolNameOf(node);
      if (name !== undefined) {
        if (!this.#tools.has(name)) this.#tools.set(name, []);
        this.#tools.get(name)!.push({ node, base });
        continue;
      }
      for (const child of node.children ?? []) {
        const [key, value] = child.type === "property" ? child.children! : [undefined, child];
        // An allowlist names its tools as bare strings.
        const label = key ?? (node.type === "array" && child.type === "string" ? child : undefined);
        if (label && !this.#keys.has(label.value)) this.#keys.set(label.value, base + label.offset);
        queue.push({ node: value, base });
      }
    }
    // Text in which no document could be made out may still show where each tool is named.
    if (queue.length > 0) return;
    for (const named of text.matchAll(/"name"\s*:\s*"([^"\\\n]{1,200})"|^\[\w+\.([\w-]+)\]/gm)) {
      const key = named[1] ?? named[2];
      if (!this.#keys.has(key)) this.#keys.set(key, named.index);
    }
  }

  /** The part of a tool that a JSON pointer names, or as near to it as the file has. */
  ofTool(name: string, pointer: string = "/name"): Place | undefined {
    const steps = fromPointer(pointer);
    // Of several tools with one name, the last that has the part.
    const reached = (this.#tools.get(name) ?? []).slice(-8).map((span) => follow(span, steps));
    const best = reached.findLast(({ isWhole }) => isWhole) ?? reached.at(-1);
    return best === undefined ? this.ofKey(name) : this.#placeAt(best.offset);
  }

  /** The outermost key or listed string outside the tools, such as a config's entry for a server. */
  ofKey(key: string): Place | undefined {
    const offset = this.#keys.get(key);
    return offset === undefined ? undefined : this.#placeAt(offset);
  }

  #placeAt(offset: number): Place {
    let [low, high] = [0, this.#lineStarts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#lineStarts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - this.#lineStarts[low] + 1 };
  }
}

/** The whole text, or else each document that starts a line: pages, a fence, an event stream. */
function documentsIn(text: string): Span[] {
  const whole = parse(text, 0);
  if (whole.length > 0) return whole;
  const spans: Span[] = [];
  let open: number | undefined;
  for (const { 0: line, 1: lead, index } of text.matchAll(/^(\uFEFF?(?:data: ?)?)[[{\]}].*/gm)) {
    const start = index + lead.length;
    const opens = "[{".includes(text[start]);
    const found = opens
      ? parse(line.slice(lead.length), start)
      : open === undefined
      ? []
      : parse(text.slice(open, start + 1), open);
    open = opens && found.length === 0 ? start : undefined;
    spans.push(...found);
  }
  return spans;
}

function parse(text: string, base: number): Span[] {
  try {
    return [{ node: parseJsoncTree(text), base }];
  } catch (error) {
    if (error instanceof ToolfitError) return [];
    throw error;
  }
}

/** A tool is a named object in a list, or one that describes itself. A server's info is neither. */
function toolNameOf(node: JsoncNode): string | undefined {
  const name = memberOf(node, "name")?.children?.[1].value;
  if (typeof name !== "string" || memberOf(node, "tools") !== undefined) return undefined;
  const isTool = node.parent?.type === "array" ||
    ["description", "inputSchema"].some((key) => memberOf(node, key) !== undefined);
  return isTool ? name : undefined;
}

function memberOf(node: JsoncNode, key: string): JsoncNode | undefined {
  if (node.type === "array") return node.children![Number(key)];
  if (node.type !== "object") return undefined;
  const keys = [key, ...ALIASES.get(key) ?? []];
  const members = node.children!;
  if (members.length < WIDE) return members.findLast((member) => keys.includes(keyOf(member)));
  if (!indexes.has(node)) indexes.set(node, new Map(members.map((one) => [keyOf(one), one])));
  return keys.map((key) => indexes.get(node)!.get(key)).find((member) => member !== undefined);
}

function keyOf(property: JsoncNode): string {
  return property.children![0].value;
}

function follow({ node, base }: Span, steps: string[]): { offset: number; isWhole: boolean } {
  let place = memberOf(node, "name")!;
  let value = node;
  for (const step of steps) {
    const member = memberOf(value, step);
    if (member === undefined) return { offset: base + place.offset, isWhole: false };
    place = member;
    value = member.type === "property" ? member.children![1] : member;
  }
  return { offset: base + place.offset, isWhole: true };
}
