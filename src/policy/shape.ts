// The policy and the lock are checked against the very JSON Schemas that are published, by a reader
// of the few keywords that those use. zod would cost the gateway a good part of its start-up time.
import { nearest } from "../manifest/errors.ts";
import { isObject, type JsonPath, own } from "../manifest/json.ts";

/** The part of JSON Schema that our own formats are written in. */
export interface Shape {
  type?: JsonType | JsonType[];
  description?: string;
  enum?: readonly unknown[];
  pattern?: string;
  minimum?: number;
  items?: Shape;
  properties?: Record<string, Shape>;
  required?: string[];
  propertyNames?: Shape;
  additionalProperties?: Shape | false;
}

type JsonType = "string" | "integer" | "number" | "boolean" | "array" | "object" | "null";

/** What is wrong at one place in a file. */
export interface Fault {
  path: JsonPath;
  /** The fault is in the key at `path`, and not in its value. */
  inKey?: boolean;
  message: string;
  remedy: string;
}

const TYPE_WORDS: Record<JsonType, string> = {
  string: "a string",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list in square brackets",
  object: "an object in curly brackets",
  null: "null",
};

export const text = (description?: string): Shape => ({ type: "string", description });
export const listOf = (items: Shape, description?: string): Shape => (
  { type: "array", description, items }
);
export const mapOf = (values: Shape, description?: string, keys?: Shape): Shape => (
  { type: "object", description, propertyNames: keys, additionalProperties: values }
);
export const closed = (properties: Record<string, Shape>, required?: string[]): Shape => (
  { type: "object", properties, required, additionalProperties: false }
);

/** Whether a value is of a JSON type. */
export function hasType(value: unknown, type: unknown): boolean {
  if (type === "integer") return Number.isInteger(value);
  return type === (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
}

/** A word or a value as messages quote it. */
export function quoted(value: unknown): string {
  const json = JSON.stringify(value) ?? "nothing";
  return json.length > 120 ? `${json.slice(0, 119).toWellFormed()}…` : json;
}

/** The remedy for an unknown word: the nearest valid one, or else `otherwise`, or else them all. */
export function suggest(word: unknown, valid: readonly unknown[], otherwise?: string): string {
  const guess = nearest(String(word), valid.filter((one) => typeof one === "string"));
  if (guess !== undefined) return `Did you mean ${quoted(guess)}?`;
  return otherwise ?? (valid.length === 0 ? "Remove it" : `Use one of: ${valid.join(", ")}`);
}

/** The first thing that is wrong with a value, if anything is. */
export function faultIn(value: unknown, shape: Shape, path: JsonPath = []): Fault | undefined {
  const wrong = (remedy: string): Fault => {
    const key = path.findLast((step) => typeof step === "string");
    const subject = key === undefined ? "the whole file" : quoted(key);
    const place = typeof path.at(-1) === "number" ? "in" : "for";
    return { path, message: `Cannot use ${quoted(value)} ${place} ${subject}`, remedy };
  };
  const types = shape.type === undefined ? [] : [shape.type].flat();
  if (types.length > 0 && !types.some((type) => hasType(value, type))) {
    return wrong(`Write ${types.map((type) => TYPE_WORDS[type]).join(", or ")}`);
  }
  if (shape.enum?.includes(value) === false) return wrong(suggest(value, shape.enum));
  if (shape.pattern !== undefined && !new RegExp(shape.pattern).test(value as string)) {
    return wrong(shape.description!);
  }
  if ((value as number) < shape.minimum!) return wrong(`Write ${shape.minimum} or more`);
  if (Array.isArray(value) && shape.items !== undefined) {
    for (const [index, item] of value.entries()) {
      const fault = faultIn(item, shape.items, [...path, index]);
      if (fault !== undefined) return fault;
    }
  }
  return isObject(value) ? faultInObject(value, shape, path) : undefined;
}

function faultInObject(
  value: Record<string, unknown>,
  { properties, additionalProperties, propertyNames, required }: Shape,
  path: JsonPath,
): Fault | undefined {
  for (const key of Object.keys(value)) {
    const inner = own(properties, key) ?? additionalProperties;
    if (inner === undefined || value[key] === undefined) continue;
    const at = [...path, key];
    if (inner === false) {
      const remedy = suggest(key, Object.keys(properties!));
      return { path: at, inKey: true, message: `Unknown key ${quoted(key)}`, remedy };
    }
    const inName = propertyNames && faultIn(key, propertyNames, path);
    if (inName) {
      const message = `Cannot use the key ${quoted(key)} here`;
      return { path: at, inKey: true, message, remedy: inName.remedy };
    }
    const fault = faultIn(value[key], inner, at);
    if (fault !== undefined) return fault;
  }
  const missing = required?.find((key) => own(value, key) === undefined);
  if (missing === undefined) return undefined;
  const [example] = properties![missing].enum ?? [];
  const remedy = `Add ${quoted(missing)}${example === undefined ? "" : `: ${quoted(example)}`}`;
  return { path, message: `The key ${quoted(missing)} is missing`, remedy };
}
