import assert from "node:assert/strict";
import { readConfig } from "../../src/clients/config.ts";
import { ConfigEdits, type WrapperCommand } from "../../src/clients/edit/config-edits.ts";
import { maskConfig } from "../../src/clients/edit/mask.ts";
import type { ConfigEntry } from "../../src/clients/types.ts";
import { parseJsonc } from "../../src/manifest/jsonc.ts";
import { asText, FILES, machine } from "./machine.ts";
import { visibleTools } from "./readers.ts";

const KEY = "canary-41-canary";
const TOOLS = ["get", "list", "wipe"];
const launch: WrapperCommand =
  () => ["/bin/toolfit", "serve", "--pack", "/p.json", "--allow-run=x"];

/** A project in memory, with one config. */
class Project {
  readonly files: Record<string, string>;
  readonly file: string;
  notes: string[] = [];

  constructor(file: string, content: unknown, others: Record<string, string> = {}) {
    this.file = file.startsWith("/") ? file : `/home/u/app/${file}`;
    this.files = { [this.file]: asText(content), ...others };
  }

  get text(): string {
    return this.files[this.file];
  }

  entry(name = "s"): ConfigEntry {
    return this.#config().entries.find((entry) => entry.name === name)!;
  }

  /** Both return the number of files that changed. */
  apply(kept: string[], { proxy = false, name = "s" } = {}): number {
    const cut = { server: name, kept, dropped: TOOLS.filter((tool) => !kept.includes(tool)) };
    return this.#edit((changes) =>
      changes.apply({ config: this.#config(), entry: this.entry(name) }, cut, launch, proxy)
    );
  }

  unapply(name = "s"): number {
    return this.#edit((changes) =>
      changes.unapply({ config: this.#config(), entry: this.entry(name) })
    );
  }

  #config() {
    return readConfig(this.text, { ...this.#machine(), file: this.file });
  }

  #machine() {
    return machine({ files: this.files, env: { KEY } });
  }

  #edit(edit: (changes: ConfigEdits) => unknown): number {
    const changes = new ConfigEdits(this.#machine());
    edit(changes);
    this.notes = [...changes.notes];
    for (const { file, after } of changes.files()) {
      if (after === undefined) delete this.files[file];
      else this.files[file] = after;
    }
    return changes.files().length;
  }
}

const url = "https://example.test/mcp";
const local = { command: "npx", args: ["-y", "demo", "--", "serve"], env: { A: KEY } };
const headers = { Authorization: `Bearer ${KEY}`, "X-A": "1", x_a: "2" };

function commented(client: string, entry: object): Project {
  const [file, root] = FILES[client];
  const text = JSON.stringify({ [root]: { s: entry, t: { command: "y" } }, z: 1 }, null, "\t");
  return new Project(file, `// top\n${text.replace(/$/gm, " // why")}\n`.replaceAll("\n", "\r\n"));
}

const codex = (lines: string): Project =>
  new Project(
    ".codex/config.toml",
    `# top\n[mcp_servers.s] # s\n${lines}\n\n[mcp_servers.t]\ncommand = "y"\n`,
  );

const wrappable: [string, () => Project][] = [
  ...Object.keys(FILES).filter((client) => client !== "opencode").map((client) => [client, local]),
  ["cursor", { command: "x" }],
  ["cursor", { command: "x", args: [] }],
  ["cursor", { url, headers: { X: "${env:KEY}" } }],
  ["cursor", { type: "http", url: `${url}?key=\${env:KEY}`, headers: {} }],
  ["claude-code", { type: "streamable-http", url, headers }],
  ["claude-code", { url }],
  ["vscode", { url, type: "sse", headers }],
  ["vscode", { url }],
  ["devin", { url, transport: "sse", headers }],
  ["roo", { url, type: "streamable-http" }],
  ["gemini", { httpUrl: url, headers, timeout: 5 }],
  ["windsurf", { serverUrl: url }],
  ["windsurf", { url }],
  ["cline", { transport: { type: "streamableHttp", url, headers } }],
  ["cline", { transportType: "sse", url }],
  ["zed", { command: { path: "x", args: ["a"] } }],
  ["zed", { url, headers }],
  ["opencode", { type: "local", command: ["npx", "demo"], environment: { A: "{env:KEY}" } }],
  ["opencode", { type: "remote", url, headers }],
].map((
  [client, entry],
) => [`${client} ${JSON.stringify(entry)}`, () => commented(client as string, entry as object)]);
for (
  const lines of [
    "command = 'C:\\bin\\x' # c\nargs = [\n  # first\n  'a', # a\n]\nenv_vars = ['KEY']\n[mcp_servers.s.env]\nA = '1'",
    'command = "x"',
    `url = "${url}" # u\nbearer_token_env_var = 'KEY' # b\nhttp_headers = { X = "${KEY}" }`,
    `url = "${url}"\nenv_http_headers = { Y = 'KEY' }\n[mcp_servers.s.http_headers] # h\nX = "1" # x`,
  ]
) wrappable.push([`codex ${JSON.stringify(lines)}`, () => codex(lines)]);

for (const [name, make] of wrappable) {
  Deno.test(`the proxy goes on and comes off ${name}`, () => {
    const project = make();
    const [before, { spec, rawSpec }] = [{ ...project.files }, project.entry()];
    project.apply(["get"], { proxy: true });
    assert.match(project.text, /"\/bin\/toolfit"/);
    assert.deepEqual(
      [project.entry().spec, project.entry().rawSpec],
      [spec, rawSpec],
      "seen through",
    );
    const comments = (text: string): unknown => text.match(/(\/\/|#) \w+/g);
    assert.deepEqual(comments(project.text), comments(before[project.file]));
    assert.ok(!project.files[`${project.file}.toolfit-undo`]?.includes(KEY));
    assert.equal(project.apply(["get"], { proxy: true }), 0);
    assert.equal(project.apply(["get"]), 0, "it stays without --proxy");
    project.unapply();
    assert.deepEqual(project.files, before);
    assert.equal(project.unapply(), 0);
  });

  Deno.test(`without its undo file, the proxy still comes off ${name}`, () => {
    const project = make();
    const { spec } = project.entry();
    project.apply(["get"], { proxy: true });
    delete project.files[`${project.file}.toolfit-undo`];
    project.unapply();
    assert.doesNotMatch(project.text, /toolfit/i);
    assert.deepEqual({ ...project.entry().spec, transport: 0 }, { ...spec, transport: 0 });
  });
}

Deno.test("a header's value stays off the wrapper's command line", () => {
  const project = commented("cursor", { url, headers });
  project.apply([]);
  const { args, env } = Object(parseJsonc(project.text)).mcpServers.s;
  assert.ok(
    args.includes("Authorization=TOOLFIT_HEADER_AUTHORIZATION") && !args.join().includes(KEY),
  );
  assert.equal(env.TOOLFIT_HEADER_AUTHORIZATION, `Bearer ${KEY}`);
});

Deno.test("Codex's table of headers from variables is restored as an equal one", () => {
  const project = codex(
    `url = "${url}"\nbearer_token_env_var = "KEY"\n[mcp_servers.s.env_http_headers]\nX = "KEY"`,
  );
  const { spec } = project.entry();
  project.apply([], { proxy: true });
  assert.deepEqual(project.entry().spec, spec);
  project.unapply();
  assert.deepEqual(project.entry().spec, spec);
  assert.doesNotMatch(project.text, /toolfit|env_vars/);
});

Deno.test("a key that a local entry may not have is put back with the URL", () => {
  const project = new Project("opencode.json", {
    mcp: { s: { type: "remote", url, oauth: false } },
  });
  const before = { ...project.files };
  project.apply([], { proxy: true });
  assert.deepEqual(Object.keys(JSON.parse(project.text).mcp.s), ["type", "command"]);
  project.unapply();
  assert.deepEqual(project.files, before);
});

Deno.test("an entry that signs in through its client is not wrapped", () => {
  for (const key of ["headersHelper", "oauth", "env"]) {
    const project = commented("cursor", { url, [key]: { a: "b" } });
    assert.throws(() => project.apply([]), { code: "cannot-edit", message: new RegExp(key) });
  }
});

Deno.test("a wrapper written by hand is seen through, without its grants, and comes off", () => {
  const args = [
    "serve",
    "--log",
    "calls",
    "--allow-run",
    "--env",
    "A=1",
    "--env=KEY",
    "--",
    "x",
    "y",
  ];
  const project = commented("cursor", { command: "toolfit", args });
  const spec = { transport: "stdio", command: "x", args: ["y"] };
  assert.deepEqual(project.entry().spec, { ...spec, env: { A: "1", KEY } });
  project.unapply();
  assert.deepEqual(project.entry().spec, { ...spec, env: { A: "1" } });
  const opaque = commented("cursor", { command: "toolfit", args: ["serve", "--pack", "p.json"] });
  assert.equal(opaque.entry().error?.code, "opaque-wrapper");
  assert.throws(() => opaque.unapply(), { code: "cannot-edit" });
  for (const command of ["other", "/src/toolfit/bin/other"]) {
    assert.equal(Object(commented("cursor", { command, args }).entry().spec).command, command);
  }
});

const SETTINGS = "/home/u/app/.claude/settings.json";
const filtered: [string, () => Project][] = [
  ["claude-code", () => new Project(".mcp.json", { mcpServers: { s: local } })],
  [
    "claude-code",
    () => new Project(".mcp.json", { mcpServers: { s: local } }, { [SETTINGS]: "{}" }),
  ],
  ["claude-code", () =>
    new Project(".mcp.json", { mcpServers: { s: local } }, {
      [SETTINGS]: asText({ permissions: { allow: ["Read"], deny: ["Bash(rm:*)", "mcp__t__x"] } }),
    })],
  ["codex", () => codex('command = "x" # c\n[mcp_servers.s.env]\nA = "1"')],
  ["codex", () => codex("command = 'x'\nenabled_tools = [\n  'wipe', # mine\n]")],
  ["gemini", () => commented("gemini", local)],
  ["gemini", () => commented("gemini", { includeTools: ["wipe"], ...local })],
  ["copilot-cli", () => commented("copilot-cli", { ...local, tools: ["*"] })],
  ["kiro", () => commented("kiro", local)],
  ["kiro", () => commented("kiro", { ...local, disabledTools: ["old"] })],
  ["opencode", () => commented("opencode", { command: ["x"] })],
  [
    "opencode",
    () =>
      new Project("opencode.json", {
        mcp: { s: { command: ["x"] } },
        permission: { "*": "ask", s_wipe: "ask" },
      }),
  ],
];

for (const [index, [client, make]] of filtered.entries()) {
  Deno.test(`${client}'s filter follows the pack, and leaves the user's own as it was (${index})`, () => {
    const project = make();
    const before = { ...project.files };
    for (const kept of [["get"], ["list", "wipe"], [], TOOLS, ["get", "list"]]) {
      project.apply(kept);
      const text = client === "claude-code" ? project.files[SETTINGS] ?? "{}" : project.text;
      assert.deepEqual(visibleTools(client, text, "s", TOOLS), kept);
      assert.equal(project.apply(kept), 0);
    }
    project.apply(["get"], { proxy: true });
    assert.equal(project.files[SETTINGS], before[SETTINGS], "the proxy takes the filter's place");
    project.unapply();
    assert.deepEqual(project.files, before);
    project.apply(["get"]);
    project.unapply();
    assert.deepEqual(project.files, before);
  });
}

Deno.test("servers that share a deny list come and go in any order", () => {
  for (const order of [["s", "t"], ["t", "s"]]) {
    const project = new Project(".mcp.json", { mcpServers: { s: local, t: local } });
    const before = { ...project.files };
    for (const name of ["s", "t"]) project.apply(["get"], { name });
    assert.deepEqual(order.map((name) => project.apply(["get"], { name })), [0, 0]);
    project.unapply(order[0]);
    assert.deepEqual(visibleTools("claude-code", project.files[SETTINGS], order[1], TOOLS), [
      "get",
    ]);
    project.unapply(order[1]);
    assert.deepEqual(project.files, before);
  }
});

Deno.test("Claude Code's rules go to the settings of the entry's own scope", () => {
  const state = {
    mcpServers: { t: local },
    projects: { "/home/u/app": { mcpServers: { s: local } } },
  };
  const project = new Project("/home/u/.claude.json", state);
  for (const name of ["s", "t"]) project.apply(["get"], { name });
  assert.match(project.files["/home/u/app/.claude/settings.local.json"], /mcp__s__wipe/);
  assert.match(project.files["/home/u/.claude/settings.json"], /mcp__t__wipe/);
});

Deno.test("a rule that the user had, or has edited since, stays theirs", () => {
  const mine = asText({ permissions: { deny: ["mcp__s__wipe", "mcp__s__get"] } });
  const claude = new Project(".mcp.json", { mcpServers: { s: local } }, { [SETTINGS]: mine });
  claude.apply(["get"]);
  assert.match(claude.notes.join("\n"), /hidden by your own deny rules: get/);
  claude.unapply();
  assert.equal(claude.files[SETTINGS], mine);

  const gemini = commented("gemini", local);
  gemini.apply(["get"]);
  gemini.files[gemini.file] = gemini.text.replace('"get"', '"list"');
  gemini.unapply();
  assert.deepEqual(visibleTools("gemini", gemini.text, "s", TOOLS), ["list"]);
  assert.match(gemini.notes[0], /edited since/);
});

Deno.test("a pack that lets in more than the user's own allowlist says so", () => {
  const notesOf = (client: string, filter: object) => {
    const project = commented(client, { ...local, ...filter });
    project.apply(["get", "list"]);
    return project.notes.filter((note) => note.includes("replaces"));
  };
  assert.match(
    notesOf("gemini", { includeTools: ["get"] })[0],
    /"includeTools" of s, which hid: list$/,
  );
  assert.deepEqual(notesOf("gemini", { includeTools: TOOLS }), []);
  assert.deepEqual(notesOf("copilot-cli", { tools: ["*"] }), []);
});

Deno.test('the "tools" that toolfit put in .mcp.json gets no warning until it is edited', () => {
  const project = new Project(".mcp.json", { mcpServers: { s: local } });
  project.apply(["get"]);
  assert.deepEqual(project.entry().warnings, []);
  project.files[project.file] = project.text.replace('"get"', '"list"');
  assert.match(project.entry().warnings.join(), /"tools", so it hides no tool/);
});

Deno.test("OpenCode still asks about a kept tool, and keeps a neighbour's tools", () => {
  const server = { command: ["x"] };
  const asking = new Project("opencode.json", { mcp: { s: server }, permission: { "*": "ask" } });
  asking.apply(["get"]);
  assert.deepEqual(JSON.parse(asking.text).permission, { "*": "ask", "s_*": "deny", s_get: "ask" });
  const shared = new Project("opencode.json", { mcp: { s: server, s_b: server } });
  shared.apply(["get"]);
  assert.deepEqual(visibleTools("opencode", shared.text, "s_b", TOOLS), TOOLS);
  const overruled = new Project("opencode.json", {
    mcp: { s: server },
    permission: { s_wipe: "ask", "*": "allow" },
  });
  assert.throws(() => overruled.apply(["get"]), { code: "filter-cannot-hold" });
});

Deno.test("a file that does not parse, or holds something else there, is never replaced", () => {
  const config = { mcpServers: { s: local } };
  const cases = [
    [{ [SETTINGS]: '{ "permissions": ' }, "invalid-json"],
    [{ [SETTINGS]: '{ "permissions": { "deny": "Bash" } }' }, "cannot-edit"],
    [{ "/home/u/app/.mcp.json.toolfit-undo": '{ "version": 2 }' }, "invalid-undo-file"],
  ] as const;
  for (const [others, code] of cases) {
    assert.throws(() => new Project(".mcp.json", config, others).apply(["get"]), { code });
  }
});

Deno.test("a masked config keeps its lines, and no string but the edited command line", () => {
  const entry = { command: "run-me", env: { command: KEY }, auth: { secret: KEY, url: KEY } };
  const json = `// ${KEY}\n${
    asText({ key: KEY, mcpServers: { s: entry, t: { args: [KEY] } } })
  } /* it's\n${KEY} */`;
  const toml =
    `# it's ${KEY}\nkey = """\n${KEY}"""\n[mcpServers.s]\ncommand = 'run-me' # ${KEY}\nenv.A = "${KEY}"`;
  for (const [text, file] of [[json, "a.json"], [toml, "a.toml"]]) {
    const masked = maskConfig(text, file, [["mcpServers", "s"]]);
    assert.ok(masked.includes("run-me") && !masked.includes(KEY), masked);
    assert.equal(masked.split("\n").length, text.split("\n").length);
  }
  assert.equal(maskConfig('{ /* why */ "a": 1 }', "a.json", []), '{ /* … */ "a": 1 }');
});

Deno.test("Claude Code's filter also goes where a subfolder and Copilot CLI see it, and comes off", () => {
  const entries = { s: { command: "x", tools: ["get", "wipe"] }, t: { command: "y" } };
  const project = new Project(".mcp.json", { mcpServers: entries }, {
    "/home/u/app/.git/HEAD": "",
  });
  const before = { ...project.files };
  project.apply(["get", "list"]);
  project.apply(["get"], { name: "t" });
  const local = project.files["/home/u/app/.claude/settings.local.json"];
  assert.deepEqual(visibleTools("claude-code", local, "s", TOOLS), ["get", "list"]);
  assert.deepEqual(
    visibleTools("copilot-cli", project.text, "s", TOOLS),
    ["get"],
    "it only narrows",
  );
  assert.equal(project.apply(["get", "list"]), 0);
  project.unapply();
  project.unapply("t");
  assert.deepEqual(Object.keys(project.files), Object.keys(before));
  assert.deepEqual(parseJsonc(project.text), { mcpServers: entries });
});

const openCode = (others: Record<string, unknown>, more = {}) =>
  new Project(
    "opencode.json",
    { mcp: { s: { command: ["x"] } }, ...more },
    Object.fromEntries(
      Object.entries(others).map(([file, content]) => [`/home/u/${file}`, asText(content)]),
    ),
  );

Deno.test("OpenCode gets no filter that a rule in any of its files would overrule", () => {
  const agent = (head: string) =>
    openCode({ "app/.opencode/agents/a.md": `---\n${head}\n---\nHelp.` });
  for (
    const project of [
      openCode({}, { agent: { build: { permission: { "s_*": "ask" } } } }),
      openCode({ ".config/opencode/opencode.json": { agent: { build: { permission: "allow" } } } }),
      openCode({ "app/.opencode/opencode.json": { permission: { "*": "allow" } } }),
      agent('tools:\n  write: false\n  "s_*": true'),
      agent("permission: { s_wipe: allow }"),
    ]
  ) assert.throws(() => project.apply(["get"]), { code: "filter-cannot-hold" });
  assert.ok(agent('permission:\n  bash:\n    "*": allow\ntools:\n  s_wipe: false').apply(["get"]));
});

Deno.test("OpenCode's filter allows nothing where the user's own file has a say", () => {
  for (
    const own of [{ permission: { "*": "ask" } }, { permission: "ask" }, {
      tools: { s_get: false },
    }]
  ) {
    const project = openCode({ ".config/opencode/opencode.json": own });
    project.apply(["get", "list"]);
    assert.deepEqual(JSON.parse(project.text).permission, { s_wipe: "deny" });
  }
});
