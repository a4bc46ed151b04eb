import assert from "node:assert/strict";
import type { ServerError } from "../../src/live/failure.ts";
import { listTools } from "../../src/live/list.ts";
import { LIMITS } from "../../src/manifest/limits.ts";
import { serveOnLoopback, serveScripted, TOOLS } from "../support/servers.ts";
import { at, call, failure, list, open } from "./support.ts";

const typed = (type: string): ResponseInit => ({ headers: { "content-type": type } });
const hostOf = ({ url }: { url: string }): string => new URL(url).host;

const refusals = [
  [401, "auth-required", false],
  [403, "forbidden", false],
  [429, "http-status", false],
  [500, "http-status", false],
  [400, "http-status", true],
  [404, "http-status", true],
  [405, "http-status", true],
] as const;

for (const [status, code, triesSse] of refusals) {
  Deno.test(`HTTP ${status} is ${code}, ${triesSse ? "after" : "without"} trying SSE`, async () => {
    await using server = serveOnLoopback(({ method }) =>
      new Response("go away", { status: method === "POST" ? status : 405 })
    );
    const error = await failure(list(at(server)), code) as ServerError;
    assert.equal(error.httpStatus, status);
    assert.match(error.message, new RegExp(`HTTP ${status}: go away`));
    assert.equal(server.requests.some(({ method }) => method === "GET"), triesSse);
  });
}

Deno.test("a 401 at any step, on any transport, asks for authentication", async () => {
  const steps = [["json", "tools/list"], ["sse", undefined], ["sse", "initialize"], [
    "sse",
    "tools/list",
  ]] as const;
  for (const [transport, step] of steps) {
    await using server = serveScripted({
      transport,
      intercept: ({ url, method }, message) =>
        message?.method === step &&
          (transport === "json" || method === "GET" || url.endsWith("/messages"))
          ? new Response(null, { status: 401, headers: { "www-authenticate": "Basic" } })
          : undefined,
    });
    assert.match((await failure(list(at(server)), "auth-required")).remedy, /toolfit login/);
  }
});

Deno.test("a forced transport does not fall back", async () => {
  await using sse = serveScripted({ transport: "sse" });
  await using streamable = serveScripted();
  await failure(list(at(sse, "http")), "http-status");
  await failure(list(at(streamable, "sse")), "http-status");
  assert.equal((await list(at(sse, "sse"))).manifest.tools.length, TOOLS.length);
});

const notMcp: [string, () => Response][] = [
  ["a web page", () => new Response("<html>", typed("text/html"))],
  ["nothing", () => new Response(null, { status: 202 })],
  ["broken JSON", () => new Response("{", typed("application/json"))],
  ["other JSON", () => Response.json({ ok: true })],
  ["a reply to someone else", () => Response.json({ jsonrpc: "2.0", id: "other", result: {} })],
  ["a stream that ends early", () => new Response("data: {\n\n", typed("text/event-stream"))],
];

for (const [title, respond] of notMcp) {
  Deno.test(`${title} is an invalid reply, and no reason to wait`, async () => {
    await using server = serveOnLoopback(respond);
    await failure(list(at(server), { timeoutMs: 0 }), "invalid-reply");
  });

  Deno.test(`a legacy server may answer server/discover with ${title}`, async () => {
    await using server = serveScripted({
      intercept: (_, message) => message?.method === "server/discover" ? respond() : undefined,
    });
    assert.equal((await list(at(server), { timeoutMs: 0 })).manifest.protocolVersion, "2025-11-25");
  });
}

for (const type of ["application/json", "text/event-stream"]) {
  Deno.test(`an oversized ${type} reply is cut off`, async () => {
    const line = `data: ${"x".repeat(2 ** 20)}\n`;
    await using server = serveOnLoopback(() =>
      new Response(line.repeat(LIMITS.messageBytes / 2 ** 20 + 1), typed(type))
    );
    await failure(list(at(server)), "message-too-large");
  });
}

Deno.test("a closed port, a bad URL and a bad header are each named", async () => {
  const server = serveScripted();
  await server.close();
  for (const transport of ["auto", "sse"] as const) {
    assert.match((await failure(list(at(server, transport)), "unreachable")).message, /refused/i);
  }
  await failure(list(at({ url: "file:///etc/hosts" })), "invalid-url");
  await failure(list(at(server), { headers: { "X-Key": "a\nb" } }), "invalid-header");
});

