import { fromPointer, isObject, type JsonObject, type JsonPath, own } from "../manifest/json.ts";
import { SCHEMA_LIST, SCHEMA_MAP, SINGLE_SCHEMA } from "../manifest/keywords.ts";

/** Calls `visit` on each direct subschema, with the steps that lead to it from `schema`. */
export function forEachChild(
  schema: JsonObject,
  visit: (child: JsonObject, keyword: string, member?: string | number) => void,
): void {
  for (const keyword of Object.keys(schema)) {
    const value = schema[keyword];
    if (typeof value !== "object" || value === null) continue;
    if (Array.isArray(value)) {
      if (!SCHEMA_LIST.has(keyword)) continue;
      value.forEach((child, index) => isObject(child) && visit(child, keyword, index));
    } else if (SINGLE_SCHEMA.has(keyword)) {
      visit(value as JsonObject, keyword);
    } else if (SCHEMA_MAP.has(keyword)) {
      for (const name of Object.keys(value)) {
        const child = (value as JsonObject)[name];
        if (isObject(child)) visit(child, keyword, name);
      }
    }
  }
}

/**
 * Calls `visit` on a schema and on every schema written inside it, parents first. References are
 * not followed, so the walk is as long as the text, whatever they point at.
 */
export function walkSchema(
  schema: JsonObject,
  visit: (schema: JsonObject, path: JsonPath) => void,
  path: JsonPath = [],
): void {
  visit(schema, path);
  forEachChild(schema, (child, keyword, member) => {
    walkSchema(
      child,
      visit,
      member === undefined ? [...path, keyword] : [...path, keyword, member],
    );
  });
}

/** The steps of a local reference such as `#/$defs/page`; undefined for any other kind. */
export function refPath(ref: string): string[] | undefined {
  if (ref !== "#" && !ref.startsWith("#/")) return undefined;
  try {
    return fromPointer(decodeURIComponent(ref.slice(1)));
  } catch {
    return undefined;
  }
}

/** What a local reference points at in `root`. Remote references are never fetched. */
export function resolveRef(root: JsonObject, ref: string): unknown {
  const path = refPath(ref);
  let target: unknown = path === undefined ? undefined : root;
  for (const step of path ?? []) {
    if (typeof target !== "object" || target === null) return undefined;
    target = own(target as JsonObject, step);
  }
  return target;
}
