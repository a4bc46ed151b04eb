import assert from "node:assert/strict";
import { createLock, createPack } from "../../mod.ts";
import { actionOn, onlyRules } from "../../src/clients/project/tool-rules.ts";
import { roleOfPacks } from "../../src/policy/adopt/packs.ts";
import { roleOfTask } from "../../src/policy/adopt/task.ts";
import { resolveRole } from "../../src/policy/role/resolve.ts";
import { MemoryProject, NOTES, synced, tool } from "./support.ts";

const notes = { command: "node", args: ["notes.js", "."] };
const TOML = '[mcp_servers.notes]\ncommand = "node"\nargs = ["notes.js", "."]\n';
const accessOf = (project, client) =>
  Object.fromEntries(
    project.check().roles.find(({ clients }) => clients.includes(client)).tools.map((
      { name, access },
    ) => [name, access]),
  );

Deno.test("entries that start the same server become one, and clients that differ get their own role", () => {
  const project = new MemoryProject({
    ".mcp.json": { mcpServers: { notes } },
    ".cursor/mcp.json": {
      mcpServers: { jot: { ...notes, args: ["/repo/notes.js", "${workspaceFolder}"] } },
    },
    ".codex/config.toml": TOML.replace("notes.js", "other.js"),
  });
  project.init();
  const { servers, clients, roles } = project.policy;
  assert.deepEqual(Object.keys(servers), ["notes", "notes-codex"]);
  assert.deepEqual(clients, { "claude-code": "default", cursor: "default", codex: "codex" });
  assert.deepEqual(roles, {
    default: { allow: ["notes/*"] },
    codex: { allow: ["notes-codex/*"] },
    "read-only": { risk: "low" },
  });
  assert.equal(project.sync().status, "passed");
  for (const file of [".mcp.json", ".cursor/mcp.json"]) {
    assert.deepEqual(Object.keys(project.json(file).mcpServers), ["toolfit"]);
  }
});

const [ASK, ALLOWED] = ["ask", "allowed"];
for (
  const [client, files, expected] of [
    ["claude-code", {
      ".mcp.json": { mcpServers: { notes } },
      ".claude/settings.json": {
        permissions: {
          deny: ["mcp__notes__delete_*", "Bash(rm:*)"],
          ask: ["mcp__notes__add_note"],
        },
      },
    }, { add_note: ASK, list_notes: ALLOWED }],
    ["claude-code", {
      ".mcp.json": { mcpServers: { notes } },
      ".claude/settings.json": { permissions: { deny: ["mcp__*__delete_*"], ask: ["mcp__notes"] } },
    }, { add_note: ASK, list_notes: ASK }],
    ["codex", {
      ".codex/config.toml":
        `${TOML}enabled_tools = ["list_notes", "add_note", "delete_all"]\ndisabled_tools = ["delete_all"]\ntools.add_note.approval_mode = "prompt"\n`,
    }, { add_note: ASK, list_notes: ALLOWED }],
    ["gemini", {
      ".gemini/settings.json": {
        mcpServers: { notes: { ...notes, includeTools: ["list_notes"] } },
      },
    }, { list_notes: ALLOWED }],
    ["opencode", {
      "opencode.json": {
        mcp: { notes: { type: "local", command: ["node", "notes.js"] } },
        permission: { "*": "ask", "notes_*": "deny", notes_list_notes: "allow" },
      },
    }, { list_notes: ALLOWED }],
  ]
) {
  Deno.test(`the deny and ask rules of ${client} become its role's: ${JSON.stringify(expected)}`, () => {
    assert.deepEqual(accessOf(synced(files), client), expected);
  });
}

Deno.test("a denied glob covers later tools, and an allow list stays closed", () => {
  const project = synced({
    ".mcp.json": { mcpServers: { notes } },
    ".claude/settings.json": { permissions: { deny: ["mcp__notes__delete_*"] } },
    ".codex/config.toml": `${TOML}enabled_tools = ["list_notes"]\n`,
  });
  project.live.notes = [
    ...NOTES,
    tool("delete_tag", "Deletes a tag."),
    tool("get_tag", "Gets a tag."),
  ];
  project.sync({ accept: ["notes"] });
  assert.deepEqual(Object.keys(accessOf(project, "claude-code")), [
    "add_note",
    "get_tag",
    "list_notes",
  ]);
  assert.deepEqual(Object.keys(accessOf(project, "codex")), ["list_notes"]);
});

Deno.test("rules hold for a server that could not be locked at first", () => {
  const project = new MemoryProject({
    ".codex/config.toml": `${TOML}disabled_tools = ["add_note", "delete_all"]\n`,
  });
  project.live.notes = undefined;
  project.init();
  assert.deepEqual(project.sync().written, []);
  project.live = {};
  assert.equal(project.sync().status, "passed");
  assert.deepEqual(Object.keys(accessOf(project, "codex")), ["delete_note", "list_notes"]);
});

