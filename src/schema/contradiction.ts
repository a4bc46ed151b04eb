import { asObject, isObject, type JsonObject, own, sortedJson } from "../manifest/json.ts";
import { TYPES } from "./keywords.ts";
import { resolveRef } from "./walk.ts";

const COUNTS: Readonly<Record<string, [least: string, most: string]>> = {
  string: ["minLength", "maxLength"],
  array: ["minItems", "maxItems"],
  object: ["minProperties", "maxProperties"],
};

const MAX_PARTS = 20;

/**
 * Why no value satisfies a schema, where its own keywords and those of its `allOf` show that. It
 * can miss a contradiction, but what it names is one.
 */
export function contradictionIn(schema: JsonObject, root: JsonObject): string | undefined {
  if ("$ref" in schema || !(schema.allOf || schema.oneOf || limitsItself(schema))) return;
  const members = Array.isArray(schema.allOf) ? schema.allOf.slice(0, MAX_PARTS) : [];
  const parts = [
    schema,
    ...members.map((part) => typeof part?.$ref === "string" ? resolveRef(root, part.$ref) : part)
      .filter(isObject),
  ];
  if (members.some(acceptsNothing)) return 'a member of "allOf" accepts nothing';
  if (Array.isArray(schema.oneOf) && schema.oneOf.length > 1) {
    // Two lengths are quicker to compare, and seldom equal.
    const [first, second] = schema.oneOf.slice(0, 2).map((one) => JSON.stringify(one)?.length);
    const repeats = first === second && new Set(schema.oneOf.map(sortedJson)).size === 1;
    if (repeats) return '"oneOf" repeats one schema';
  }
  if (parts.length === 1 && !limitsItself(schema)) return undefined;
  const types = TYPES.filter((name) => parts.every(({ type }) => allowsType(type, name)));
  if (types.length === 0) return parts.length > 1 ? "its types exclude each other" : undefined;
  const [values, ...others] = parts.flatMap((part): unknown[][] => [
    ..."const" in part ? [[part.const]] : [],
    ...Array.isArray(part.enum) ? [part.enum] : [],
  ]);
  if (values !== undefined) {
    const lists = others.map((list) => new Set(list.map(sortedJson)));
    const fits = (value: unknown): boolean =>
      types.includes(typeOf(value)) && lists.every((list) => list.has(sortedJson(value))) &&
      parts.every((part) => isWithinBounds(value, part));
    if (!values.some(fits)) return 'no value of its "enum" or "const" fits its other keywords';
  }
  const causes = types.map((type) => contradictionFor(type, parts));
  return causes.includes(undefined) ? undefined : causes[0];
}

/** A quick test that most schemas fail: whether a keyword may rule out what another asks for. */
function limitsItself(schema: JsonObject): boolean {
  const { type, minimum, maximum, minLength, required } = schema;
  const limit = schema.exclusiveMaximum ?? schema.maxLength ?? schema.maxItems ??
    schema.maxProperties;
  if (limit !== undefined) return true;
  const values = "const" in schema ? [schema.const] : schema.enum;
  if (Array.isArray(values)) {
    const isPlainText = type === "string" && typeof values[0] === type && !minLength;
    return !isPlainText || ("const" in schema && "enum" in schema);
  }
  if (typeof maximum === "number") {
    if ("exclusiveMinimum" in schema || (typeof minimum === "number" && minimum + 1 > maximum)) {
      return true;
    }
  }
  return Array.isArray(required) &&
    required.some((name) => typeof name === "string" && forbids(schema, name));
}

function contradictionFor(type: string, parts: readonly JsonObject[]): string | undefined {
  const numbers = (keyword: string): number[] =>
    parts.map((part) => part[keyword]).filter((bound) => typeof bound === "number");
  if (type === "number" || type === "integer") {
    const [least, above] = ["minimum", "exclusiveMinimum"].map((k) => Math.max(...numbers(k)));
    const [most, below] = ["maximum", "exclusiveMaximum"].map((k) => Math.min(...numbers(k)));
    const isEmpty = type === "number"
      ? least > most || above >= most || least >= below || above >= below
      : Math.max(Math.ceil(least), Math.floor(above) + 1) >
        Math.min(Math.floor(most), Math.ceil(below) - 1);
    return isEmpty ? `no ${type} lies between its bounds` : undefined;
  }
  if (!Object.hasOwn(COUNTS, type)) return undefined;
  const [least, most] = COUNTS[type];
  const limit = Math.min(...numbers(most));
  if (Math.max(...numbers(least)) > limit) return `"${least}" is above "${most}"`;
  if (type !== "object") return undefined;
  const required = new Set(
    parts.flatMap((part) => Array.isArray(part.required) ? part.required : []),
  );
  if (required.size > limit) return `it requires more properties than "${most}"`;
  const forbidden = [...required].find((name) =>
    typeof name === "string" && parts.some((part) => forbids(part, name))
  );
  if (forbidden === undefined) return undefined;
  return `${JSON.stringify(forbidden.slice(0, 60).toWellFormed())} is both required and forbidden`;
}

function forbids(schema: JsonObject, name: string): boolean {
  const declared = own(asObject(schema.properties), name);
  if (declared !== undefined) return acceptsNothing(declared);
  return schema.additionalProperties === false && schema.patternProperties === undefined;
}

function acceptsNothing(schema: unknown): boolean {
  if (!isObject(schema)) return schema === false;
  return schema.not === true || isObject(schema.not) && Object.keys(schema.not).length === 0;
}

function allowsType(type: unknown, name: string): boolean {
  const allows = (one: unknown): boolean => one === name || one === "number" && name === "integer";
  return type === undefined || (Array.isArray(type) ? type.some(allows) : allows(type));
}

function typeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : Number.isInteger(value) ? "integer" : typeof value;
}

function isWithinBounds(value: unknown, schema: JsonObject): boolean {
  const [size, least, most] = typeof value === "string"
    ? [[...value].length, schema.minLength, schema.maxLength]
    : [value, schema.minimum, schema.maximum];
  return typeof size !== "number" ||
    !(typeof least === "number" && size < least || typeof most === "number" && size > most);
}
