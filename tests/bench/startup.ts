// One short run of the built program, against the least that a script could do for the same job.
import assert from "node:assert/strict";
import { join } from "node:path";
import config from "../../deno.json" with { type: "json" };
import { CORPUS } from "../support/corpus.ts";
import { scratch } from "../support/scratch.ts";
import { commandLine, realServer } from "../support/servers.ts";
import { built, medians, reportRatio, run, script } from "./measure.ts";
import { released } from "./release.ts";

const ROUNDS = 21;
const tiktoken = config.imports["js-tiktoken"];

using folder = scratch({
  "empty.js": "",
  "commander.js": `import "${config.imports.commander}";`,
  "tiktoken.js": `
    import { Tiktoken } from "${tiktoken}/lite";
    import ranks from "${tiktoken}/ranks/o200k_base";
    const encoder = new Tiktoken(ranks);
    let sum = 0;
    for (const { name, description, inputSchema, _meta } of JSON.parse(Deno.readTextFileSync(Deno.args[0])).tools) {
      if (_meta?.ui?.visibility?.includes("model") === false) continue;
      sum += encoder.encode(JSON.stringify({ name, description, inputSchema }), [], []).length;
    }
    console.log(sum);`,
  "client.js": `
    const [command, ...args] = Deno.args;
    const child = new Deno.Command(command, { args, stdin: "piped", stdout: "piped", stderr: "null" }).spawn();
    const input = child.stdin.getWriter();
    const output = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
    const send = (message) => input.write(new TextEncoder().encode(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\\n"));
    async function ask(id, method, params) {
      await send({ id, method, params });
      let line = "";
      while (!line.endsWith("\\n")) line += (await output.read()).value;
      return JSON.parse(line).result;
    }
    await ask(1, "initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "bare", version: "0" } });
    await send({ method: "notifications/initialized" });
    console.log((await ask(2, "tools/list", {})).tools.length);
    child.kill();
    await child.status;`,
});

const github = join(CORPUS, "manifests/github-official.json");
const counting = script(folder.path("tiktoken.js"), github);
const { summary } = JSON.parse(run(built("analyze", github, "--format", "json")).output);
assert.equal(summary.allTokens, Number(run(counting).output));
const request = ["analyze", github, "--task", "review open pull requests and comment on them"];
const [analyze, before, counted, empty] = medians(
  [built(...request), released(...request), counting, script(folder.path("empty.js"))],
  ROUNDS,
);
reportRatio(`analyze, ${summary.allTools} tools / the first release`, analyze, before, 0.75);
reportRatio(`analyze, ${summary.allTools} tools / js-tiktoken alone`, analyze, counted, 0.2);
reportRatio(`analyze, ${summary.allTools} tools / an empty deno run`, analyze, empty, 12);

const [help, version, commander] = medians(
  [built("--help"), built("--version"), script(folder.path("commander.js"))],
  ROUNDS,
);
reportRatio("--help / loading commander", help, commander, 1.6);
reportRatio("--version / loading commander", version, commander, 1.6);

const memory = realServer("memory");
const [probe, bare] = medians(
  [
    built("probe", ...commandLine(memory)),
    script(folder.path("client.js"), memory.command, ...memory.args),
  ],
  ROUNDS,
  memory.env,
);
reportRatio("probe of server-memory / a bare client", probe, bare, 1.3);
