import assert from "node:assert/strict";
import { basename } from "node:path";
import type { JsonObject } from "../../src/manifest/json.ts";
import { inputSchemaOf, type Tool } from "../../src/manifest/tool.ts";
import { compactTool } from "../../src/schema/compact.ts";
import { unreferencedDefinitions } from "../../src/schema/references.ts";
import { walkSchema } from "../../src/schema/walk.ts";
import { countTokens } from "../../src/tokens/count.ts";
import { corpusFiles, noCorpus } from "../support/corpus.ts";

const DRAFT_07 = "http://json-schema.org/draft-07/schema#";
const text = { type: "string" };
const ref = (name: string): JsonObject => ({ $ref: `#/$defs/${name}` });
const object = (properties: JsonObject, rest: JsonObject = {}): JsonObject => ({
  type: "object",
  properties,
  ...rest,
});
const compact = (inputSchema: JsonObject): JsonObject =>
  inputSchemaOf(compactTool({ name: "tool", inputSchema }));
const address = object(Object.fromEntries(
  ["street", "city", "region", "country"].map((
    name,
  ) => [name, { ...text, description: `The ${name} to deliver to` }]),
));

const shrunk: Record<string, [before: JsonObject, after: JsonObject]> = {
  "definitions that only unused ones refer to": [
    object({}, { $defs: { a: ref("b"), b: { items: ref("a") } } }),
    object({}),
  ],
  "a definition used once, keeping the description beside its reference": [
    object({ id: { ...ref("id"), description: "Who" } }, { $defs: { id: text } }),
    object({ id: { ...text, description: "Who" } }),
  ],
  "defaults spelled out": [
    object({ id: { type: ["string"], minLength: 0 } }, {
      required: [],
      additionalProperties: true,
    }),
    object({ id: text }),
  ],
  "a title that repeats the property's name": [
    object({ user_id: { ...text, title: "User Id" }, q: { ...text, title: "Query" } }),
    object({ user_id: text, q: { ...text, title: "Query" } }),
  ],
  "a choice between equals": [object({ id: { anyOf: [text, text] } }), object({ id: text })],
  "a dialect that makes no difference": [
    object({ id: text }, { $schema: DRAFT_07 }),
    object({ id: text }),
  ],
  "repeats, in a schema that has references already": [
    object({ from: address, to: address, next: { $ref: "#" } }),
    object({ from: ref("shared1"), to: ref("shared1"), next: { $ref: "#" } }, {
      $defs: { shared1: address },
    }),
  ],
  "around names that every object has": [
    JSON.parse(`{"properties":{"__proto__":{"$ref":"#/$defs/__proto__"}},
      "$defs":{"__proto__":{"__proto__":1},"constructor":{}}}`),
    JSON.parse('{"properties":{"__proto__":{"__proto__":1}}}'),
  ],
};

for (const [what, [before, after]] of Object.entries(shrunk)) {
  Deno.test(`compactTool() shrinks ${what}`, () => assert.deepEqual(compact(before), after));
}

const unused = { $defs: { unused: text } };
const leftAlone: Record<string, JsonObject> = {
  "what providers insist on": object({ list: { type: "array", items: {} }, none: object({}) }),
  "the mark of a free-form map": object({ map: { type: "object", additionalProperties: true } }),
  "repeats, where sharing would bring in the first $ref": object({ from: address, to: address }),
  "data that looks like keywords": object({
    required: { const: { required: [] }, default: { minLength: 0 } },
  }),
  "a oneOf of equals, which accepts nothing": object({ id: { oneOf: [text, text] } }),
  "additionalProperties under unevaluatedProperties": {
    allOf: [object({ id: text }, { additionalProperties: true })],
    unevaluatedProperties: false,
  },
  "two descriptions of one value": object({ id: { ...ref("id"), description: "Who" } }, {
    $defs: { id: { ...text, description: "An id" } },
  }),
  "draft-07 with a sibling that its $ref hides": object({ id: { ...ref("id"), maxLength: 1 } }, {
    $schema: DRAFT_07,
    $defs: { id: text },
  }),
  "draft-07 with a format": object({ id: { ...text, format: "uuid" } }, { $schema: DRAFT_07 }),
  "draft-07 with a tuple": object({ pair: { items: [text, text] } }, { $schema: DRAFT_07 }),
  "a list that a reference points into": object({
    a: { anyOf: [text, text] },
    b: { $ref: "#/properties/a/anyOf/1" },
  }),
  "a definition that a discriminator names": object({
    pet: { ...ref("cat"), discriminator: { mapping: { dog: "#/$defs/dog" } } },
  }, { $defs: { cat: text, dog: text } }),
  "a root reference, whose target may be a combinator": {
    ...ref("a"),
    $defs: { a: { anyOf: [text, address] } },
  },
  "a header parameter": object({ a: ref("a") }, { $defs: { a: { ...text, "x-mcp-header": "A" } } }),
  "anchors": object({ a: { $ref: "#id" } }, { $defs: { id: { $anchor: "id" }, unused: text } }),
  "dynamic references": object({ a: { $dynamicRef: "#node" } }, {
    $defs: { node: { $dynamicAnchor: "node" } },
  }),
  "a nested $id": object({ a: { $id: "urn:example:a" } }, unused),
  "another document": object({ a: { $ref: "https://example.com/a.json" } }, unused),
  "a reference to nothing": object({ a: ref("missing") }, unused),
  "an unknown dialect": object({}, { $schema: "https://example.com/dialect", ...unused }),
  "an invalid schema": object({ a: { type: "text" } }, unused),
};

