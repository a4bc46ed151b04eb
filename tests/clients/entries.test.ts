import assert from "node:assert/strict";
import { isClientConfig } from "../../src/clients/config.ts";
import { entryIn, FILES, read } from "./machine.ts";

const url = "https://example.test/mcp";
const node = { transport: "stdio", command: "node", args: ["s.js"], env: { A: "1" } };
const baseline = { command: "node", args: ["s.js"], env: { A: "1" } };

const spellings: [string, unknown, unknown][] = [
  ...Object.keys(FILES).filter((client) => client !== "opencode")
    .map((client): [string, unknown, unknown] => [client, baseline, node]),
  ["codex", 'command = "node"\nargs = [\'s.js\']\n[mcp_servers.s.env]\nA = "1"', node],
  ["opencode", { type: "local", command: ["node", "s.js"], environment: { A: "1" } }, node],
  ["zed", { command: { path: "node", args: ["s.js"], env: { A: "1" } } }, node],
  ["cline", { transport: { type: "stdio", ...baseline } }, node],
  ["copilot-cli", { type: "local", ...baseline }, node],
  ["vscode", { ...baseline, env: { A: 1, GONE: null } }, node],
  ["claude-code", { type: "streamable-http", url }, { transport: "http", url }],
  ["claude-code", { type: "sse", url }, { transport: "sse", url }],
  ["cursor", { url }, { transport: "auto", url }],
  ["vscode", { type: "http", url }, { transport: "auto", url }],
  ["windsurf", { serverUrl: url }, { transport: "auto", url }],
  ["gemini", { httpUrl: url, url: "https://other.test" }, { transport: "http", url }],
  ["cline", { url }, { transport: "sse", url }],
  ["cline", { type: "streamableHttp", url }, { transport: "http", url }],
  ["cline", { transportType: "http", url }, { transport: "http", url }],
  ["opencode", { type: "remote", url }, { transport: "auto", url }],
  ["codex", `url = "${url}"\nhttp_headers = { X = "1" }`, {
    transport: "http",
    url,
    headers: { X: "1" },
  }],
];

for (const [client, entry, spec] of spellings) {
  Deno.test(`${client} reads ${JSON.stringify(entry)}`, () => {
    const found = entryIn(client, entry);
    assert.deepEqual([found.spec, found.error, found.warnings], [spec, undefined, []]);
  });
}

const refused: [string, unknown, string, RegExp][] = [
  ["claude-desktop", { url }, "invalid-entry", /only local servers/],
  ["claude-code", { type: "ws", url }, "unsupported-transport", /WebSocket/],
  ["claude-code", { type: "htpp", url }, "invalid-entry", /Did you mean "http"/],
  ["vscode", { url: "unix:///run/s.sock" }, "unsupported-transport", /socket/],
  ["cursor", { serverUrl: url }, "invalid-entry", /does not read "serverUrl"/],
  ["cursor", { comand: "node" }, "invalid-entry", /does not read "comand"/],
  ["cursor", { command: "node", url }, "invalid-entry", /both/],
  ["cursor", { command: " " }, "invalid-entry", /empty/],
  ["cursor", { command: ["node"] }, "invalid-entry", /must be a string/],
  ["cursor", { command: "node", args: "s.js" }, "invalid-entry", /list of strings/],
  ["cursor", { command: "node", env: ["A=1"] }, "invalid-entry", /map names/],
  ["cursor", { type: { toString: 1 }, command: "node" }, "invalid-entry", /type/],
  ["cursor", null, "invalid-entry", /not an object/],
  ["opencode", { type: "local", command: "node s.js" }, "invalid-entry", /list of strings/],
  ["zed", { settings: {} }, "invalid-entry", /extension/],
  ["codex", `url = "${url}"\nargs = []`, "invalid-entry", /"args" beside "url"/],
  ["codex", 'command = "x"\nbearer_token_env_var = "T"', "invalid-entry", /beside "command"/],
];

for (const [client, entry, code, text] of refused) {
  Deno.test(`${client} refuses ${JSON.stringify(entry)}`, () => {
    const { spec, error } = entryIn(client, entry);
    assert.deepEqual([spec, error?.code], [undefined, code]);
    assert.match(`${error?.message} ${error?.remedy}`, text);
  });
}

Deno.test("an untyped URL is refused by Claude Code, but others read .mcp.json too", () => {
  assert.match(entryIn("claude-code", { url }).warnings[0], /Claude Code refuses/);
  assert.equal(entryIn("claude-code", { url }).spec?.transport, "auto");
  assert.equal(
    entryIn("claude-code", { url }, { client: "claude-code" }).error?.code,
    "invalid-entry",
  );
});

Deno.test("one bad entry has its line, and stops no other, whatever they are called", () => {
  const text =
    '{"mcpServers": {\n"__proto__": {"command": "a"},\n"bad": 7,\n"constructor": {"command": "b"}}}';
  const { entries } = read(".cursor/mcp.json", text);
  assert.deepEqual(entries.map(({ name, error }) => [name, error?.line]), [
    ["__proto__", undefined],
    ["bad", 3],
    ["constructor", undefined],
  ]);
});

