import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { fingerprint } from "../../mod.ts";
import { fingerprintsByName } from "../../src/manifest/fingerprint.ts";

const withSchema = (inputSchema) => fingerprint({ name: "t", inputSchema });
const nested = (schema) => ({ properties: { a: { items: schema } } });

Deno.test("formula 1 is the SHA-256 of the sorted, compact JSON", () => {
  const text = '{"inputSchema":{"required":["a","b"],"type":"object"},"name":"t"}';
  assert.equal(
    withSchema({ type: "object", required: ["b", "a"] }),
    createHash("sha256").update(text).digest("hex"),
  );
});

const ORDER = [
  ["required", (list) => ({ required: list }), "ignored"],
  ["enum", (list) => nested({ enum: list }), "ignored"],
  ["type", (list) => nested({ type: list }), "ignored"],
  ["anyOf", (list) => ({ anyOf: list.map((type) => ({ type })) }), "ignored"],
  ["dependentRequired", (list) => ({ dependentRequired: { a: list } }), "ignored"],
  [
    "properties",
    (list) => ({ properties: Object.fromEntries(list.map((name) => [name, {}])) }),
    "ignored",
  ],
  ["prefixItems", (list) => ({ prefixItems: list.map((type) => ({ type })) }), "counted"],
  ["an array inside an enum", (list) => ({ enum: [list] }), "counted"],
  [
    "a default that has a key called required",
    (list) => nested({ default: { required: list } }),
    "counted",
  ],
];

for (const [what, build, outcome] of ORDER) {
  Deno.test(`the order of ${what} is ${outcome}`, () => {
    assert.equal(
      withSchema(build(["string", "null"])) === withSchema(build(["null", "string"])),
      outcome === "ignored",
    );
  });
}

Deno.test("every field of a definition is covered", () => {
  const changes = [
    {},
    { title: "T" },
    { description: "" },
    { annotations: { destructiveHint: true } },
    { annotations: { destructiveHint: false } },
    { outputSchema: {} },
    { _meta: { a: 1 } },
  ];
  assert.equal(
    new Set(changes.map((change) => fingerprint({ name: "t", ...change }))).size,
    changes.length,
  );
});

Deno.test("a second tool under a name changes that name's fingerprint, in either order alike", () => {
  const [first, second] = [{ name: "t" }, { name: "t", description: "Shadow" }];
  const of = (...tools) => fingerprintsByName(tools).get("t");
  assert.notEqual(of(first), of(first, second));
  assert.equal(of(second, first), of(first, second));
});
