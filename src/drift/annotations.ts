import {
  isEqualJson,
  isIdenticalJson,
  isObject,
  type JsonObject,
  own,
  toPointer,
} from "../manifest/json.ts";
import { transition } from "../schema/diff/pair.ts";
import { type Edit, textEdit } from "./edit.ts";

/** For each hint, the value that promises safety, and what it means to take the promise back. */
const HINTS: ReadonlyMap<string, { safe: boolean; meaning: string }> = new Map([
  ["readOnlyHint", { safe: true, meaning: "no longer read-only" }],
  ["destructiveHint", { safe: false, meaning: "may now destroy data" }],
  ["idempotentHint", { safe: true, meaning: "no longer safe to repeat" }],
  ["openWorldHint", { safe: false, meaning: "may now reach the outside world" }],
]);

/** The keys of two objects whose values differ, each with both values. */
export function differences(before: JsonObject, after: JsonObject): [string, unknown, unknown][] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .map((key): [string, unknown, unknown] => [key, own(before, key), own(after, key)])
    .filter(([, old, now]) => !isIdenticalJson(old, now) && !isEqualJson(old, now));
}

export function diffAnnotations(old: JsonObject, now: JsonObject): Edit[] {
  return differences(old, now).map(([key, before, after]): Edit => {
    const path = toPointer(["annotations", key]);
    if (key === "title") return textEdit(path, "title", before, after);
    const edit = { path, message: transition(key, before, after), before, after };
    const hint = HINTS.get(key);
    if (hint === undefined) {
      return { ...edit, verdict: "unknown", message: `annotation ${edit.message}` };
    }
    // A hint that first appears and says "destructive" or "open world" admits a danger. One
    // that says "writes" or "not idempotent" only states the default.
    const admitsDanger = after === true && !hint.safe;
    if (before === hint.safe || admitsDanger) {
      return { ...edit, verdict: "risky", message: `${hint.meaning}: ${edit.message}` };
    }
    const isValid = after === undefined || typeof after === "boolean";
    return { ...edit, verdict: isValid ? "compatible" : "unknown" };
  });
}

/** Compares how a tool may be called: directly, as a task, or either way. */
export function diffExecution(old: JsonObject, now: JsonObject): Edit[] {
  return differences(old, now).map(([key, before, after]): Edit => {
    const edit = { path: toPointer(["execution", key]), before, after };
    const [was, is] = [before ?? "forbidden", after ?? "forbidden"];
    const isKnown = key === "taskSupport" &&
      [was, is].every((way) => way === "forbidden" || way === "optional" || way === "required");
    const verdict = was === is || is === "optional" ? "compatible" : "breaking";
    const message = transition(key, before, after);
    return { ...edit, verdict: isKnown ? verdict : "unknown", message };
  });
}

/** Whether a field is an object or absent, so that its members can be compared one by one. */
export function isRecord(value: unknown): value is JsonObject | undefined {
  return value === undefined || isObject(value);
}
