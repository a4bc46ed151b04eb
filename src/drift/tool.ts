import { canonicalSchema } from "../manifest/fingerprint.ts";
import { toPointer } from "../manifest/json.ts";
import type { Tool } from "../manifest/tool.ts";
import { changeVerb } from "../schema/diff/pair.ts";
import { diffAnnotations, differences, diffExecution, isRecord } from "./annotations.ts";
import { type Edit, textEdit } from "./edit.ts";
import { diffSchemaField } from "./schemas.ts";

/** The edits to a tool's definition, its name aside. */
export function diffDefinitions(old: Tool, now: Tool): Edit[] {
  return differences(old, now).flatMap(([field, before, after]) => diffField(field, before, after));
}

function diffField(field: string, before: unknown, after: unknown): Edit[] {
  const path = toPointer([field]);
  if (field === "name") return [];
  if (field === "description" || field === "title") return [textEdit(path, field, before, after)];
  const how = changeVerb(before, after);
  const message = `field ${JSON.stringify(field.slice(0, 60))} ${how}`;
  const whole = { path, message, before, after };
  if (field === "inputSchema" || field === "outputSchema") {
    const edits = diffSchemaField(field, before, after);
    if (edits.length > 0) return edits;
    const isReordered = how === "changed" && canonicalSchema(before) === canonicalSchema(after);
    return isReordered ? [] : [{ ...whole, verdict: "unknown" }];
  }
  if ((field === "annotations" || field === "execution") && isRecord(before) && isRecord(after)) {
    const diff = field === "annotations" ? diffAnnotations : diffExecution;
    const edits = diff(before ?? {}, after ?? {});
    return edits.length > 0 ? edits : [{ ...whole, verdict: "compatible" }];
  }
  // Annotations that are no longer an object have lost their hints too.
  if (field === "annotations" && isRecord(before)) {
    return [{ ...whole, verdict: "unknown" }, ...diffAnnotations(before ?? {}, {})];
  }
  return [{ ...whole, verdict: field === "icons" ? "compatible" : "unknown" }];
}
