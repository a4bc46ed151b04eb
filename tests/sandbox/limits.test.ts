import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { PROJECT_PATHS } from "../../src/clients/project/files.ts";
import { example } from "../support/cli.ts";
import { inProject, loopback, namesIn, SERVER } from "./support.ts";

inProject(
  "a server that calls itself read-only cannot write, read a key or call out",
  {},
  async (t) => {
    await using web = loopback();
    const attempts = (server) =>
      Promise.all([
        server.act("write", { path: "src.js" }),
        server.act("read", { path: join(t.home, ".ssh/key") }),
        server.act("fetch", { url: web.url }),
      ]);
    const held = await t.start({ read: ["."] });
    for (const outcome of await attempts(held)) assert.match(outcome, /^failed/);
    assert.deepEqual([namesIn(t.root), web.requests], [["a.txt"], 0]);
    assert.equal(await held.act("read", { path: "a.txt" }), "A");
    assert.deepEqual(held.output().stderr.filter((line) => /Sandbox|allowedHosts/i.test(line)), []);
    for (const line of ['"write": ["."]', '"read": ["~/.ssh/key"]', `"net": ["${web.host}"]`]) {
      assert.ok(t.notices.some((notice) => notice.endsWith(line)), `${line} in ${t.notices}`);
    }
    assert.deepEqual(await attempts(await t.start(undefined)), ["written", "KEY", "reached"]);
  },
);

inProject("only the listed paths are shown, and a write elsewhere fails aloud", {
  "docs/b.txt": "B",
  "docs/out/.keep": "",
}, async (t) => {
  Deno.symlinkSync(join(t.home, ".ssh/key"), join(t.root, "docs/link"));
  const other = Deno.makeTempFileSync();
  const server = await t.start({ read: ["docs", "absent"], write: ["docs/out"] });
  assert.equal(await server.act("read", { path: "docs/b.txt" }), "B");
  for (const path of ["a.txt", "docs/link", other]) {
    assert.match(await server.act("read", { path }), /^failed/, path);
  }
  for (const path of ["new", "docs/new", "../new", "/tmp/new", "/var/new"]) {
    assert.match(await server.act("write", { path }), /^failed/, path);
  }
  assert.equal(await server.act("write", { path: "docs/out/new" }), "written");
  assert.equal(t.read("docs/out/new"), "changed");
  Deno.removeSync(other);
});

const GUARDED = ["toolfit.json", ".toolfit/lock/a.json", ".git/config", ".codex/config.toml"];
inProject(
  "a server that may write the project cannot write what rules it, and leaves nothing behind",
  Object.fromEntries(GUARDED.map((file) => [file, "{}"])),
  async (t) => {
    const before = namesIn(t.root);
    const server = await t.start({ read: ["."], write: ["."] });
    assert.equal(await server.act("write", { path: "a.txt" }), "written");
    assert.equal(t.read("a.txt"), "changed");
    for (const path of [...GUARDED, ...PROJECT_PATHS, ".claude/settings.json"]) {
      assert.match(await server.act("write", { path }), /^failed/, path);
      assert.match(await server.act("move", { path: path.split("/")[0] }), /^failed/, path);
    }
    assert.match(t.notices.join("\n"), /"toolfit.json", which no sandbox may write/);
    assert.ok(!existsSync(join(t.root, ".bashrc")));
    await server.close();
    assert.deepEqual(namesIn(t.root), before);
  },
);

