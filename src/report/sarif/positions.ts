import { append } from "../../manifest/collections.ts";
import { ToolfitError } from "../../manifest/errors.ts";
import { fromPointer } from "../../manifest/json.ts";
import { parseJsonc } from "../../manifest/jsonc.ts";
import { type Member, Members } from "./members.ts";

/** A place in a text. Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

/** Providers' names for the parts of a tool that MCP calls otherwise. */
const ALIASES: ReadonlyMap<string, readonly string[]> = new Map([
  ["inputSchema", ["input_schema", "parameters", "parametersJsonSchema"]],
]);

/** Finds things in one file: a tool list in any of its shapes, a pack or a client's config. */
export class Positions {
  readonly #lineStarts: number[];
  readonly #members: Members;
  /** Where the tools of each name start. */
  readonly #tools = new Map<string, number[]>();
  readonly #keys = new Map<string, number>();

  /** Indexes the text once, so that each look-up is cheap. */
  constructor(text: string) {
    this.#lineStarts = [text.startsWith("\uFEFF") ? 1 : 0];
    for (const end of text.matchAll(/\r\n?|\n/g)) this.#lineStarts.push(end.index + end[0].length);
    const json = this.#members = new Members(text);
    const queue = documentsIn(text).map((at) => ({ start: json.firstValue(at), isItem: false }));
    for (const { start, isItem } of queue) {
      const members = json.of(start);
      const name = this.#toolName(members, isItem);
      if (name !== undefined) {
        append(this.#tools, name, start);
        continue;
      }
      const isList = text[start] === "[";
      for (const [key, { offset, value }] of members) {
        // An allowlist names its tools as bare strings.
        const label = isList ? json.stringAt(value) : key;
        if (label !== undefined && !this.#keys.has(label)) this.#keys.set(label, offset);
        if ("[{".includes(text[value])) queue.push({ start: value, isItem: isList });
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
  ofTool(name: string, pointer: string = "/name"): Position | undefined {
    const steps = fromPointer(pointer);
    // Of several tools with one name, the last that has the part.
    const reached = (this.#tools.get(name) ?? []).slice(-8).map((at) => this.#follow(at, steps));
    const best = reached.findLast(({ isWhole }) => isWhole) ?? reached.at(-1);
    return best === undefined ? this.ofKey(name) : this.#positionAt(best.offset);
  }

  /** The outermost key or listed string outside the tools, such as a config's entry for a server. */
  ofKey(key: string): Position | undefined {
    const offset = this.#keys.get(key);
    return offset === undefined ? undefined : this.#positionAt(offset);
  }

  /** A tool is a named object in a list, or one that describes itself. A server's info is neither. */
  #toolName(members: ReadonlyMap<string, Member>, isItem: boolean): string | undefined {
    const name = members.get("name");
    if (name === undefined || members.has("tools")) return undefined;
    const isTool = isItem || ["description", "inputSchema"].some((key) => memberOf(members, key));
    return isTool ? this.#members.stringAt(name.value) : undefined;
  }

  #follow(tool: number, steps: readonly string[]): { offset: number; isWhole: boolean } {
    const own = this.#members.of(tool);
    let place = own.get("name")!;
    for (const [depth, step] of steps.entries()) {
      const member = memberOf(depth === 0 ? own : this.#members.of(place.value), step);
      if (member === undefined) return { offset: place.offset, isWhole: false };
      place = member;
    }
    return { offset: place.offset, isWhole: true };
  }

  #positionAt(offset: number): Position {
    let [low, high] = [0, this.#lineStarts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#lineStarts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - this.#lineStarts[low] + 1 };
  }
}

/** Where the whole text starts, or else each document on a line: pages, a fence, an event stream. */
function documentsIn(text: string): number[] {
  if (isJson(text)) return [0];
  const starts: number[] = [];
  let open: number | undefined;
  for (const { 0: line, 1: lead, index } of text.matchAll(/^(\uFEFF?(?:data: ?)?)[[{\]}].*/gm)) {
    const start = index + lead.length;
    const opens = "[{".includes(text[start]);
    const isWhole = opens && isJson(line.slice(lead.length));
    if (isWhole) starts.push(start);
    else if (!opens && open !== undefined && isJson(text.slice(open, start + 1))) starts.push(open);
    open = opens && !isWhole ? start : undefined;
  }
  return starts;
}

function isJson(text: string): boolean {
  try {
    parseJsonc(text.replace(/^\uFEFF/, ""));
    return true;
  } catch (error) {
    if (error instanceof ToolfitError) return false;
    throw error;
  }
}

function memberOf(members: ReadonlyMap<string, Member>, key: string): Member | undefined {
  return [key, ...ALIASES.get(key) ?? []].map((name) => members.get(name)).find(Boolean);
}
