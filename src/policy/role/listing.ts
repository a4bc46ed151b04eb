// A tool's definition as the model sees it under a role.
import { groupBy } from "../../manifest/collections.ts";
import { asObject, isObject, type JsonObject, type JsonPath, own } from "../../manifest/json.ts";
import { inputSchemaOf, type Tool } from "../../manifest/tool.ts";
import { type Risk, RISKS } from "../../manifest/types.ts";
import type { ParameterClass } from "../../risk/narrowing.ts";
import type { ArgumentRule } from "../types.ts";
import { declaredParameters } from "./declared.ts";
import type { ParameterRules } from "./types.ts";

/** Whether a risk is at or below a limit. */
export function isAtMost(risk: Risk, limit: Risk): boolean {
  return RISKS.indexOf(risk) <= RISKS.indexOf(limit);
}

/** Narrowing as argument rules, which take away the parameters and values above `limit`. */
export function narrowingRules(
  tool: Tool,
  classes: readonly ParameterClass[],
  limit: Risk,
  path: JsonPath,
): ParameterRules[] {
  return [...groupBy(classes, ({ name }) => name)].flatMap(([name, all]) => {
    const kept = all.filter(({ risk }) => isAtMost(risk, limit)).map(({ value }) => value);
    if (kept.length === all.length) return [];
    const { types = [], defaultValue } = declaredParameters(tool).get(name) ?? {};
    const rule = kept.length > 0 &&
      (types.includes("array") ? { items: { enum: kept }, minItems: 1 } : { enum: kept });
    const source = { key: "risk", text: `risk "${limit}"`, path } as const;
    const required = rule !== false && !kept.includes(defaultValue as string | undefined);
    return [{ name, rules: [{ rule, source }], required }];
  });
}

/** The definition with its rules merged in. Without rules it is the very same object. */
export function listedDefinition(tool: Tool, parameters: readonly ParameterRules[]): Tool {
  if (parameters.length === 0) return tool;
  const schema = inputSchemaOf(tool);
  const declared = asObject(schema.properties);
  const properties = new Map(Object.entries(declared));
  const required = new Set(Array.isArray(schema.required) ? schema.required : []);
  const isFlat = (schema.anyOf ?? schema.oneOf ?? schema.allOf ?? schema.$ref) === undefined;
  for (const { name, rules, required: needed } of parameters) {
    if (rules.some(({ rule }) => rule === false)) {
      // A branch would still offer it.
      if (isFlat) properties.delete(name);
      else properties.set(name, { not: {} });
      continue;
    }
    const merged = rules.map(({ rule }) => rule).reduce(merge, asObject(own(declared, name)));
    if (needed) {
      required.add(name);
      delete merged.default;
    }
    properties.set(name, merged);
  }
  const inputSchema = {
    ...schema,
    properties: Object.fromEntries(properties),
    ...required.size > 0 && { required: [...required] },
    ...isFlat && { additionalProperties: false },
  };
  return { ...tool, inputSchema };
}

function merge(schema: JsonObject, rule: ArgumentRule): JsonObject {
  const merged = { ...schema };
  if (!isObject(rule)) return merged;
  const { within, except, hosts, description, default: _, ...keywords } = rule;
  // A list of values says all, and the branches that it replaces would name the others.
  if ("enum" in keywords && !("enum" in schema) && (schema.anyOf ?? schema.oneOf ?? schema.$ref)) {
    for (const keyword of ["anyOf", "oneOf", "$ref"]) delete merged[keyword];
    if ((keywords.enum as unknown[]).every((one) => typeof one === "string")) {
      merged.type = "string";
    }
  }
  if ("const" in keywords) delete merged.enum;
  for (const [keyword, value] of Object.entries(keywords)) {
    const had = merged[keyword];
    if (had === undefined || had === value) merged[keyword] = value;
    else if (keyword === "enum" && Array.isArray(had)) {
      const listed = new Set(had.map((one) => JSON.stringify(one)));
      merged.enum = (value as unknown[]).filter((one) => listed.has(JSON.stringify(one)));
    } else if (/^(max|min|exclusiveM)/.test(keyword) && typeof had === "number") {
      merged[keyword] = Math[/max/i.test(keyword) ? "min" : "max"](had, value as number);
    } else if (keyword === "items" && isObject(had) && isObject(value)) {
      merged.items = merge(had, value);
    } else merged.allOf = [...[merged.allOf ?? []].flat(), { [keyword]: value }];
  }
  // Our keywords go into words: a provider may reject one that it does not know.
  const notes = [
    schema.description,
    description,
    within && `Must be within: ${within.join(", ")}.`,
    except && `Must not match: ${except.join(", ")}.`,
    hosts && `Allowed hosts: ${hosts.join(", ")}.`,
  ].filter((note) => typeof note === "string" && note !== "");
  return notes.length === 0 ? merged : { ...merged, description: notes.join("\n") };
}