Deno.test("rules that are not copied are named", () => {
  const said = new MemoryProject({
    ".mcp.json": { mcpServers: { notes } },
    ".claude/settings.json": {
      permissions: {
        allow: ["mcp__notes__list_notes"],
        deny: ["mcp__notes__add_note(title:x)", "mcp__notes__gone"],
      },
      hooks: { PreToolUse: [{ matcher: "Edit|mcp__notes__.*" }, { matcher: "Bash" }] },
    },
    "/home/me/.claude/settings.json": {
      permissions: { deny: ["mcp__notes__delete_all", "mcp__other__x"] },
    },
  }).init();
  assert.match(
    said,
    /add_note\(title:x\)", "hooks.PreToolUse: Edit\|mcp__notes__\.\*" cannot be copied/,
  );
  assert.match(said, /"mcp__notes__list_notes" will stop matching.* will ask before each call/);
  assert.match(said, /"mcp__notes__gone" matches no tool/);
  assert.match(said, /me\/.claude\/settings.json: "mcp__notes__delete_all" will stop matching/);
});

const SECRET = "k9Xq27mPz4LwT81vRc";
for (
  const [entry, variable, secret = SECRET] of [
    [{ ...notes, env: { NOTES_TOKEN: SECRET } }, "NOTES_TOKEN"],
    [{ ...notes, env: { API_KEY: SECRET } }, "API_KEY"],
    [{ ...notes, env: { DB_PASSWORD: "tiger" } }, "DB_PASSWORD", "tiger"],
    [{ ...notes, env: { TOKEN: `\${MY_TOKEN:-${SECRET}}` } }, "MY_TOKEN"],
    [{ ...notes, args: ["--api-key", SECRET] }, "NOTES_API_KEY"],
    [{ ...notes, args: ["--password", "tiger"] }, "NOTES_PASSWORD", "tiger"],
    [{ ...notes, env: { DSN: "host=db;password=tiger" } }, "NOTES_PASSWORD", "tiger"],
    [{ ...notes, args: ["--password=tiger"] }, "NOTES_PASSWORD", "tiger"],
    [{ ...notes, args: ["postgres://me:tiger@db/app"] }, "NOTES_PASSWORD", "tiger"],
    [{
      type: "http",
      url: "https://example.com/mcp",
      headers: { Authorization: `Bearer ${SECRET}` },
    }, "NOTES_TOKEN"],
    [{ type: "http", url: `https://example.com/mcp?api_key=${SECRET}` }, "NOTES_API_KEY"],
  ]
) {
  Deno.test(`a credential becomes \${${variable}}, and its entry waits for that: ${JSON.stringify(entry)}`, () => {
    const project = new MemoryProject({ ".mcp.json": { mcpServers: { notes: entry } } });
    const said = project.init();
    assert.ok(said.includes(`\${${variable}}`) && !said.includes(secret), said);
    assert.deepEqual(project.sync().codes, ["secret-not-set"]);
    assert.deepEqual(project.json(".mcp.json").mcpServers.notes, entry);
    project.env[variable] = secret;
    assert.deepEqual(project.sync().codes, []);
    assert.deepEqual(
      [...project.files].filter(([, text]) => text.includes(secret)).map(([path]) => path),
      [".toolfit/undo/configs.json"],
    );
    assert.deepEqual(project.json(".mcp.json").mcpServers.toolfit.env, {
      [variable]: `\${${variable}}`,
    });
  });
}

Deno.test("a client gets no variable of a server that is down and outside its role", () => {
  const project = new MemoryProject({
    ".mcp.json": { mcpServers: { notes } },
    ".cursor/mcp.json": { mcpServers: { bank: { command: "node", env: { KEY: "${env:BANK}" } } } },
  });
  project.live.bank = undefined;
  project.init();
  project.sync();
  assert.equal(project.json(".mcp.json").mcpServers.toolfit.env, undefined);
  project.edit(["clients", "claude-code"], "read-only");
  project.sync();
  assert.deepEqual(project.json(".mcp.json").mcpServers.toolfit.env, { BANK: "${BANK}" });
});

Deno.test("sync warns when a variable holds another credential than the entry did", () => {
  const entry = { ...notes, env: { NOTES_TOKEN: SECRET } };
  const project = new MemoryProject({ ".mcp.json": { mcpServers: { notes: entry } } });
  project.init();
  project.env.NOTES_TOKEN = "an0therTokenOfMine";
  const { status, codes } = project.sync();
  assert.deepEqual([status, codes], ["passed", ["secret-differs"]]);
  assert.deepEqual(project.check().codes, []);
});

Deno.test("two credentials never share a variable, and other literals are named", () => {
  const project = new MemoryProject({
    ".mcp.json": { mcpServers: { notes: { ...notes, env: { API_KEY: SECRET, REGION: "north" } } } },
    ".cursor/mcp.json": {
      mcpServers: { notes: { ...notes, env: { API_KEY: `${SECRET}2`, REGION: "north" } } },
    },
  });
  assert.match(project.init(), /notes: copied as written.*the variable REGION/);
  assert.deepEqual(Object.values(project.policy.servers).map(({ env }) => env.API_KEY), [
    "${API_KEY}",
    "${NOTES_CURSOR_API_KEY}",
  ]);
});