Deno.test("a silent server times out on every transport", async () => {
  for (const transport of ["json", "stream", "sse"] as const) {
    await using server = serveScripted({ transport, replies: { "tools/list": "hang" } });
    await using connection = await open(at(server));
    await failure(connection.list("tools", { timeoutMs: 20 }), "timeout");
  }
});

Deno.test("headers and the session go with every request, and the session is ended", async () => {
  await using server = serveScripted();
  const url = server.url.replace("//", "//me:p%40ss@");
  const headers = { "X-Team": "file", "X-Kept": "yes" };
  await list({ ...at({ url }), headers }, { headers: { "x-team": "typed" } });
  for (const { headers } of server.requests) {
    assert.deepEqual(
      ["x-team", "x-kept", "authorization"].map((name) => headers.get(name)),
      ["typed", "yes", `Basic ${btoa("me:p@ss")}`],
    );
  }
  const ending = server.requests.find(({ method }) => method === "DELETE")!;
  assert.equal(ending.headers.get("mcp-protocol-version"), "2025-11-25");
  assert.ok(ending.headers.has("mcp-session-id"));
});

Deno.test("a forgotten session is opened again, once for all the calls that met it", async () => {
  await using server = serveScripted();
  const heard: string[] = [];
  await using connection = await open(at(server), {
    onNotification: (method) => heard.push(method),
  });
  server.restart();
  const texts = [..."abc"];
  assert.deepEqual(
    await Promise.all(texts.map((text) => call(connection, "echo", { text }))),
    texts,
  );
  assert.equal(server.requests.filter(({ body }) => body.includes('"initialize"')).length, 2);
  assert.deepEqual(heard, ["notifications/tools/list_changed"]);
});

Deno.test("the end of a legacy event stream ends the connection", async () => {
  await using server = serveScripted({ transport: "sse" });
  await using connection = await open(at(server));
  server.restart();
  assert.equal((await connection.closed)?.code, "connection-lost");
});

Deno.test("a URL from a file is not contacted without a grant for its host", async () => {
  await using server = serveScripted();
  const target = { spec: at(server), origin: ".mcp.json" };
  for (const net of [undefined, [], ["localhost"], ["127.0.0.1:1"], ["27.0.0.1"]]) {
    const error = await failure(listTools(target, { grants: { net } }), "net-not-granted");
    assert.ok(error.remedy.endsWith(hostOf(server)));
  }
  assert.deepEqual(server.requests, []);
  for (const net of [true as const, ["127.0.0.1"], [hostOf(server)]]) {
    assert.equal((await listTools(target, { grants: { net } })).manifest.server, "scripted");
  }
});

Deno.test("a redirect within the origin is followed, with the credentials", async () => {
  await using server = serveScripted({
    intercept: ({ url }) => url.endsWith("/") ? undefined : Response.redirect(`${url}/`, 307),
  });
  await list(at(server), { headers: { "X-Key": "key" } });
  assert.equal(server.requests.at(-1)!.headers.get("x-key"), "key");
});

Deno.test("a redirect to another origin needs a grant, and credentials stay behind", async () => {
  await using other = serveScripted();
  await using server = serveOnLoopback(() => Response.redirect(other.url, 308));
  const headers = { Authorization: "Bearer key", "X-Key": "key" };
  await failure(list(at(server), { headers }), "net-not-granted");
  assert.equal(other.requests.length, 0);
  await list(at(server), { headers, grants: { net: [hostOf(other)] } });
  assert.ok(other.requests.length > 0);
  assert.ok(
    other.requests.every(({ headers }) => !headers.has("authorization") && !headers.has("x-key")),
  );
});

Deno.test("a redirect that loops, or would lose the message, is reported", async () => {
  await using loop = serveOnLoopback(({ url }) => Response.redirect(url, 307));
  await using moved = serveOnLoopback(({ url }) => Response.redirect(`${url}/v2`, 301));
  await failure(list(at(loop)), "redirect-loop");
  assert.match((await failure(list(at(moved)), "http-status")).remedy, /\/mcp\/v2/);
});

Deno.test("an SSE endpoint on another origin needs a grant, and credentials stay behind", async () => {
  await using relay = serveOnLoopback((_, body) =>
    fetch(new URL("/messages", server.url), { method: "POST", body })
  );
  await using server = serveScripted({ transport: "sse", endpoint: relay.url });
  const headers = { "X-Key": "key" };
  await failure(list(at(server), { headers }), "net-not-granted");
  assert.equal(relay.requests.length, 0);
  await list(at(server), { headers, grants: { net: [hostOf(relay)] } });
  assert.deepEqual([...new Set(relay.requests.map(({ headers }) => headers.get("x-key")))], [null]);
});