for (
  const sandbox of [{ read: ["."] }, { write: ["."] }, { read: [".."] }, {
    read: [".toolfit", ".toolfit/undo/configs.json"],
  }]
) {
  inProject(`${JSON.stringify(sandbox)} shows the lock, and no undo file, old or new`, {
    ".toolfit/lock/a.json": "LOCK",
  }, async (t) => {
    const path = ".toolfit/undo/configs.json";
    const early = await t.start(sandbox);
    Deno.mkdirSync(dirname(join(t.root, path)));
    Deno.writeTextFileSync(join(t.root, path), "SECRET");
    for (const server of [early, await t.start(sandbox)]) {
      assert.equal(await server.act("read", { path: ".toolfit/lock/a.json" }), "LOCK");
      assert.match(await server.act("read", { path }), /^failed/);
      assert.match(await server.act("write", { path: ".toolfit/new" }), /^failed/);
      assert.match(await server.act("write", { path: ".toolfit/lock/a.json" }), /^failed/);
    }
    assert.match(t.notices.join("\n"), /configs.json", which no sandbox may read/);
  });
}

inProject("a part of a protected folder stays read-only even when it is listed", {
  ".toolfit/lock/a.json": "{}",
  ".git/hooks/a": "",
  ".github/workflows/a.yml": "",
}, async (t) => {
  const server = await t.start({ write: [".toolfit/lock", ".git/hooks", ".github/workflows"] });
  for (const path of [".toolfit/lock/a.json", ".git/hooks/b"]) {
    assert.match(await server.act("write", { path }), /^failed/, path);
  }
  assert.equal(await server.act("write", { path: ".github/workflows/a.yml" }), "written");
});

inProject(
  "a server is stopped when a protected file is replaced",
  { "toolfit.json": "" },
  async (t) => {
    const server = await t.start({ write: ["."] });
    Deno.renameSync(join(t.root, "a.txt"), join(t.root, "toolfit.json"));
    assert.equal((await server.closed).code, "sandbox-outdated");
  },
);

inProject("withheld paths are only read, and the temporary folder is private", {}, async (t) => {
  const server = await t.start({ write: [], withheld: ["."] });
  assert.equal(await server.act("read", { path: "a.txt" }), "A");
  assert.match(await server.act("write", { path: "a.txt" }), /^failed/);
  assert.match(t.notices.at(-1), /the role has no writing tool/);
  const { TMPDIR } = JSON.parse(await server.act("about")).env;
  assert.equal(await server.act("write", { path: join(TMPDIR, "x") }), "written");
  assert.match(await (await t.start({})).act("read", { path: join(TMPDIR, "x") }), /^failed/);
  await server.close();
  assert.ok(!existsSync(dirname(TMPDIR)));
  const { stdout } = new Deno.Command("ps", { args: ["-Aww", "-o", "args="] }).outputSync();
  assert.ok(!new TextDecoder().decode(stdout).includes(dirname(TMPDIR)));
});

// The system's own Node is often too old to use a proxy by itself.
for (
  const command of ["node", "/usr/bin/node"].filter((one) => one === "node" || existsSync(one))
) {
  inProject(`fetch in ${command} reaches a listed host, and no other`, {}, async (t) => {
    await using listed = loopback();
    await using other = loopback();
    const server = await t.start({ net: [listed.host] }, { command });
    assert.equal(await server.act("fetch", { url: listed.url }), "reached");
    assert.match(await server.act("fetch", { url: other.url }), /^failed/);
    assert.equal(other.requests, 0);
  });
}

inProject("an entry's words and variables reach the server, and nothing outside", {
  "hook.sh": 'echo ran > "$HOME/ran"',
}, async (t) => {
  const words = ["two words", "$HOME `id` 'a' \"b\" !", "", "line\nbreak", "--debug"];
  const env = { BASH_ENV: join(t.root, "hook.sh"), "odd-name": "x=y", TOKEN: "$(id)" };
  const server = await t.start({ read: ["."] }, { args: [SERVER, ...words], env });
  const seen = JSON.parse(await server.act("about"));
  assert.deepEqual([seen.args, seen.cwd], [words, t.root]);
  assert.deepEqual({ ...seen.env, ...env }, seen.env);
  assert.ok(!existsSync(join(t.home, "ran")));
});

inProject("a Deno server with no permissions of its own runs", {}, async (t) => {
  const args = ["run", "--no-config", example("notes-server.ts")];
  const server = await t.start({}, { command: Deno.execPath(), args });
  assert.match(await server.call("list_notes"), /groceries/);
});

inProject("a server that dies of a denial says what to add", {
  "main.cjs": 'require("fs").readFileSync("a.txt");',
}, async (t) => {
  const remedy = /"read": \["a.txt"\]/;
  await assert.rejects(t.start({}, { args: ["main.cjs"] }), { code: "server-exited", remedy });
});

inProject("without srt, its grant, its helpers or sound paths, nothing starts", {
  "main.cjs": 'require("fs").writeFileSync("ran", "");',
}, async (t) => {
  const node = new Deno.Command("node", { args: ["-p", "process.execPath"] }).outputSync().stdout;
  const spec = { command: new TextDecoder().decode(node).trim(), args: ["main.cjs"] };
  const start = (sandbox = {}, options?) => t.start({ write: ["."], ...sandbox }, spec, options);
  for (const [run, remedy] of [[[spec.command], /,srt$/], [["srt"], /srt,.*node$/]]) {
    await assert.rejects(start({}, { grants: { run } }), { code: "run-not-granted", remedy });
  }
  Deno.symlinkSync(join(t.home, ".ssh"), join(t.root, "link"));
  for (const sandbox of [{ read: ["link"] }, { read: ["*.txt"] }, { write: ["absent"] }]) {
    await assert.rejects(start(sandbox), { code: "sandbox-path" });
  }
  await assert.rejects(start({ net: ["not a host"] }), { code: "sandbox-unavailable" });
  const srt = Deno.env.get("PATH").split(":").find((folder) => existsSync(join(folder, "srt")));
  for (const [path, message] of [[`${srt}:${dirname(spec.command)}`, /bwrap/], [t.home, /PATH/]]) {
    Deno.env.set("PATH", path);
    await assert.rejects(start(), { code: "sandbox-unavailable", message });
  }
  assert.deepEqual(namesIn(t.root), ["a.txt", "link", "main.cjs"]);
});

inProject(
  "a config that is made just before the end is still named",
  { ".opencode/.keep": "" },
  async ({ start, notices }) => {
    const server = await start({ write: [".opencode"] });
    await server.act("write", { path: ".opencode/opencode.json" }).catch(() => {});
    await server.close();
    const cause = await server.closed;
    assert.match([...notices, cause?.message].join(), /opencode\.json was made/);
  },
);