for (const [what, inputSchema] of Object.entries(leftAlone)) {
  Deno.test(`compactTool() leaves alone ${what}`, () => {
    const tool = { name: "tool", inputSchema };
    assert.equal(compactTool(tool), tool);
  });
}

Deno.test("compactTool() changes nothing but the input schema", () => {
  const rest = {
    name: "tool",
    title: "Tool",
    annotations: { readOnlyHint: false },
    outputSchema: unused,
  };
  assert.deepEqual(compactTool({ ...rest, inputSchema: unused }), { ...rest, inputSchema: {} });
  assert.deepEqual(compactTool({ name: "tool", inputSchema: 7 }), { name: "tool", inputSchema: 7 });
});

Deno.test("compactTool() never expands references, however they multiply or chain", () => {
  const chain = (length: number, link: (next: JsonObject) => JsonObject): JsonObject => {
    const links = Array.from({ length }, (_, at) => [`d${at}`, link(ref(`d${(at + 1) % length}`))]);
    return object({ start: ref("d0") }, { $defs: Object.fromEntries(links) });
  };
  for (
    const schema of [
      chain(200, (next) => object({ left: next, right: next })),
      chain(3000, (next) => object({ next })),
      chain(3000, (next) => next),
    ]
  ) {
    assert.ok(JSON.stringify(compact(schema)).length <= JSON.stringify(schema).length);
  }
});

Deno.test("unreferencedDefinitions() names the outermost unused ones, at any depth", () => {
  const schema = object(
    { a: { $ref: "#/$defs/used/properties/id", definitions: { local: true } } },
    {
      $defs: {
        used: object({ id: ref("indirect") }),
        indirect: text,
        loop: { ...ref("loop"), ...unused },
      },
    },
  );
  assert.deepEqual(unreferencedDefinitions(schema), [["$defs", "loop"], [
    "properties",
    "a",
    "definitions",
    "local",
  ]]);
  assert.deepEqual(unreferencedDefinitions(leftAlone.anchors), []);
});

function descriptionsInUse(tool: Tool): Set<unknown> {
  const unreferenced = unreferencedDefinitions(tool.inputSchema).map((path) => `${path},`);
  const found = new Set();
  walkSchema(inputSchemaOf(tool), ({ description }, path) => {
    if (!unreferenced.some((start) => `${path},`.startsWith(start))) found.add(description);
  });
  return found;
}

Deno.test("real tools cost no more and keep their descriptions, and Notion's fit 5,000 tokens", {
  ignore: noCorpus,
}, () => {
  const totals = new Map<string, number>();
  for (const file of corpusFiles()) {
    for (const tool of JSON.parse(Deno.readTextFileSync(file)).tools as Tool[]) {
      const compacted = compactTool(tool);
      assert.ok(countTokens(compacted) <= countTokens(tool), tool.name);
      assert.equal(compactTool(compacted), compacted, tool.name);
      assert.deepEqual(descriptionsInUse(compacted), descriptionsInUse(tool), tool.name);
      totals.set(basename(file), (totals.get(basename(file)) ?? 0) + countTokens(compacted));
    }
  }
  assert.ok(totals.get("notion.json")! <= 5000);
});
