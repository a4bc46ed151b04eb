import { isObject, type JsonObject, sortedJson, uniqueJson } from "../manifest/json.ts";
import { SCHEMA_LIST, SCHEMA_MAP, SINGLE_SCHEMA } from "../manifest/keywords.ts";
import { type Dialect, shapesOf, TAKES_FLAG } from "./check-keywords.ts";
import { dialectOf } from "./check.ts";
import { flattenRoot } from "./flatten.ts";
import {
  ANTHROPIC_KEY,
  compiles,
  isBareArray,
  OPENAI_ROOT_KEYWORDS,
  patternRejection,
  ROOT_COMBINATORS,
} from "./rejections.ts";
import { refPath, resolveRef, walkSchema } from "./walk.ts";

/** A schema that the client takes, or why there is none. */
export type Repair = { schema: JsonObject } | { reason: string };

// Matched against a client's id and its `clientInfo.name`.
const ONLY_ANTHROPIC = /^claude/i;
const MAY_USE_ANTHROPIC =
  /^claude|opencode|copilot|vscode|visual studio|cursor|cline|kiro|windsurf|^zed/i;

/** Keywords that accept less when a schema inside them accepts more, with those that go with them. */
const INVERTING = { not: [], if: ["then", "else"], oneOf: [], contains: ["maxContains"] };

interface Job {
  dialects: Dialect[];
  /** Whether the provider may be OpenAI or Gemini, which reject more than Anthropic. */
  anyProvider: boolean;
  /** Whether the client itself validates with it. */
  isOutput?: boolean;
  /** Whether something was loosened, which a reference or `unevaluated…` may feel from afar. */
  loosened: boolean;
}

/**
 * An input schema that `client` and its provider take, and that accepts all the arguments that the
 * given one does. It is the same object when nothing is wrong. `client` is an id or a
 * `clientInfo.name`; one that is not known gets every repair, and loses no tool over a name.
 */
export function repairSchema(inputSchema: unknown, client: string = ""): Repair {
  if (!isObject(inputSchema)) {
    return (inputSchema ?? true) === true
      ? { schema: { type: "object", properties: {} } }
      : { reason: "its input schema is not an object" };
  }
  if (![inputSchema.type ?? "object"].flat().includes("object")) {
    return { reason: 'its input schema does not have "type": "object"' };
  }
  const job: Job = {
    dialects: [...new Set<Dialect>([2020, 7, dialectOf(inputSchema)])],
    anyProvider: !ONLY_ANTHROPIC.test(client),
    loosened: false,
  };
  let schema = loosen(repairRoot(inputSchema, job), job);
  if (schema !== inputSchema || deadReferences(schema, true).length > 0) {
    schema = structuredClone(loosen(repairRoot(inputSchema, job), { ...job, loosened: true }));
    // "#" no longer means what it did once the root has been given a type.
    for (const holder of deadReferences(schema, inputSchema.type === "object")) delete holder.$ref;
    if (job.anyProvider) schema.properties ??= {};
  }
  const refused = MAY_USE_ANTHROPIC.test(client) &&
    Object.keys(schema.properties ?? {}).find((name) => !ANTHROPIC_KEY.test(name));
  return typeof refused === "string"
    ? { reason: `Anthropic rejects the parameter name ${JSON.stringify(refused.slice(0, 80))}` }
    : { schema };
}

/** An output schema that a client's validator can compile. No provider sees it. */
export function repairOutputSchema(schema: JsonObject): JsonObject {
  const job = {
    dialects: [dialectOf(schema)],
    anyProvider: false,
    isOutput: true,
    loosened: false,
  };
  if (loosen(schema, job) === schema && deadReferences(schema, true).length === 0) return schema;
  const repaired = structuredClone(loosen(schema, { ...job, loosened: true }));
  for (const holder of deadReferences(repaired, true)) delete holder.$ref;
  return repaired;
}

function repairRoot(root: JsonObject, { anyProvider }: Job): JsonObject {
  const refused = [...ROOT_COMBINATORS, ...anyProvider ? OPENAI_ROOT_KEYWORDS : []];
  const isPlain = root.type === "object" && (!anyProvider || "properties" in root) &&
    !refused.some((keyword) => keyword in root);
  if (isPlain) return root;
  const flat = flattenRoot(root);
  for (const keyword of refused) delete flat[keyword];
  return flat;
}

