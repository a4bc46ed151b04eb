import { fromPointer, isObject, type JsonObject } from "../manifest/json.ts";
import { parameterExposure } from "../risk/exposure.ts";
import { parameterDanger } from "../risk/parameter-effects.ts";
import { diffSchemas } from "../schema/diff/diff.ts";
import { changeVerb, listed } from "../schema/diff/pair.ts";
import { JsonNode } from "../schema/diff/json-node.ts";
import { overviewOf, reachableSchemas } from "../schema/diff/overview.ts";
import type { SchemaEdit } from "../schema/diff/types.ts";
import { resolved } from "../schema/diff/view.ts";
import { type Edit, markRisky, wordsOf } from "./edit.ts";

type SchemaField = "inputSchema" | "outputSchema";

const VERDICTS = { yes: "breaking", maybe: "unknown", no: "compatible" } as const;

/** The edits to one of a tool's schemas, judged from its callers' side. */
export function diffSchemaField(field: SchemaField, before: unknown, after: unknown): Edit[] {
  if (field === "outputSchema" && (before === undefined || after === undefined)) {
    const verdict = after === undefined ? "breaking" : "compatible";
    const message = `output schema ${changeVerb(before, after)}`;
    const edit: Edit = { verdict, path: `/${field}`, message, before, after };
    const [text] = after === undefined ? [] : overviewOf(new JsonNode(after)).texts;
    if (text !== undefined) markNewText(edit, text);
    return [edit];
  }
  const [old, now] = [before ?? {}, after ?? {}];
  const found = diffSchemas(old, now);
  const edits = found.map((edit) => judge(field, edit));
  if (field === "inputSchema" && isObject(now)) markExposure(old, now, found, edits);
  return edits;
}

function judge(field: SchemaField, found: SchemaEdit): Edit {
  const { before, after, subject, text } = found;
  const isInput = field === "inputSchema";
  const verdict = VERDICTS[isInput ? found.rejects : found.admits];
  const undeclared = isInput && verdict === "unknown" && found.declares !== undefined;
  const message = `${nameOf(isInput, subject)}: ${found.message}` +
    (undeclared ? " (harmless unless callers already send it)" : "");
  const edit: Edit = { verdict, path: `/${field}${found.path}`, message, before, after };
  if (text === "edited") markRisky(Object.assign(edit, { words: wordsOf(before, after) }));
  else if (text !== undefined) markNewText(edit, text.json);
  else if (found.declares !== undefined && isObject(after) && after.description) {
    edit.words = wordsOf(undefined, after.description);
  }
  return edit;
}

function markNewText(edit: Edit, json: string): void {
  markRisky(edit, { kind: "text", message: `new text for the model: ${listed([json])}` });
}

function nameOf(isInput: boolean, subject: string): string {
  if (subject === "") return isInput ? "input" : "output";
  const short = subject.length > 120 ? `${subject.slice(0, 120).toWellFormed()}…` : subject;
  if (short.startsWith("#")) return `${isInput ? "" : "output "}definition "${short.slice(1)}"`;
  return `${isInput ? "parameter" : "output"} "${short}"`;
}

/** Marks each edit that lets callers hand over code or a secret, write, send or force anew. */
function markExposure(old: unknown, now: JsonObject, found: SchemaEdit[], edits: Edit[]): void {
  const root = new JsonNode(now);
  let known: Set<string> | undefined;
  const searched = new Set<JsonNode>();
  found.forEach(({ path, after, text, admits, declares }, index) => {
    const node = root.at(fromPointer(path));
    if (node === undefined || text === "edited") return;
    // A property may be new itself, lie inside something new, or have lost the limits on it.
    const inside = typeof after === "object" ? reachableSchemas(node, searched, false) : [];
    const owner = declares !== undefined || admits !== "no" ? propertyAround(node) : [];
    for (const { key, message } of [...owner.flatMap(exposureOf), ...exposed(inside)]) {
      known ??= new Set(
        exposed(reachableSchemas(new JsonNode(old), new Set(), false)).map(({ key }) => key),
      );
      if (!known.has(key)) markRisky(edits[index], { kind: "exposure", message });
      known.add(key);
    }
  });
}

function propertyAround(node: JsonNode): JsonNode[] {
  const property = [node, node.parent].find((part) => part?.parent?.step === "properties");
  return property === undefined ? [] : [property];
}

function exposed(schemas: Iterable<JsonNode>): { key: string; message: string }[] {
  return [...schemas].flatMap((schema) => [...schema.child("properties")?.members().values() ?? []])
    .flatMap(exposureOf);
}

function exposureOf(property: JsonNode): { key: string; message: string }[] {
  const { takesCode, takesSecret } = parameterExposure(property.step, resolved(property).value);
  const does = takesCode ? "takes code" : parameterDanger(property.step, resolved(property).value);
  return [does, takesSecret && "takes a secret"].filter(Boolean).map((what) => ({
    key: `${what} ${property.subject}`,
    message: `${nameOf(true, property.subject)} ${what}`,
  }));
}