for (const [client, [file, root]] of Object.entries(FILES)) {
  Deno.test(`${client}'s file may have comments, trailing commas, a BOM and CRLF`, () => {
    const command = client === "opencode" ? '["x",]' : '"x"';
    const text = `\uFEFF// team\r\n{/* a */ "${root}": {"s": {"command": ${command},},},}\r\n`;
    assert.ok(isClientConfig(text, file));
    const { entries, warnings } = read(file, text);
    assert.deepEqual(entries[0].spec, { transport: "stdio", command: "x", args: [] });
    const strict = { "claude-code": 2, "claude-desktop": 2, cline: 2, roo: 2, gemini: 1 }[client] ??
      0;
    assert.equal(warnings.length, strict, "a client that would choke on them is named");
  });
}

const switches: [string, Record<string, unknown>, boolean][] = [
  ...["cline", "kiro", "windsurf", "opencode", "generic"].map((
    client,
  ) => [client, { disabled: true }, true]),
  ...["claude-code", "claude-desktop", "copilot-cli", "cursor", "gemini", "vscode", "zed"]
    .map((client) => [client, { disabled: true }, false]),
  ...["zed", "opencode"].map((client) => [client, { enabled: false }, true]),
  ...["cline", "kiro", "copilot-cli", "vscode"].map((
    client,
  ) => [client, { enabled: false }, false]),
] as never;

for (const [client, key, honoured] of switches) {
  Deno.test(`${client} ${honoured ? "honours" : "ignores"} ${JSON.stringify(key)}`, () => {
    const { disabled, warnings } = entryIn(client, {
      command: client === "opencode" ? ["x"] : "x",
      ...key,
    });
    assert.equal(disabled, honoured);
    assert.equal(warnings.some((text) => text.includes("stays on")), !honoured);
  });
}

Deno.test("another client's filter or variables are named, unless they ask for nothing", () => {
  const warningsOf = (client: string, keys: object): string =>
    entryIn(client, { command: client === "opencode" ? ["x"] : "x", ...keys }).warnings.join();
  assert.match(
    warningsOf("cursor", { includeTools: ["a"] }),
    /"includeTools", so it hides no tool/,
  );
  assert.match(warningsOf("claude-code", { tools: ["a"] }), /hides no tool/);
  assert.match(warningsOf("opencode", { env: { A: "1" } }), /"env", so those variables/);
  assert.match(warningsOf("claude-code", { envFile: ".env" }), /"envFile"/);
  assert.equal(warningsOf("claude-code", { tools: ["*"], disabled: false, enabled: true }), "");
  assert.equal(entryIn("codex", 'command = "x"\nenabled = false').disabled, true);
  assert.equal(entryIn("codex", 'command = "x"\ndisabled = true').disabled, false);
});

Deno.test("servers are switched off from their clients' other files", () => {
  const cases: [string, Record<string, unknown>][] = [
    ["claude-code", {
      "/home/u/app/.claude/settings.local.json": { disabledMcpjsonServers: ["s"] },
    }],
    ["claude-code", {
      "/home/u/.claude.json": { projects: { "/home/u/app": { disabledMcpServers: ["s"] } } },
    }],
    ["gemini", { "/home/u/.gemini/settings.json": { mcp: { excluded: ["s"] } } }],
    ["gemini", { "/home/u/.gemini/settings.json": { mcp: { allowed: ["t"] } } }],
    ["gemini", { "/home/u/.gemini/mcp-server-enablement.json": { s: { enabled: false } } }],
    ["copilot-cli", { "/home/u/.copilot/settings.json": { disabledMcpServers: ["s"] } }],
  ];
  for (const [client, files] of cases) {
    assert.equal(
      entryIn(client, { command: "x" }, { files }).disabled,
      true,
      JSON.stringify(files),
    );
    const broken = Object.fromEntries(Object.keys(files).map((file) => [file, "{ oops"]));
    assert.equal(entryIn(client, { command: "x" }, { files: broken }).disabled, false);
  }
});

Deno.test("a header helper is named and not run", () => {
  const { spec, warnings } = entryIn("claude-code", {
    type: "http",
    url,
    headersHelper: "get-key",
  });
  assert.deepEqual(spec, { transport: "http", url });
  assert.match(warnings[0], /never run/);
});

Deno.test("a project's server starts in the project, wherever toolfit runs", () => {
  const cwdOf = (entry: object): unknown =>
    Object(read("../other/.vscode/mcp.json", { servers: { s: entry } }).entries[0].spec).cwd;
  assert.equal(cwdOf({ command: "x" }), "/home/u/other");
  assert.equal(cwdOf({ command: "x", cwd: "sub" }), "/home/u/other/sub");
});