Deno.test("each client passes variables on in its own way, and VS Code keeps asking", () => {
  const project = synced({
    ".mcp.json": { mcpServers: { notes: { ...notes, env: { KEY: "${KEY}" } } } },
    ".vscode/mcp.json": {
      inputs: [{ id: "key" }],
      servers: { notes: { ...notes, env: { KEY: "${input:key}" } } },
    },
    ".codex/config.toml": `${TOML}env_vars = ["KEY"]\n`,
    ".gemini/settings.json": { mcpServers: { notes: { ...notes, env: { KEY: "$KEY" } } } },
    "opencode.json": {
      mcp: {
        notes: {
          type: "local",
          command: ["node", ...notes.args],
          environment: { KEY: "{env:KEY}" },
        },
      },
    },
  });
  assert.deepEqual(Object.keys(project.policy.servers), ["notes"]);
  assert.deepEqual(project.json(".vscode/mcp.json").servers.toolfit.env, { KEY: "${input:key}" });
  assert.deepEqual(project.json(".gemini/settings.json").mcpServers.toolfit.env, { KEY: "${KEY}" });
  assert.deepEqual(project.json("opencode.json").mcp.toolfit.environment, { KEY: "{env:KEY}" });
  assert.match(
    project.files.get(".codex/config.toml"),
    /^\[mcp_servers.toolfit\]\n[^]*env_vars = \["KEY"\]\nrequired = true\n$/,
  );
  assert.deepEqual([project.check().codes, project.sync().written], [[], []]);
});

Deno.test("what only a client can reach is unmanaged, and a second init adds only what is new", () => {
  const design = { type: "http", url: "https://example.com/mcp", oauth: { clientId: "x" } };
  const project = synced({ ".mcp.json": { mcpServers: { notes, design } } });
  assert.match(
    project.files.get("toolfit.json"),
    /\/\/ Only Claude Code can sign in.*\n\s+"design"/,
  );
  const before = project.files.get("toolfit.json");
  project.init();
  assert.equal(project.files.get("toolfit.json"), before);
  const { mcpServers } = project.json(".mcp.json");
  project.write(".mcp.json", {
    mcpServers: { ...mcpServers, wiki: { command: "node", args: ["wiki.js"] } },
  });
  project.init();
  assert.deepEqual(project.policy.roles.default.allow, ["notes/*", "wiki/*"]);
  assert.equal(project.sync().status, "passed");
  assert.deepEqual(Object.keys(project.json(".mcp.json").mcpServers), ["design", "toolfit"]);
});

Deno.test("a task's role spells out its writes, and turns a prohibition into argument rules", () => {
  const text = { type: "string" };
  const tools = [
    tool("list_tickets", "Lists tickets.", { state: { enum: ["open", "closed"] } }),
    tool("update_ticket", "Updates a ticket: its title, assignee or state.", {
      id: text,
      assignee: text,
      state: { type: "string", enum: ["open", "closed"] },
    }, ["id"]),
    tool("close_ticket", "Closes a ticket.", { id: text }),
    tool("create_invoice", "Creates an invoice."),
  ];
  const entry = { command: "desk" };
  const [policy, locks] = [{ version: 1, servers: { desk: entry } }, [
    createLock({ tools }, { server: "desk", entry }),
  ]];
  const task = "Update the assignee of tickets, but don't close anything";
  const { role } = roleOfTask(task, policy, locks);
  assert.deepEqual(role, {
    task,
    risk: "low",
    allow: ["desk/update_ticket"],
    arguments: { "desk/update_ticket": { state: false } },
  });
  assert.deepEqual(resolveRole({ ...policy, roles: { role } }, locks, "role").faults, []);
});

Deno.test("a pack's role leaves out a tool that has changed since", () => {
  const pack = createPack({ server: "notes", tools: NOTES }, { exclude: ["delete_*"] });
  const lock = createLock({ tools: NOTES.with(1, tool("add_note", "Adds a note and mails it.")) }, {
    server: "notes",
    entry: notes,
  });
  const entries = [{ server: "notes", entry: { name: "notes" }, file: { path: ".mcp.json" } }];
  const found = roleOfPacks([{ path: ".toolfit/notes.json", pack }], entries, [lock]);
  assert.deepEqual(found.role, { allow: ["notes/list_notes"] });
  assert.match(found.notes[0], /changed or gone.*add_note/);
});

Deno.test('a pack that keeps a tool named "*" does not allow the others', () => {
  const rules = onlyRules(["*"], "its pack");
  assert.deepEqual(["*", "delete_all"].map((name) => actionOn(rules, name)), ["allow", "deny"]);
});