function deadReferences(root: JsonObject, keepsRoot: boolean): JsonObject[] {
  const holders: JsonObject[] = [];
  // Quicker than the walk, and true of most.
  if (!JSON.stringify(root).includes('"$ref"')) return holders;
  walkSchema(root, (schema) => {
    const { $ref } = schema;
    if (typeof $ref !== "string" || refPath($ref) === undefined) return;
    const target = resolveRef(root, $ref);
    if (target === undefined || (target === root && !keepsRoot)) holders.push(schema);
  });
  return holders;
}

/** The schema itself if it needs no repair. */
function loosen(schema: JsonObject, job: Job): JsonObject {
  const own = withoutRejected(schema, job);
  // Copied only on a change: a gateway's first listing waits for this on every tool.
  let copy = own;
  for (const keyword of Object.keys(own)) {
    const held = loosenHeld(keyword, own[keyword], job);
    if (held !== own[keyword]) copy = { ...copy, [keyword]: held };
  }
  if (job.loosened) {
    copy = { ...copy };
    delete copy.unevaluatedProperties;
    delete copy.unevaluatedItems;
    for (const [keyword, companions] of Object.entries(INVERTING)) {
      if (!(keyword in copy)) continue;
      if (copy[keyword] === own[keyword] && !sortedJson(own[keyword]).includes('"$ref"')) continue;
      if (keyword === "oneOf") copy.anyOf ??= copy.oneOf;
      for (const gone of keyword === "contains" ? companions : [keyword, ...companions]) {
        delete copy[gone];
      }
    }
  }
  if (copy === schema) return schema;
  const keywords = new Set([...Object.keys(schema), ...Object.keys(copy)]);
  return [...keywords].every((keyword) => copy[keyword] === schema[keyword]) ? schema : copy;
}

function loosenHeld(keyword: string, value: unknown, job: Job): unknown {
  if (SINGLE_SCHEMA.has(keyword)) {
    const isFlag = TAKES_FLAG.has(keyword) || keyword.startsWith("unevaluated");
    return isFlag && typeof value === "boolean" ? value : loosenChild(value, job);
  }
  if (!SCHEMA_LIST.has(keyword) && !SCHEMA_MAP.has(keyword)) return value;
  const held = value as JsonObject;
  let copy: JsonObject | undefined;
  for (const name of Object.keys(held)) {
    if (keyword === "dependencies" && Array.isArray(held[name])) continue;
    const child = loosenChild(held[name], job);
    if (child !== held[name]) (copy ??= { ...held })[name] = child;
  }
  return copy === undefined ? value : Array.isArray(value) ? Object.values(copy) : copy;
}

function loosenChild(child: unknown, job: Job): unknown {
  return isObject(child) ? loosen(child, job) : child === false ? { not: {} } : {};
}

function fits(keyword: string, value: unknown, { dialects }: Job): boolean {
  for (const dialect of dialects) {
    if (shapesOf(dialect).get(keyword)?.fits(value) === false) return false;
  }
  return true;
}

/** One schema without what is rejected in its own keywords. Most are returned as they are. */
function withoutRejected(schema: JsonObject, job: Job): JsonObject {
  const isPlain = !Array.isArray(schema.items) && !isBareArray(schema) &&
    schema.pattern === undefined && schema.patternProperties === undefined;
  if (isPlain && Object.keys(schema).every((keyword) => fits(keyword, schema[keyword], job))) {
    return schema;
  }
  const copy = { ...schema };
  if (Array.isArray(copy.items)) {
    const isClosed = copy.additionalItems === false || Number(copy.maxItems) <= copy.items.length;
    copy.items = copy.items.length === 0
      ? {}
      : { anyOf: [...copy.items, ...isClosed ? [] : [copy.additionalItems ?? {}]] };
    delete copy.additionalItems;
  }
  for (const [keyword, value] of Object.entries(copy)) {
    if (fits(keyword, copy[keyword], job)) continue;
    if (Array.isArray(value)) copy[keyword] = uniqueJson(value);
    if (!fits(keyword, copy[keyword], job)) delete copy[keyword];
  }
  if (job.isOutput && typeof copy.pattern === "string" && !compiles(copy.pattern)) {
    delete copy.pattern;
  }
  if (!job.anyProvider) return copy;
  if (isBareArray(copy)) copy.items = {};
  if (typeof copy.pattern === "string" && patternRejection(copy.pattern)) delete copy.pattern;
  if (Object.keys(copy.patternProperties ?? {}).some(patternRejection)) {
    delete copy.patternProperties;
    delete copy.additionalProperties;
  }
  return copy;
}