Deno.test("the shape tells the client where the path does not, and --client beats both", () => {
  const clientOf = (content: unknown, client?: string): string =>
    read("x.json", content, { client }).client;
  assert.equal(clientOf({ servers: {} }), "vscode");
  assert.equal(clientOf({ mcp: { servers: { s: { command: "x" } } } }), "vscode");
  assert.equal(
    clientOf({ mcp: { servers: { s: { type: "local", command: ["x"] } } } }),
    "opencode",
  );
  assert.equal(clientOf({ context_servers: {} }), "zed");
  assert.equal(clientOf({ mcpServers: {} }, "copilot-agent"), "copilot-agent");
  assert.equal(read("<stdin>", '[mcp_servers.s]\ncommand = "x"').client, "codex");
  assert.equal(read(".mcp.json", { s: { command: "x" } }).entries[0].name, "s");
  assert.throws(() => clientOf({}, "cursr"), { code: "invalid-option", remedy: /"cursor"/ });
});

Deno.test("servers under another client's root key are not passed over in silence", () => {
  const { entries, warnings } = read(".vscode/mcp.json", { mcpServers: { s: { command: "x" } } });
  assert.deepEqual(entries, []);
  assert.match(warnings[0], /under "servers", not "mcpServers"/);
});

Deno.test("a file that does not parse is refused at its place, and not quoted", () => {
  for (
    const [file, text, code] of [
      ["c.toml", '[mcp_servers.s]\nkey = canary-41-canary"', "invalid-toml"],
      [".mcp.json", '{"mcpServers":\n canary-41-canary}', "invalid-json"],
    ]
  ) {
    assert.ok(isClientConfig(text, file));
    assert.throws(() => read(file, text), { code, file, line: 2, message: /^(?!.*canary)/s });
  }
  assert.throws(() => read(".mcp.json", { mcpServers: [] }), { code: "invalid-config" });
  assert.deepEqual(read(".mcp.json", "\n").entries, []);
});

Deno.test("no tool list, pack or batch is a config, under any name", () => {
  const tool = { name: "t", inputSchema: { properties: { mcpServers: {}, servers: {} } } };
  const others = [
    [tool],
    { tools: [tool] },
    { tools: [tool], mcp: { version: "1" } },
    { jsonrpc: "2.0", result: { tools: [tool] } },
    { kind: "toolfit-pack", tools: [] },
    { servers: [{ name: "a", target: "b" }] },
    { servers: { a: { tools: [tool] } } },
    ["a", "b"],
  ];
  for (const file of ["tools.json", ".mcp.json", ".cursor/mcp.json"]) {
    for (const other of others) {
      assert.equal(isClientConfig(JSON.stringify(other), file), false, JSON.stringify(other));
    }
  }
  assert.ok(isClientConfig('{"tools": {"bash": false}, "mcp": {}}', "x.json"));
});

Deno.test("a bad entry in TOML has its line too", () => {
  const text =
    'a = 1\r\n[mcp_servers.ok]\r\ncommand = "x"\r\n\r\n [mcp_servers."b.c"]\r\n[mcp_servers."b.c".env]';
  const [ok, bad] = read(".codex/config.toml", text).entries;
  assert.deepEqual([ok.error, bad.name, bad.error?.line, bad.error?.column], [
    undefined,
    "b.c",
    5,
    2,
  ]);
});

Deno.test("VS Code reads the shared .mcp.json with that file's variables", () => {
  const config = { mcpServers: { s: { url: "https://example.com/${KEY}" } } };
  const [entry] = read(".mcp.json", config, { client: "vscode", env: { KEY: "k" } }).entries;
  assert.deepEqual(entry.spec, { transport: "auto", url: "https://example.com/k" });
});

Deno.test("the Copilot coding agent's own demands are named", () => {
  const setup = { client: "copilot-agent", env: { KEY: "a", COPILOT_MCP_KEY: "b" } };
  const warnings = (s: object) =>
    read("saved.json", { mcpServers: { s } }, setup).entries[0].warnings;
  assert.match(warnings({ command: "x", env: { A: "${KEY}" } }).join(), /"type".*"tools".*get KEY/);
  assert.deepEqual(
    warnings({ type: "local", tools: ["*"], command: "x", env: { A: "${COPILOT_MCP_KEY}" } }),
    [],
  );
});

Deno.test("a file that is all comments has no servers, and a repeated name is told", () => {
  const off = read(".vscode/mcp.json", '// {\n/* "servers": {} */\n');
  assert.deepEqual([off.entries, off.warnings], [[], []]);
  const twice = read(".mcp.json", '{"mcpServers":{"s":{"command":"a"},"s":{"command":"b"}}}');
  assert.deepEqual(twice.entries.map(({ spec }) => spec), [{
    transport: "stdio",
    command: "b",
    args: [],
  }]);
  assert.match(twice.warnings.join(), /"s" is there twice/);
});

Deno.test("a wrapped server's own --role does not make its entry a gateway", () => {
  const args = ["serve", "--pack", "p.json", "--", "db", "--role", "admin"];
  const { gateway, spec } = entryIn("cursor", { command: "toolfit", args });
  assert.deepEqual([gateway, spec], [undefined, {
    transport: "stdio",
    command: "db",
    args: ["--role", "admin"],
  }]);
});
