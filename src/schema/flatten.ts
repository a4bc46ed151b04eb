import { asObject, isObject, type JsonObject, own, uniqueJson } from "../manifest/json.ts";
import { resolveRef } from "./walk.ts";

/** What every object that a schema accepts must satisfy. */
interface Parameters {
  properties: Map<string, unknown>;
  required: string[];
  /** Whether it accepts no other property. */
  isClosed: boolean;
}

/** References can make the branches of a small schema many more than can be visited. */
const MAX_BRANCHES = 200;

/**
 * A copy of an input schema with the parameters of its `allOf`, `anyOf`, `oneOf` and `$ref` listed
 * at the root, in such a way that it accepts no less when those keywords are then removed.
 */
export function flattenRoot(root: JsonObject): JsonObject {
  let visits = 0;
  const open = new Set<unknown>();

  function parametersOf(schema: unknown): Parameters {
    if (!isObject(schema) || open.has(schema) || ++visits > MAX_BRANCHES) return ownParameters({});
    open.add(schema);
    const branches = (keyword: string): Parameters[] =>
      Array.isArray(schema[keyword]) ? schema[keyword].map(parametersOf) : [];
    // Older dialects ignore what stands beside a reference.
    const parameters = typeof schema.$ref === "string"
      ? parametersOf(resolveRef(root, schema.$ref))
      : allOf([
        ownParameters(schema),
        ...branches("allOf"),
        anyOf(branches("anyOf")),
        anyOf(branches("oneOf")),
      ]);
    open.delete(schema);
    return parameters;
  }

  const { properties, required } = parametersOf(root);
  const { $ref, required: _, ...rest } = root;
  if ($ref !== undefined) delete rest.additionalProperties;
  return {
    ...rest,
    type: "object",
    properties: Object.fromEntries(properties),
    ...required.length > 0 ? { required } : {},
  };
}

function ownParameters(schema: JsonObject): Parameters {
  return {
    properties: new Map(Object.entries(asObject(schema.properties))),
    required: Array.isArray(schema.required) ? schema.required : [],
    isClosed: schema.additionalProperties === false && schema.patternProperties === undefined,
  };
}

/** The first schema given for a name is one of those that must hold. */
function allOf(parts: readonly Parameters[]): Parameters {
  const properties = new Map<string, unknown>();
  for (const [name, schema] of parts.flatMap((part) => [...part.properties])) {
    if (!properties.has(name)) properties.set(name, schema);
  }
  const required = [...new Set(parts.flatMap((part) => part.required))];
  return { properties, required, isClosed: parts.some((part) => part.isClosed) };
}

function anyOf(parts: readonly Parameters[]): Parameters {
  const [first, ...others] = parts;
  if (first === undefined || parts.length > MAX_BRANCHES) return ownParameters({});
  const either = (name: string): unknown => {
    // A branch that leaves the name open accepts any value for it.
    const given = parts.flatMap(({ properties, isClosed }) =>
      properties.has(name) ? [properties.get(name)] : isClosed ? [] : [{}]
    );
    const options = uniqueJson(given);
    if (options.length === 1) return options[0];
    const description = options.map((option) => own(asObject(option), "description")).find(Boolean);
    return { ...description ? { description } : {}, anyOf: options };
  };
  const names = new Set(parts.flatMap(({ properties }) => [...properties.keys()]));
  return {
    properties: new Map([...names].map((name) => [name, either(name)])),
    required: first.required.filter((name) => others.every((one) => one.required.includes(name))),
    isClosed: parts.every((part) => part.isClosed),
  };
}
