import assert from "node:assert/strict";
import { createPack, replay } from "../../mod.ts";
import { findRenames } from "../../src/drift/renames.ts";
import { CORPUS, corpusFiles, noCorpus } from "../support/corpus.ts";
import { brief, DELETE, GET, LIST, string, tool } from "./tools.ts";

const TEMPLATE =
  "Takes the id of a project in the workspace, and needs a token with the api scope.";
const templated = (name, purpose) =>
  tool(name, `${purpose} ${TEMPLATE}`, { project_id: string, page_id: string });
const PAGE = templated("get_page", "Gets a page.");

const cases = [
  ["the same tool under any name", GET, { ...GET, name: "lookup" }, true],
  ["a prefix and a longer description", GET, {
    ...GET,
    name: "notes_get_note",
    description: `${GET.description} Cached.`,
  }, true],
  ["another verb for the same action", PAGE, templated("fetchPage", "Fetches a page."), true],
  ["another action on the same thing", PAGE, templated("delete_page", "Deletes a page."), false],
  [
    "the same action on another thing",
    PAGE,
    templated("get_page_history", "Gets a page's history."),
    false,
  ],
  ["an unrelated tool", GET, LIST, false],
  ["two tools that say nothing", { name: "start" }, { name: "stop" }, false],
];

for (const [name, before, after, expected] of cases) {
  Deno.test(`${name} is ${expected ? "a" : "no"} rename`, () => {
    assert.deepEqual(
      [...findRenames([before], [after])],
      expected ? [[before.name, after.name]] : [],
    );
  });
}

Deno.test("a rename is breaking, is no new tool, and comes with the tool's other changes", () => {
  const renamed = tool("fetch_note", GET.description, { id: { ...string, minLength: 1 } });
  const result = replay(createPack([GET, LIST]), [renamed, LIST]);
  assert.deepEqual(brief(result), [
    "get_note renamed breaking /name",
    "get_note changed breaking /inputSchema/properties/id/minLength",
  ]);
  assert.equal(result.changes[0].after, "fetch_note");
});

Deno.test("a tool that was included by name is still recommended under its new one", () => {
  const pack = createPack([DELETE, LIST], { risk: "low", include: ["delete_note"] });
  const result = replay(pack, [{ ...DELETE, name: "remove_note" }, LIST]);
  assert.deepEqual(result.recommendation, { add: [], drop: [] });
});

Deno.test("a tool that the server always had is not another's new name", () => {
  const twin = { ...GET, name: "fetch_note" };
  const pack = createPack([GET, twin], { exclude: ["fetch_note"] });
  assert.deepEqual(brief(replay(pack, [twin])), ["get_note removed breaking"]);
});

Deno.test({
  name: "a real server that renames and rewords every tool has each found again",
  ignore: noCorpus,
}, () => {
  const { tools } = JSON.parse(Deno.readTextFileSync(`${CORPUS}/manifests/github-official.json`));
  const next = tools.map((one) => ({
    ...one,
    name: `gh_${one.name}`,
    description: `${one.description} Updated.`,
  }));
  const renames = findRenames(tools, next.toReversed());
  assert.ok(renames.size >= 0.95 * tools.length, `${renames.size} of ${tools.length}`);
  for (const [from, to] of renames) assert.equal(to, `gh_${from}`);
});

Deno.test(
  { name: "a real tool is seldom taken for its neighbour renamed", ignore: noCorpus },
  () => {
    const pairs = corpusFiles().flatMap((file) => {
      const { tools } = JSON.parse(Deno.readTextFileSync(file));
      return tools.slice(1).map((one, index) => [tools[index], one]);
    });
    const mistaken = pairs.flatMap(([a, b]) => [...findRenames([a], [b])]);
    assert.ok(mistaken.length < 0.01 * pairs.length, mistaken.join(" "));
  },
);
