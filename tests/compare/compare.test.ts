import assert from "node:assert/strict";
import { join } from "node:path";
import { analyze, compare, parseManifest, replay, ToolfitError } from "../../mod.ts";
import { compareMarkdown, compareText } from "../../src/report/compare.ts";
import { widthOf } from "../../src/report/layout.ts";
import { brief, DELETE, GET, LIST, string, tool } from "../drift/tools.ts";
import { CORPUS, noCorpus } from "../support/corpus.ts";

const PING = tool("ping", "Checks the connection.");
const FORGE = {
  server: "forge",
  tools: [
    PING,
    tool("list_pull_requests", "Lists the pull requests of a repository.", { repo: string }),
    tool("get_issue", "Gets one issue.", { repo: string, number: string }),
    tool("create_issue", "Creates an issue.", { repo: string, title: string }),
    tool("delete_branch", "Deletes a branch.", { repo: string, branch: string }),
  ],
};
const LAB = {
  server: "lab",
  tools: [
    PING,
    tool("lab_list_merge_requests", "Lists the merge requests of a project.", { project: string }),
    tool("issue_read", "Reads one issue.", { project: string, number: string }),
    tool("add_issue", "Adds an issue.", { project: string, title: string }),
    tool("get_branch", "Gets a branch.", { repo: string, branch: string }),
  ],
};

const notes = (...tools) => ({ server: "notes", tools });
const routes = (steps) => steps.map(({ from, to }) => `${from}>${to}`);
const pairs = ({ counterparts }) =>
  Object.fromEntries(counterparts.map(({ from, to }) => [from, to]));

Deno.test("each source has the totals and the pack that analyze gives it", () => {
  const options = { task: "read the issue about the crash" };
  const { sources } = compare([FORGE, LAB], options);
  [FORGE, LAB].forEach((manifest, at) => {
    const { summary, tools } = analyze(manifest, options);
    assert.deepEqual(sources[at].summary, summary);
    assert.deepEqual(
      sources[at].pack,
      tools.filter(({ selected }) => selected).map(({ name }) => name),
    );
  });
  assert.ok(sources[0].pack.includes("get_issue") && sources[1].pack.includes("issue_read"));
  assert.deepEqual(sources[0].risk, { low: 3, medium: 1, high: 1 });
});

Deno.test("a shared name is in every source, and an own one in no other", () => {
  const { shared, sources, tools } = compare([[PING, GET, LIST], [PING, GET], [PING, DELETE]]);
  assert.deepEqual(shared, ["ping"]);
  assert.deepEqual(sources.map(({ own }) => own), [["list_notes"], [], ["delete_note"]]);
  assert.deepEqual(tools.find(({ name }) => name === "get_note").sources.map(Boolean), [
    true,
    true,
    false,
  ]);
});

Deno.test("counterparts cross synonyms, word order and a prefix, but never from writing to reading", () => {
  const { history, migrations: [migration] } = compare([FORGE, LAB]);
  assert.deepEqual(history, []);
  assert.deepEqual(pairs(migration), {
    ping: "ping",
    list_pull_requests: "lab_list_merge_requests",
    get_issue: "issue_read",
    create_issue: "add_issue",
  });
  assert.deepEqual(migration.unmatched, ["delete_branch"]);
});

Deno.test("namesakes are counterparts, even with no word in common", () => {
  const [migration] = compare([
    { server: "a", tools: [{ name: "_" }, GET] },
    { server: "b", tools: [{ name: "_" }, PING] },
  ]).migrations;
  assert.deepEqual(pairs(migration), { _: "_" });
});

Deno.test("versions read as a history, from the diff that replay uses", () => {
  const versions = [
    notes(LIST, GET),
    notes(LIST, GET, DELETE),
    notes({ ...LIST, title: "List" }, DELETE),
  ];
  const { history, migrations } = compare(versions);
  assert.deepEqual([routes(history), migrations], [["0>1", "1>2"], []]);
  assert.deepEqual(history.map(brief), [
    ["delete_note added compatible"],
    ["get_note removed breaking", "list_notes changed risky /title"],
  ]);
  assert.deepEqual(history[1].changes, replay(versions[1], versions[2]).changes);
});

