import { isObject, type JsonObject, type JsonPath } from "../manifest/json.ts";
import { type Dialect, type Shape, shapesOf, TAKES_FLAG } from "./check-keywords.ts";
import { refPath, resolveRef } from "./walk.ts";

/** One reason why a schema or a definition is invalid. */
export interface SchemaProblem {
  path: JsonPath;
  message: string;
}

/** The dialect that a schema declares. With none, or an unknown one, it is MCP's default. */
export function dialectOf(schema: unknown): Dialect {
  const declared = isObject(schema) ? schema.$schema : undefined;
  if (typeof declared !== "string") return 2020;
  const [, draft, year] = /json-schema\.org\/draft(?:-0([467])|\/(2019)-09)\//.exec(declared) ?? [];
  return Number(draft ?? year ?? 2020) as Dialect;
}

/**
 * Why a value is not a valid JSON Schema in a dialect, by default its own: what the dialect's meta-schema
 * refuses, and local references that lead nowhere. Empty when it is valid.
 */
export function checkSchema(root: unknown, dialect: Dialect = dialectOf(root)): SchemaProblem[] {
  const shapes = shapesOf(dialect);
  const problems: SchemaProblem[] = [];
  const path: (string | number)[] = [];
  const report = (message: string): void => void problems.push({ path: [...path], message });

  function checkAny(schema: unknown, resource: JsonObject): void {
    if (isObject(schema)) return checkKeywords(schema, startsResource(schema) ? schema : resource);
    if (typeof schema === "boolean" && dialect > 4) return;
    const subject = path.length === 0 ? "The root" : brief(path.at(-1));
    report(`${subject} must be a schema, not ${brief(schema)}`);
  }

  function checkKeywords(schema: JsonObject, resource: JsonObject): void {
    for (const keyword of Object.keys(schema)) {
      const value = schema[keyword];
      const shape = shapes.get(keyword);
      if (value === undefined) continue;
      path.push(keyword);
      if (shape !== undefined && !shape.fits(value)) {
        report(`"${keyword}" must be ${shape.expected}, not ${brief(value)}`);
      } else if (keyword === "$ref" && typeof value === "string") {
        if (refPath(value) !== undefined && resolveRef(resource, value) === undefined) {
          report(`"$ref" leads nowhere: ${brief(value)}`);
        }
      } else if (shape?.holds && !(typeof value === "boolean" && TAKES_FLAG.has(keyword))) {
        checkHeld(value, shape.holds, resource);
      } else if (dialect === 4 && keyword.startsWith("exclusiveM") && shape !== undefined) {
        const bound = `m${keyword.slice("exclusiveM".length)}`;
        if (schema[bound] === undefined) report(`"${keyword}" needs "${bound}" in draft-04`);
      }
      path.pop();
    }
  }

  function checkHeld(value: unknown, holds: Shape["holds"], resource: JsonObject): void {
    const isList = Array.isArray(value);
    if (holds === "schema" || (holds === "schema or list" && !isList)) {
      return checkAny(value, resource);
    }
    for (const key of Object.keys(value as JsonObject)) {
      const member = (value as JsonObject)[key];
      if (holds === "schemas or names" && Array.isArray(member)) continue;
      path.push(isList ? Number(key) : key);
      checkAny(member, resource);
      path.pop();
    }
  }

  // References inside a schema with an address of its own start from that schema.
  function startsResource(schema: JsonObject): boolean {
    const id = dialect === 4 ? schema.id : schema.$id;
    return typeof id === "string" && /^[^#]/.test(id);
  }

  checkAny(root, isObject(root) ? root : {});
  return problems;
}

function brief(value: unknown): string {
  const json = JSON.stringify(value) ?? "nothing";
  return json.length > 50 ? `${json.slice(0, 49).toWellFormed()}…` : json;
}
