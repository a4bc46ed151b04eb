// What every command owes its user when a server misbehaves, and logging in as a user does it.

import assert from "node:assert/strict";
import { serveProtected } from "../servers/oauth.ts";
import type { StdioScript } from "../servers/stdio.ts";
import { example, sideBySide, spawnToolfit, toolfit } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import {
  commandLine,
  eventually,
  ProcessWatch,
  scriptedServer,
  serveScripted,
} from "../support/servers.ts";

const SAVED = example("wiki.json");
const COMMANDS = [["analyze"], ["inspect"], ["pack"], ["replay", SAVED], ["compare", SAVED], [
  "cards",
], ["probe"]];
const STUBBORN: StdioScript = { wrapper: true, survives: "end-of-input" };

const faults: [string, StdioScript, RegExp][] = [
  ["a cursor that never advances", { ...STUBBORN, paging: "loop" }, /repeats\s+a\s+cursor/],
  ["a crash", { wrapper: true, replies: { "tools/list": "crash" } }, /exited\s+with\s+code\s+3/],
];

for (const [title, script, cause] of faults) {
  Deno.test(`every command names ${title}, fails, and leaves no process`, async () => {
    await sideBySide(COMMANDS, async (words) => {
      const watch = new ProcessWatch();
      const server = commandLine(scriptedServer({ ...script, pidFile: watch.pidFile }));
      const { code, stdout, stderr } = await toolfit([...words, "--timeout", "60000", ...server]);
      assert.equal(code, words[0] === "probe" ? 1 : 2, `${words[0]}: ${stderr}`);
      assert.match(stdout + stderr, cause);
      watch.assertAllGone();
    });
  });
}

for (const command of ["inspect", "probe"]) {
  Deno.test(`Ctrl-C ends ${command} and the server behind a wrapper`, {
    ignore: Deno.build.os === "windows",
  }, async () => {
    const watch = new ProcessWatch();
    const script = { ...STUBBORN, replies: { "tools/list": "hang" as const } };
    const server = commandLine(scriptedServer({ ...script, pidFile: watch.pidFile }));
    const child = spawnToolfit([command, "--timeout", "0", ...server]);
    await child.stdin.close();
    await eventually(() => watch.started().length === 2);
    child.kill("SIGINT");
    const { code, stdout, stderr } = await child.output();
    assert.deepEqual([code, stdout.length, stderr.length], [130, 0, 0]);
    watch.assertAllGone();
  });
}

Deno.test("a 401 asks for a login, which opens the server until logout", async () => {
  await using server = serveProtected();
  using folder = scratch();
  const { url } = server.mcp;
  const env = { XDG_CONFIG_HOME: folder.root };
  for (const words of COMMANDS) {
    const { code, stdout, stderr } = await toolfit([...words, url], { env });
    assert.equal(code, words[0] === "probe" ? 1 : 2);
    assert.match(stdout + stderr, /Authentication is needed[^]*toolfit login/);
  }

  const child = spawnToolfit(["login", url, `--allow-net=${server.authorityHost}`], { env });
  await child.stdin.close();
  let told = "";
  for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
    const page = /^ +(http\S+)\n$/m.exec(told += text)?.[1];
    if (page !== undefined) await (await fetch(page)).text();
  }
  told += await new Response(child.stdout).text();
  assert.equal((await child.status).code, 0, told);
  assert.equal(server.valid.size, 2);
  for (const token of server.valid) assert.ok(!told.includes(token));

  assert.equal((await toolfit(["inspect", url, "-f", "json"], { env })).json().summary.allTools, 5);
  assert.match((await toolfit(["logout", url], { env })).stdout, /revoked and deleted/);
  assert.deepEqual(folder.list("toolfit/logins"), []);
  assert.equal((await toolfit(["inspect", url], { env })).code, 2);
});

Deno.test("a typed header is not sent to each host that a folder of packs records", async () => {
  await using a = serveScripted();
  await using b = serveScripted();
  using folder = scratch();
  const run = (...args: string[]) => toolfit(args, { cwd: folder.root });
  await Promise.all([
    run("pack", a.url, "-o", "packs/a.json"),
    run("pack", b.url, "-o", "packs/b.json"),
  ]);
  const words = ["packs", "--allow-net=127.0.0.1", "--header", "X-Key: for-a"];
  for (const command of ["replay", "probe"]) {
    assert.match((await run(command, ...words)).stderr, /would go to 2 different hosts/);
    const picked = await run(command, "packs/a.json", ...words.slice(1));
    assert.deepEqual([picked.code, picked.stderr], [0, ""]);
  }
  const keys = [a, b].map(({ requests }) => requests.some(({ headers }) => headers.has("x-key")));
  assert.deepEqual(keys, [true, false]);
});
