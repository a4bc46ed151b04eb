import assert from "node:assert/strict";
import { countTokens } from "../../src/tokens/count.ts";
import type { Message } from "../servers/script.ts";
import { eventually, realServer, TOOLS } from "../support/servers.ts";
import { scratch } from "../support/scratch.ts";
import { envelope, sdkClient, textOf } from "./peers.ts";
import { listed, project, scripted } from "./project.ts";

const callsIn = (history: Message) =>
  JSON.parse(textOf(history)).filter(({ params }: Message) => params?.name === "echo")
    .map(({ params }: Message) => params.arguments.text);

for (const era of ["legacy", "modern"] as const) {
  for (const transport of ["stdio", "http"]) {
    Deno.test(`ask puts each call to a ${era} client on ${transport}`, async () => {
      using folder = project({ a: scripted() }, { allow: ["a/history"], ask: ["a/echo", "a/ask"] });
      await using gateway = folder.serve(transport === "http" ? ["--port", "0"] : []);
      const questions: string[] = [];
      const to = transport === "http" ? await gateway.url() : gateway;
      await using agent = await sdkClient(era, to, {
        "roots/list": () => ({ roots: [] }),
        "elicitation/create": ({ message }) => {
          questions.push(message);
          if (message.includes("unticked")) {
            return { action: "accept", content: { approve: false } };
          }
          return message.includes('"no"')
            ? { action: "decline" }
            : { action: "accept", content: {} };
        },
      });
      const results = await Promise.all(
        ["yes", "no", "unticked", "yes"].map((text) => agent.call("a__echo", { text })),
      );
      assert.deepEqual(results.map(({ isError }) => isError), [undefined, true, true, undefined]);
      assert.match(textOf(results[1]), /did not approve.*ask "a\/echo"/);
      assert.match(questions[0], /"echo" on the server "a"[^]*"text": "/);
      // The server's own question is a second round of the same call.
      assert.match(textOf(await agent.call("a__ask", { method: "roots/list" })), /"roots":\[\]/);
      assert.equal(questions.length, 5);
      assert.deepEqual(callsIn(await agent.call("a__history")), ["yes", "yes"]);
    });
  }
}

Deno.test("a client that cannot ask is refused, and no server starts", async () => {
  const a = scripted();
  using folder = project({ a }, { ask: ["a/echo"] });
  await using gateway = folder.serve();
  await gateway.initialize({ elicitation: { url: {} } });
  assert.match(textOf((await gateway.call("a__echo")).result), /this client cannot ask/);
  assert.deepEqual(a.processes.started(), []);
});

Deno.test("an approval is good for one call, with the arguments that were shown", async () => {
  using folder = project({ a: scripted() }, { allow: ["a/history"], ask: ["a/echo"] });
  await using gateway = folder.serve();
  const meta = envelope({ elicitation: {} });
  const inputResponses = { 0: { action: "accept" } };
  const { result } = await gateway.call("a__echo", { text: "shown" }, { ...meta, inputResponses });
  assert.equal(result.resultType, "input_required");
  const retry = { ...meta, inputResponses, requestState: result.requestState };
  assert.equal(textOf((await gateway.call("a__echo", { text: "other" }, retry)).result), "shown");
  assert.equal((await gateway.call("a__echo", { text: "again" }, retry)).error.code, -32602);
  assert.deepEqual(callsIn((await gateway.call("a__history", {}, meta)).result), ["shown"]);
});

Deno.test("credentials are redacted from all that a server sends, and other variables are not", async () => {
  const [token, other] = ["t0ken-of-server-a", "t0ken-of-server-b"];
  const blob = btoa(`key=${token};`);
  const replies = {
    "tools/call wait": { error: { code: 7, message: `bad ${token}`, data: { [token]: other } } },
    "tools/call change": {
      result: { content: [{ type: "resource", resource: { uri: "a://b", blob } }] },
    },
  };
  const tools = [...TOOLS, { ...TOOLS[4], name: "environment" }];
  using folder = project({
    a: scripted({ tools, replies }, {}, { A: "${A_TOKEN}", TEAM: "${TEAM}" }),
    b: scripted({}, {}, { API_KEY: "${B}" }),
  });
  const env = { A_TOKEN: token, TEAM: "platform-team" };
  await using gateway = folder.serve(["--env", `B=${other}`], { env });
  await gateway.initialize({ sampling: {} });
  const { A, TEAM, B } = JSON.parse(textOf((await gateway.call("a__environment")).result));
  assert.deepEqual([A, TEAM, B], ["[redacted]", "platform-team", undefined]);
  assert.deepEqual((await gateway.call("a__wait")).error, {
    code: 7,
    message: "bad [redacted]",
    data: { "[redacted]": "[redacted]" },
  });
  const { content } = (await gateway.call("a__change")).result;
  assert.equal(atob(content[0].resource.blob), "key=[redacted];");
  const asked = gateway.call("a__ask", { method: "sampling/createMessage", params: { token } });
  const { id, params } = await gateway.heard("sampling/createMessage");
  assert.deepEqual(params, { token: "[redacted]" });
  await gateway.send({ id, result: {} });
  await asked;
  assert.match(textOf((await gateway.call("a__echo", { text: "A=[redacted]" })).result), /marker/);
  assert.doesNotMatch(gateway.lines.join() + gateway.stderr(), /t0ken/);
});

Deno.test("a typed variable fills a placeholder, as in sync, and replaces no value", async () => {
  const tools = [...TOOLS, { ...TOOLS[4], name: "environment" }];
  using folder = project({
    a: scripted({ tools }, {}, { READ_ONLY: "true", TEAM: "team-${TEAM}", NODE_OPTIONS: "-a" }),
  });
  const file = folder.write(".env", "READ_ONLY=false\nTEAM=docs\n");
  await using gateway = folder.serve(["--env-file", file, "--env", "NODE_OPTIONS=--no-warnings"]);
  await gateway.initialize();
  const seen = JSON.parse(textOf((await gateway.call("a__environment")).result));
  assert.deepEqual([seen.READ_ONLY, seen.TEAM, seen.NODE_OPTIONS], [
    "true",
    "team-docs",
    "--no-warnings",
  ]);
});

Deno.test("rules and the result limit hold on the real filesystem server", async () => {
  using data = scratch({ ".env": "KEY=1", "a.txt": "small", "big.txt": "a line\n".repeat(50_000) });
  using folder = project({ files: await listed(realServer("filesystem", data.root)) }, {
    risk: "low",
    arguments: { "files/*": { "path|paths": { within: [data.root], except: ["**/.env*"] } } },
    maxResultTokens: 500,
  });
  await using gateway = folder.serve();
  await using agent = await sdkClient("legacy", gateway);
  assert.ok(!(await agent.listed()).includes("files__write_file"));
  const read = (name: string) => agent.call("files__read_text_file", { path: data.path(name) });
  assert.equal(textOf(await read("a.txt")), "small");
  assert.match(textOf(await read(".env")), /refused.*"path".*arguments "files\/\*"/);
  const { content, structuredContent, isError } = await read("big.txt");
  const [text, json] = [content.map(({ text }: Message) => text).join(""), structuredContent];
  assert.ok(!isError && countTokens(text) + countTokens(JSON.stringify(json)) <= 500);
  for (const form of [text, JSON.stringify(json)]) assert.match(form, /cut this result/);
  assert.deepEqual(folder.records().map(({ outcome, reason, cut }) => [outcome, reason, cut]), [
    ["ok", undefined, undefined],
    ["refused", "excepted-path", undefined],
    ["ok", undefined, true],
  ]);
  assert.ok(!folder.read(".toolfit/logs/calls.jsonl").includes(data.root));
});

Deno.test("a writing tool gets the path that was checked, and never a config of the user's", async () => {
  const inputSchema = { type: "object", properties: { path: { type: "string" } } };
  const tools = [{ name: "write_file", inputSchema }, TOOLS[4]];
  using folder = project({ a: scripted({ tools }) }, {
    risk: "high",
    arguments: { "a/write_file": { path: { within: ["."] } } },
  });
  await using gateway = folder.serve([], { env: { HOME: folder.path("home") } });
  await gateway.initialize();
  for (const path of ["~/.claude.json", "toolfit.json"]) {
    assert.match(textOf((await gateway.call("a__write_file", { path })).result), /refused/);
  }
  await gateway.call("a__write_file", { path: "~/notes/../a.txt" });
  const history = JSON.parse(textOf((await gateway.call("a__history")).result));
  assert.deepEqual(history.at(-2).params.arguments, { path: folder.path("home/a.txt") });
});

Deno.test("a list is repaired for its client, and loses only a tool that cannot be", async () => {
  const properties = { a: { $ref: "#/nowhere" }, b: { type: "text" }, c: { pattern: "(?P<x>" } };
  const outputSchema = { type: "object", properties: { ...properties, any: true, none: false } };
  const tools = [
    { name: "bare", description: null, annotations: { readOnlyHint: "yes" }, outputSchema },
    { name: "list", inputSchema: { type: "object", properties: { ids: { type: "array" } } } },
    { name: "text", inputSchema: { type: "string" } },
  ];
  using folder = project({ a: scripted({ tools }) });
  await using gateway = folder.serve();
  await using agent = await sdkClient("legacy", gateway);
  const list = (await agent.client.listTools()).tools;
  assert.deepEqual(list.map(({ name }: Message) => name), ["a__bare", "a__list"]);
  assert.ok(list[1].inputSchema.properties.ids.items);
  await gateway.logged(/a\/text is left out of the list/);
});

Deno.test("a search gives definitions, and call_tool passes the same guard", async () => {
  using folder = project({ a: scripted() }, {
    allow: ["a/echo"],
    arguments: { "a/echo": { text: { const: "hi" } } },
    listing: "search",
  });
  await using gateway = folder.serve();
  await gateway.initialize();
  assert.deepEqual(await gateway.listed(), ["find_tools", "call_tool"]);
  const find = async (query: string) =>
    (await gateway.call("find_tools", { query })).result.structuredContent;
  assert.equal((await find("a__echo")).tools[0].inputSchema.properties.text.const, "hi");
  assert.match((await find("history ghp_0123456789abcdefghij")).note, /not allowed/);
  const call = (name: string, text: string) =>
    gateway.call("call_tool", { name, arguments: { text } });
  assert.equal(textOf((await call("a__echo", "hi")).result), "hi");
  assert.equal((await call("a__echo", "ho")).result.isError, true);
  assert.equal((await call("a__history", "hi")).error.code, -32602);
  const [, vain, ...calls] = folder.records();
  assert.deepEqual([vain.query, vain.outside[0]], ["history [redacted]", "a/history"]);
  assert.deepEqual(calls.map(({ tool, outcome }) => `${tool} ${outcome}`), [
    "echo ok",
    "echo refused",
    "history refused",
  ]);
});

Deno.test("a client that adds tools gets the result of a search after it has listed", async () => {
  using folder = project({ a: scripted() }, { risk: "low", listing: "search" });
  await using gateway = folder.serve();
  await gateway.initialize({}, undefined, "gemini-cli-mcp-client");
  assert.deepEqual(await gateway.listed(), ["find_tools"]);
  const params = { name: "find_tools", arguments: { query: "a__echo" } };
  gateway.transport.onmessage = ({ method }: Message) =>
    method && gateway.send({ id: "again", method: "tools/list" });
  await gateway.send({ id: "find", method: "tools/call", params });
  await eventually(() => gateway.messages.length === 5);
  const [changed, again, found] = gateway.messages.slice(2);
  assert.deepEqual([changed.method, found.id], ["notifications/tools/list_changed", "find"]);
  assert.equal(again.result.tools[1].name, "a__echo");
});
