import assert from "node:assert/strict";
import { basename, delimiter, dirname, join } from "node:path";
import type { StdioScript } from "../servers/stdio.ts";
import {
  eventually,
  GRANTS,
  isolatedEnvironment,
  ProcessWatch,
  scriptedServer,
  serveScripted,
} from "../support/servers.ts";
import { at } from "./support.ts";

const DENO = Deno.execPath();
const NAME = basename(DENO);
const posixOnly = { ignore: Deno.build.os === "windows" };

function spawnHost(permissions: string[], job: object): Deno.ChildProcess {
  return new Deno.Command(DENO, {
    args: [
      "run",
      "--quiet",
      "--no-prompt",
      ...permissions,
      join(import.meta.dirname!, "host.ts"),
      JSON.stringify(job),
    ],
    env: { ...isolatedEnvironment(), PATH: dirname(DENO) + delimiter + Deno.env.get("PATH") },
    stdin: "piped",
    stdout: "piped",
  }).spawn();
}

async function finish(host: Deno.ChildProcess): Promise<{ code: number; printed: string }> {
  const { code, stdout } = await host.output();
  await host.stdin.close();
  return { code, printed: new TextDecoder().decode(stdout).trim() };
}

const outcome = async (permissions: string[], job: object): Promise<string> =>
  (await finish(spawnHost(permissions, job))).printed;

const byName = (script?: StdioScript): object => ({
  spec: { ...scriptedServer(script), command: NAME },
});

const stdioCases: [title: string, permissions: string[], typed: string[] | undefined, RegExp][] = [
  [
    "Deno's scoped grant is a grant",
    [`--allow-run=${NAME}`, "--allow-env=PATH"],
    undefined,
    /^listed/,
  ],
  [
    "a scoped grant by path covers the name",
    [`--allow-run=${DENO}`, "-E", "-R"],
    undefined,
    /^listed/,
  ],
  ["a typed grant by path covers the name", ["-A"], [DENO], /^listed/],
  ["a typed grant needs no reading", ["--allow-run", "--allow-env=PATH"], [NAME], /^listed/],
  [
    "a scoped grant covers nothing else",
    ["--allow-run=sh", "-E", "-R"],
    undefined,
    /^run-not-granted/,
  ],
  ["a blanket permission is no grant", ["--allow-run", "-E", "-R"], undefined, /^run-not-granted/],
  [
    "nor is one with exceptions",
    ["--allow-run", "--deny-run=sh", "-E", "-R"],
    undefined,
    /^run-not-granted/,
  ],
  ["a typed grant is no permission", ["-E", "-R"], [NAME], /^missing-permission.*--allow-run=deno/],
  [
    "a name needs PATH",
    [`--allow-run=${NAME}`],
    undefined,
    /^missing-permission.*--allow-env=PATH/,
  ],
];

for (const [title, permissions, run, expected] of stdioCases) {
  Deno.test(title, posixOnly, async () => {
    assert.match(await outcome(permissions, { target: byName(), grants: { run } }), expected);
  });
}

Deno.test("a URL needs only Deno's permission for its host, which is also a file's grant", async () => {
  await using server = serveScripted();
  const { host } = new URL(server.url);
  const [typed, fromFile] = [{ spec: at(server) }, { spec: at(server), origin: "a.json" }];
  assert.match(await outcome([`--allow-net=${host}`], { target: fromFile }), /^listed/);
  assert.match(
    await outcome([], { target: typed }),
    new RegExp(`^missing-permission.*--allow-net=${host}`),
  );
  for (const blanket of [["--allow-net"], ["--allow-net", "--deny-net=localhost"]]) {
    assert.match(await outcome(blanket, { target: fromFile }), /^net-not-granted/);
  }
});

const WRAPPED: StdioScript = { wrapper: true, survives: "end-of-input" };

Deno.test(
  "a scoped grant that names kill ends the server behind a wrapper",
  posixOnly,
  async () => {
    const watch = new ProcessWatch();
    const target = byName({ ...WRAPPED, pidFile: watch.pidFile });
    assert.equal(await outcome([`--allow-run=${NAME},kill`, "-E"], { target }), "listed scripted");
    watch.assertAllGone();
  },
);

Deno.test(
  "one that does not says what was left, and which grant would end it",
  posixOnly,
  async () => {
    const watch = new ProcessWatch();
    const target = byName({ ...WRAPPED, pidFile: watch.pidFile });
    const printed = await outcome([`--allow-run=${NAME}`, "-E"], { target });
    const left = watch.running();
    for (const pid of left) Deno.kill(pid, "SIGKILL");
    assert.equal(left.length, 1);
    assert.match(printed, /still running.*add kill to Deno's --allow-run.*\nlisted/);
  },
);

for (
  const [ending, status] of [["SIGINT", 130], ["SIGTERM", 143], ["SIGHUP", 129], [
    "exit",
    9,
  ]] as const
) {
  Deno.test(
    `${ending} leaves no process, and reports no failure of the server`,
    posixOnly,
    async () => {
      const watch = new ProcessWatch();
      const target = byName({
        ...WRAPPED,
        replies: { "tools/list": "hang" },
        pidFile: watch.pidFile,
      });
      const host = spawnHost(["-A"], { target, grants: GRANTS, exitOnInput: true });
      await eventually(() => watch.started().length === 2);
      if (ending === "exit") {
        const writer = host.stdin.getWriter();
        await writer.write(new Uint8Array(1));
        writer.releaseLock();
      } else host.kill(ending);
      assert.deepEqual(await finish(host), { code: status, printed: "" });
      // An exit cannot wait for what it kills.
      if (ending === "exit") await eventually(() => watch.running().length === 0);
      watch.assertAllGone();
    },
  );
}
