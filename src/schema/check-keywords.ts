// The meta-schemas of draft-04 to 2020-12, as a table. A validator could apply the meta-schemas
// themselves, but the fast ones need eval and the others lack $dynamicRef, which 2020-12 uses.
import { memoize } from "../manifest/collections.ts";
import { isObject, sortedJson } from "../manifest/json.ts";
import { TYPES } from "./keywords.ts";

/** A JSON Schema dialect, numbered so that later ones compare greater. */
export type Dialect = 4 | 6 | 7 | 2019 | 2020;

/** What a keyword's value must be. */
export interface Shape {
  /** Completes `"keyword" must be …`. */
  expected: string;
  fits(value: unknown): boolean;
  /** Where the value holds subschemas, which are checked in their turn. */
  holds?: "schema" | "members" | "schema or list" | "schemas or names";
}

const TYPE_NAMES: readonly unknown[] = TYPES.toSorted();

const shape = (expected: string, fits: Shape["fits"], holds?: Shape["holds"]): Shape => (
  { expected, fits, holds }
);
const isString = (value: unknown): value is string => typeof value === "string";
const isBoolean = (value: unknown): boolean => typeof value === "boolean";
const isFilled = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > 0;
const isSet = (items: unknown[]): boolean => new Set(items).size === items.length;
const matching = (pattern: RegExp) => (value: unknown) => isString(value) && pattern.test(value);
const isNames = (value: unknown): boolean =>
  Array.isArray(value) && value.every(isString) && isSet(value);

const STRING = shape("a string", isString);
const BOOLEAN = shape("true or false", isBoolean);
const NUMBER = shape("a number", (value) => typeof value === "number");
const COUNT = shape("a whole number, 0 or more", (n) => Number.isInteger(n) && Number(n) >= 0);
const LIST = shape("a list", Array.isArray);
const SCHEMA = shape("a schema", () => true, "schema");
const SCHEMAS = shape("a list of one or more schemas", isFilled, "members");
const SCHEMA_MAP = shape("an object of schemas", isObject, "members");
const NAMES = shape("a list of names, each once", isNames);
const SOME_NAMES = shape(
  "a list of one or more names, each once",
  (v) => isFilled(v) && isNames(v),
);
const ANCHOR = shape("a plain name", matching(/^[A-Za-z_][-A-Za-z0-9._]*$/));

const dependencies = (names: Shape): Shape =>
  shape(
    "an object of schemas or lists of names",
    (value) =>
      isObject(value) && Object.values(value).every((v) => !Array.isArray(v) || names.fits(v)),
    "schemas or names",
  );

/** The keywords that take `true` or `false` even in draft-04, where those are no schemas. */
export const TAKES_FLAG: ReadonlySet<string> = new Set(["additionalItems", "additionalProperties"]);

// Keywords, their shape, and the first and last dialect in which they have it.
const TABLE: readonly (readonly [string, Shape, Dialect, Dialect?])[] = [
  ["$schema title description pattern", STRING, 4],
  ["id", STRING, 4, 4],
  ["$id", STRING, 6, 7],
  ["$id", shape("an address with no fragment", matching(/^[^#]*#?$/)), 2019],
  ["$ref format", STRING, 6],
  ["$comment contentMediaType contentEncoding", STRING, 7],
  ["$recursiveRef", STRING, 2019],
  ["$dynamicRef", STRING, 2020],
  ["$anchor", shape("a plain name", matching(/^[A-Za-z][-A-Za-z0-9.:_]*$/)), 2019, 2019],
  ["$anchor $dynamicAnchor $recursiveAnchor", ANCHOR, 2020],
  ["$recursiveAnchor", BOOLEAN, 2019, 2019],
  [
    "$vocabulary",
    shape("an object of flags", (v) => isObject(v) && Object.values(v).every(isBoolean)),
    2019,
  ],
  [
    "type",
    shape(
      `one of ${TYPE_NAMES.join(", ")}, or a list of them`,
      (v) =>
        TYPE_NAMES.includes(v) || isFilled(v) && v.every((t) => TYPE_NAMES.includes(t)) && isSet(v),
    ),
    4,
  ],
  [
    "enum",
    shape(
      "a list of one or more values, each once",
      (v) => isFilled(v) && isSet(v.map(sortedJson)),
    ),
    4,
    7,
  ],
  ["enum", LIST, 2019],
  ["examples", LIST, 6],
  ["multipleOf", shape("a number above 0", (n) => typeof n === "number" && n > 0), 4],
  ["minimum maximum", NUMBER, 4],
  ["exclusiveMinimum exclusiveMaximum", BOOLEAN, 4, 4],
  ["exclusiveMinimum exclusiveMaximum", NUMBER, 6],
  ["minLength maxLength minItems maxItems minProperties maxProperties", COUNT, 4],
  ["minContains maxContains", COUNT, 2019],
  ["uniqueItems", BOOLEAN, 4],
  ["readOnly", BOOLEAN, 7],
  ["writeOnly deprecated", BOOLEAN, 2019],
  ["required", SOME_NAMES, 4, 4],
  ["required", NAMES, 6],
  [
    "dependentRequired",
    shape("an object of lists of names", (v) => isObject(v) && Object.values(v).every(isNames)),
    2019,
  ],
  ["dependencies", dependencies(SOME_NAMES), 4, 4],
  ["dependencies", dependencies(NAMES), 6],
  [
    "items",
    shape("a schema or a list of them", (v) => !Array.isArray(v) || v.length > 0, "schema or list"),
    4,
    2019,
  ],
  [
    "items",
    shape('one schema (2020-12 has "prefixItems" for a list)', (v) => !Array.isArray(v), "schema"),
    2020,
  ],
  ["additionalItems", SCHEMA, 4, 2019],
  ["additionalProperties not", SCHEMA, 4],
  ["contains propertyNames", SCHEMA, 6],
  ["if then else", SCHEMA, 7],
  ["unevaluatedItems unevaluatedProperties contentSchema", SCHEMA, 2019],
  ["allOf anyOf oneOf", SCHEMAS, 4],
  ["prefixItems", SCHEMAS, 2020],
  ["properties patternProperties definitions", SCHEMA_MAP, 4],
  ["$defs dependentSchemas", SCHEMA_MAP, 2019],
];

/** The keywords that a dialect constrains. Any other may hold anything. */
export const shapesOf = memoize((dialect: Dialect): ReadonlyMap<string, Shape> =>
  new Map(
    TABLE.filter(([, , first, last = 2020]) => first <= dialect && dialect <= last)
      .flatMap(([keywords, shape]) => keywords.split(" ").map((word) => [word, shape] as const)),
  )
);
