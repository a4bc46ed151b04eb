import assert from "node:assert/strict";
import type { ClientHooks, Connection } from "../../src/live/connection.ts";
import type { ServerError } from "../../src/live/failure.ts";
import type { Message, Script } from "../servers/script.ts";
import { eventually, scriptedServer, serveScripted } from "../support/servers.ts";
import { at, call, failure, open } from "./support.ts";

const history = async (connection: Connection): Promise<Message[]> =>
  JSON.parse(await call(connection, "history"));

for (const transport of ["stdio", "stream", "sse"] as const) {
  const test = (
    title: string,
    body: (connect: (script?: Script, hooks?: ClientHooks) => Promise<Connection>) => Promise<void>,
  ): void =>
    Deno.test(`${title} (${transport})`, async () => {
      await using opened = new AsyncDisposableStack();
      await body(async (script, hooks) => {
        const spec = transport === "stdio"
          ? scriptedServer(script)
          : at(opened.use(serveScripted({ ...script, transport })));
        return opened.use(await open(spec, hooks));
      });
    });

  test("a slow call blocks no other, and can be cancelled", async (connect) => {
    const connection = await connect();
    const control = new AbortController();
    let begun = false;
    const slow = failure(
      call(connection, "wait", { ms: 60_000 }, {
        signal: control.signal,
        onProgress: () => begun = true,
      }),
      "cancelled",
    );
    await eventually(() => begun);
    const texts = Array.from({ length: 50 }, (_, index) => `call ${index}`);
    assert.deepEqual(
      await Promise.all(texts.map((text) => call(connection, "echo", { text }))),
      texts,
    );
    control.abort();
    await slow;
    // Over HTTP the cancellation travels beside later requests, and not before them.
    let seen: Message[] = [];
    const cancellation = (): Message | undefined =>
      seen.find(({ method }) => method === "notifications/cancelled");
    for (let tries = 0; tries < 100 && !cancellation(); tries++) seen = await history(connection);
    assert.equal(
      cancellation()?.params.requestId,
      seen.find(({ params }) => params?.name === "wait")!.id,
    );
    assert.equal(connection.output().noiseCount, 0);
  });

  test("the server's requests and notifications reach the hooks", async (connect) => {
    const heard: string[] = [];
    const connection = await connect({}, {
      capabilities: { sampling: {} },
      onNotification: (method) => heard.push(method),
      onRequest: (method, params) => Promise.resolve({ result: { method, params } }),
    });
    const asked = { method: "sampling/createMessage", params: { maxTokens: 1 } };
    assert.deepEqual(JSON.parse(await call(connection, "ask", asked)).result, asked);
    await call(connection, "change");
    assert.deepEqual(heard, ["notifications/tools/list_changed"]);
    const opening = (await history(connection)).find(({ method }) => method === "initialize");
    assert.deepEqual(opening!.params.capabilities, { sampling: {} });
  });

  test("without hooks a ping is answered, and anything else refused", async (connect) => {
    const connection = await connect();
    assert.deepEqual(JSON.parse(await call(connection, "ask")).result, {});
    assert.equal(
      JSON.parse(await call(connection, "ask", { method: "roots/list" })).error.code,
      -32601,
    );
  });

  test("a JSON-RPC error keeps its parts, and closing is no failure", async (connect) => {
    const rpc = { code: -32602, message: "bad input", data: { field: "text" } };
    const connection = await connect({ replies: { "tools/call echo": { error: rpc } } });
    const error = await failure(call(connection, "echo"), "rpc-error");
    assert.deepEqual((error as ServerError).rpc, rpc);
    await connection.ping();
    await connection.close();
    assert.equal(await connection.closed, undefined);
    await failure(connection.ping(), "connection-closed");
  });
}

Deno.test("when a server dies, every pending and later call gets the cause", async () => {
  await using connection = await open(scriptedServer({ replies: { "tools/call die": "crash" } }));
  const errors = await Promise.all(
    [call(connection, "wait", { ms: 60_000 }), call(connection, "die")]
      .map((pending) => failure(pending, "server-exited")),
  );
  assert.equal((errors[0] as ServerError).rpc, undefined);
  assert.equal(await connection.closed, errors[0]);
  await failure(connection.ping(), "server-exited");
});
