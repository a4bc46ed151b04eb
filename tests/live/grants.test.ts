import assert from "node:assert/strict";
import { basename, dirname, join } from "node:path";
import { listTools } from "../../src/live/list.ts";
import { GRANTS, ProcessWatch, scriptedServer } from "../support/servers.ts";
import { call, failure, list, open } from "./support.ts";

const DENO = Deno.execPath();

Deno.test("under a blanket permission, nothing starts without a grant for that very command", async () => {
  const watch = new ProcessWatch();
  const spec = scriptedServer({ pidFile: watch.pidFile });
  const lookalike = join(import.meta.dirname!, basename(DENO));
  for (const run of [undefined, [], ["sh"], [lookalike], [dirname(DENO)]]) {
    const error = await failure(list(spec, { grants: { run, net: true } }), "run-not-granted");
    assert.ok(error.message.includes("stdio.ts"), "shows the command line");
    assert.ok(error.remedy.includes("--allow-run=") && error.remedy.includes(DENO));
  }
  assert.deepEqual(watch.started(), []);
});

Deno.test("commands are compared by absolute path", async () => {
  const spec = scriptedServer();
  const relative = { ...spec, command: `./${basename(DENO)}`, cwd: dirname(DENO) };
  assert.equal((await list(relative)).manifest.server, "scripted");
  // The same words, from another folder, are another command.
  const error = await failure(
    list(relative, { grants: { run: [relative.command] } }),
    "run-not-granted",
  );
  assert.ok(error.remedy.includes(DENO));
});

for (const name of ["PATH", "Path", "NODE_OPTIONS", "LD_PRELOAD", "DYLD_INSERT_LIBRARIES"]) {
  Deno.test(`${name} from a file is refused`, async () => {
    const spec = { ...scriptedServer(), env: { [name]: "x" } };
    const error = await failure(
      listTools({ spec, origin: "a.json" }, { grants: GRANTS }),
      "env-refused",
    );
    assert.equal(error.file, "a.json");
    assert.ok(error.remedy.includes(`--env ${name}=`));
  });
}

Deno.test("a refused variable cannot hide in a name", async () => {
  const spec = { ...scriptedServer(), env: { "NODE_OPTIONS=--require x ": "" } };
  await failure(listTools({ spec, origin: "a.json" }, { grants: GRANTS }), "invalid-variable");
});

Deno.test("a file's command line is shown before it starts, and a typed one is not", async () => {
  const watch = new ProcessWatch();
  const typed = scriptedServer({ pidFile: watch.pidFile });
  const spec = { ...typed, env: { ...typed.env, NODE_OPTIONS: "from-file" } };
  const notices: [string, number][] = [];
  const options = {
    grants: GRANTS,
    env: { NODE_OPTIONS: "" },
    onNotice: (text: string) => notices.push([text, watch.started().length]),
  };
  await listTools({ spec, origin: "a.json" }, options);
  await listTools({ spec }, options);
  assert.equal(notices.length, 1);
  assert.match(notices[0][0], /^Starting from a\.json: .*stdio\.ts.*sets .*NODE_OPTIONS\)$/);
  assert.equal(notices[0][1], 0);
});

Deno.test("a server gets the minimal environment, its entry's and the typed", async () => {
  Deno.env.set("TOOLFIT_TEST_UNRELATED", "private");
  const spec = scriptedServer();
  await using connection = await open({ ...spec, env: { ...spec.env, A: "entry", B: "entry" } }, {
    env: { B: "typed" },
  });
  Deno.env.delete("TOOLFIT_TEST_UNRELATED");
  const { A, B, PATH, TOOLFIT_TEST_UNRELATED } = JSON.parse(await call(connection, "environment"));
  assert.deepEqual([A, B, PATH, TOOLFIT_TEST_UNRELATED], [
    "entry",
    "typed",
    Deno.env.get("PATH"),
    undefined,
  ]);
});
