import assert from "node:assert/strict";
import { Ajv2020 } from "ajv/dist/2020.js";
import { schemaFile, SCHEMAS } from "../.ci/schemas/publish.ts";
import { example, toolfit } from "./support/cli.ts";
import { scratch } from "./support/scratch.ts";
import { scriptedServer } from "./support/servers.ts";

const published = (name) => JSON.parse(Deno.readTextFileSync(schemaFile(name)));

Deno.test("the published schemas are current (deno task docs writes them)", () => {
  for (const [name, schema] of Object.entries(SCHEMAS)) {
    assert.deepEqual(published(name), JSON.parse(JSON.stringify(schema)), name);
  }
});

/** Forbids the fields that a schema does not name, so that one left out of it shows. */
function closed(schema) {
  return JSON.parse(
    JSON.stringify(schema),
    (_, value) =>
      value?.type === "object" && value.properties
        ? { additionalProperties: false, ...value }
        : value,
  );
}

Deno.test("what the program writes is described, field for field, by the published schemas", async () => {
  const [helpdesk, next, wiki] = ["helpdesk", "helpdesk-next", "wiki"].map((name) =>
    example(`${name}.json`)
  );
  const desk = scriptedServer({ toolsFile: next });
  using folder = scratch({
    "mcp.json": { mcpServers: { desk, broken: { command: "no-such-program" } } },
    "desk.json": { mcpServers: { desk } },
  });
  const run = (...args) => toolfit(args, { cwd: folder.root });
  const task = ["--task", "assign urgent tickets without merging", "--include", "nothing"];
  const saved = await run("pack", helpdesk, wiki, "--compact", "--effect", "run_sql=read");
  assert.equal(saved.code, 0, saved.stderr);
  const pack = `.toolfit/${folder.list(".toolfit")[0]}`;
  const json = ["--format", "json"];
  const cases = [
    ["pack", "pack", "desk.json", "--allow-run", ...task],
    ["analysis", "analyze", next, ...task, "--compact", "--pack", pack, ...json],
    ["analysis", "inspect", "mcp.json", "--allow-run", ...task, ...json],
    ["replay", "replay", pack, next, ...json],
    ["replay", "replay", ".toolfit", "mcp.json", "--allow-run", ...json],
    ["comparison", "compare", helpdesk, next, wiki, ...task, ...json],
    ["probe", "probe", "desk.json", "--allow-run", "--probe-tools", "--repeat", "2", ...json],
    ["probe", "probe", "mcp.json", "--allow-run", ...json],
    ["cards-report", "cards", helpdesk, "--out", "cards", ...json],
    ["cards-report", "cards", helpdesk, wiki, "--out", "all-cards", "--check", ...json],
  ];
  const ajv = new Ajv2020({ strictTypes: false });
  for (const [name, ...args] of cases) {
    const { stdout, stderr } = await run(...args);
    assert.notEqual(stdout, "", `${args.join(" ")}: ${stderr}`);
    const validate = ajv.compile(closed(published(name)));
    assert.ok(
      validate(JSON.parse(stdout)),
      `${args.join(" ")}: ${ajv.errorsText(validate.errors)}`,
    );
    assert.equal(validate({ version: 1 }), false);
  }
});
