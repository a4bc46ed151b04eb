import { asObject, isObject, type JsonObject } from "../../manifest/json.ts";
import { forEachChild, resolveRef } from "../../schema/walk.ts";
import type { Rule } from "../rule.ts";
import type { SchemaNode } from "../view.ts";
import { quote } from "../wording.ts";

const REFUSED = new Set(
  `oneOf not if then else patternProperties propertyNames minProperties maxProperties dependencies
  dependentRequired dependentSchemas prefixItems uniqueItems contains minContains maxContains
  unevaluatedItems unevaluatedProperties contentEncoding contentMediaType contentSchema $anchor
  $dynamicAnchor $dynamicRef $recursiveAnchor $recursiveRef`.split(/\s+/),
);
const FORMATS = "date-time time date duration email hostname ipv4 ipv6 uuid".split(" ");
const MAX = { properties: 5000, levels: 10, values: 1000 } as const;

export const strictMode: Rule = {
  id: "strict-mode",
  severity: "note",
  category: "portability",
  summary: "The input schema cannot be made to fit a provider's strict mode",
  explanation: "OpenAI's strict mode refuses some keywords, formats such as `uri`, external " +
    "references, and schemas " +
    "with over 5,000 properties, 10 levels or 1,000 enum values. Anthropic's is reported to lack " +
    "external and recursive references. Optional properties, open objects and bounds are not " +
    "reported: nearly every tool has them, and SDKs rewrite them.",
  remedy: "Call the tool without strict mode, or simplify its schema",
  tool({ nodes }) {
    let properties = 0;
    let values = 0;
    for (const node of nodes) {
      const { schema, path } = node;
      if (isObject(schema.properties)) properties += Object.keys(schema.properties).length;
      if (Array.isArray(schema.enum)) values += schema.enum.length;
      const message = problemOf(node) ??
        (properties > MAX.properties ? refusal("over 5,000 properties") : undefined) ??
        (values > MAX.values ? refusal("over 1,000 enum values") : undefined);
      if (message !== undefined) return { path, message };
    }
    const recursive = recursiveReference(nodes);
    return recursive &&
      { path: recursive.path, message: "Anthropic's strict mode rejects a recursive $ref" };
  },
};

function refusal(what: string): string {
  return `OpenAI's strict mode rejects ${what}`;
}

function problemOf({ schema, path }: SchemaNode): string | undefined {
  const keyword = Object.keys(schema).find((keyword) => REFUSED.has(keyword));
  if (keyword !== undefined) return refusal(`"${keyword}"`);
  const { allOf, format, type } = schema;
  // OpenAI's SDK merges a single schema, and several that are all objects.
  const merges = (part: unknown): boolean =>
    isObject(part) && ("properties" in part || "$ref" in part);
  if (Array.isArray(allOf) && allOf.length > 1 && !allOf.every(merges)) return refusal('"allOf"');
  if (typeof format === "string" && [type].flat().includes("string") && !FORMATS.includes(format)) {
    return refusal(`the format ${quote(format)}`);
  }
  const levels = path.length > MAX.levels ? path.filter((step) => step === "properties").length : 0;
  if (levels >= MAX.levels && Object.keys(asObject(schema.properties)).length > 0) {
    return refusal("over 10 levels of nesting");
  }
  if (typeof schema.$ref !== "string" || schema.$ref.startsWith("#")) return undefined;
  return "OpenAI's and Anthropic's strict modes reject an external $ref";
}

/** A reference that is part of a cycle, or that leads to one. */
function recursiveReference(nodes: readonly SchemaNode[]): SchemaNode | undefined {
  if (!nodes.some(({ schema }) => "$ref" in schema)) return undefined;
  // Strikes out the schemas that wait on nothing, until only those that wait on a cycle are left.
  const waiters = new Map<unknown, JsonObject[]>(nodes.map(({ schema }) => [schema, []]));
  const waiting = new Map<JsonObject, number>();
  for (const { schema } of nodes) {
    const parts = typeof schema.$ref === "string" ? [resolveRef(nodes[0].schema, schema.$ref)] : [];
    forEachChild(schema, (child) => parts.push(child));
    waiting.set(schema, parts.filter((part) => waiters.get(part)?.push(schema)).length);
  }
  const finished = [...waiting.keys()].filter((schema) => waiting.get(schema) === 0);
  for (const schema of finished) {
    for (const waiter of waiters.get(schema)!) {
      waiting.set(waiter, waiting.get(waiter)! - 1);
      if (waiting.get(waiter) === 0) finished.push(waiter);
    }
  }
  return nodes.find(({ schema }) => "$ref" in schema && waiting.get(schema)! > 0);
}