Deno.test("versions and other servers can be mixed", () => {
  const { history, migrations } = compare([notes(LIST), LAB, notes(GET)]);
  assert.deepEqual([routes(history), routes(migrations)], [["0>2"], ["0>1"]]);
});

Deno.test("lists without a name are one server by their tools, not by their files' name", () => {
  const isHistory = (...lists) => {
    const origins = ["old/tools.json", "new/tools.json"];
    const manifests = lists.map((list, at) =>
      parseManifest(JSON.stringify(list), { file: origins[at] })
    );
    return compare(manifests, { origins }).history.length > 0;
  };
  assert.equal(isHistory([LIST, GET], [LIST, DELETE]), true);
  assert.equal(isHistory([LIST, GET], LAB.tools), false);
  assert.equal(compare([[LIST, GET], [LIST, GET, DELETE]]).history.length, 1);
  assert.equal(compare([[LIST, GET, PING], LAB.tools]).history.length, 0);
});

Deno.test("versions are labelled by version, else by file, else by place", () => {
  const labels = (manifests, origins) =>
    compare(manifests, { origins }).sources.map(({ label }) => label);
  const versioned = (version) => ({ ...notes(LIST), serverInfo: { name: "notes", version } });
  assert.deepEqual(labels([versioned("1.0"), versioned("2.0")]), ["notes@1.0", "notes@2.0"]);
  assert.deepEqual(labels([notes(), notes()], ["a/old.json", "a/new.json"]), ["old", "new"]);
  assert.deepEqual(labels([notes(), notes()]), ["notes #1", "notes #2"]);
});

Deno.test("fewer than two lists are refused", () => {
  assert.throws(() => compare([FORGE]), ToolfitError);
});

Deno.test("a server's text stays text in a comparison, within 80 columns", () => {
  const hostile = "\x1b[2J\n::error::x <img src=x> @all | \u202E".repeat(3);
  const server = (name, verb) => ({
    server: name + hostile,
    tools: [tool(`${verb}_note ${hostile}`, "Gets a note."), tool("__proto__", verb)],
  });
  const result = compare([server("a", "get"), server("b", "read"), server("a", "fetch")], {
    task: "get a note",
  });
  assert.deepEqual([result.history.length, result.migrations[0].counterparts.length], [1, 2]);
  for (const line of compareText(result).split("\n")) {
    assert.doesNotMatch(line, /[\p{Cc}\p{Cf}]|^\s*::/u);
    assert.ok(widthOf(line) <= 80, line);
  }
  const markup = compareMarkdown(result).replace(/\\./g, "").replace(/`[^`]*`|\n/g, "");
  assert.doesNotMatch(markup, /[\p{Cc}\p{Cf}]|<img|@all/u);
});

Deno.test({
  name: "a move from GitHub's first server finds its tools in two others",
  ignore: noCorpus,
}, () => {
  const manifests = ["github-legacy", "github-official", "gitlab"].map((name) =>
    parseManifest(Deno.readTextFileSync(join(CORPUS, "manifests", `${name}.json`)))
  );
  const [official, gitlab] = compare(manifests).migrations.map(pairs);
  assert.deepEqual([official.get_issue, official.get_pull_request], [
    "issue_read",
    "pull_request_read",
  ]);
  assert.deepEqual(
    [gitlab.create_pull_request, gitlab.merge_pull_request, gitlab.add_issue_comment],
    ["create_merge_request", "merge_merge_request", "create_issue_note"],
  );
});

Deno.test("a source's overrides hold for it and its later versions, and for no other", () => {
  const notes = { server: "notes", tools: [GET] };
  const other = { server: "other", tools: [GET, LIST, DELETE] };
  const effectsOf = (options) =>
    compare([notes, other, notes], options).tools[0].sources.map(({ effect }) => effect);
  const sourceOverrides = [{ effects: { get_note: "external" } }];
  assert.deepEqual(effectsOf({ sourceOverrides }), ["external", "read", "external"]);
  assert.deepEqual(
    effectsOf({ sourceOverrides, effects: { get_note: "mutating" } }),
    ["mutating", "mutating", "mutating"],
  );
});
