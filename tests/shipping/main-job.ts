import assert from "node:assert/strict";
import { example, toolfit } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";

/** Runs a command line that must succeed, and gives its output. */
export async function succeed(program, options = {}) {
  const { code, stdout, stderr } = await toolfit([], { ...options, program });
  assert.equal(code, 0, `${program.join(" ")}: ${stderr}`);
  return stdout;
}

/** Measures, packs, catches drift, probes and writes the workbench, far from the checkout. */
export async function assertMainJob(program, env = {}) {
  using folder = scratch({
    "old.json": Deno.readFileSync(example("helpdesk.json")),
    "new.json": Deno.readFileSync(example("helpdesk-next.json")),
    "server.ts": Deno.readFileSync(example("notes-server.ts")),
  });
  const options = { cwd: folder.root, env };
  const run = (...args) => succeed([...program, ...args], options);
  assert.equal(JSON.parse(await run("analyze", "old.json", "-f", "json")).summary.allTools, 15);
  await run("pack", "old.json", "--task", "find and assign tickets", "-o", "pack.json");
  await run("replay", "pack.json", "old.json", "--strict");
  const drifted = await toolfit(["replay", "pack.json", "new.json", "--strict"], {
    ...options,
    program,
  });
  assert.equal(drifted.code, 1, drifted.stderr);
  const deno = Deno.execPath();
  const probed = await run(
    "probe",
    "-f",
    "json",
    `--allow-run=${deno}`,
    "--",
    deno,
    "run",
    "server.ts",
  );
  assert.equal(JSON.parse(probed).overallStatus, "pass");
  assert.match(
    await run("analyze", "old.json", "-f", "html"),
    /^<!doctype html>[^]*search_tickets/,
  );
}

/** A module that uses the library, and prints `15 false true`. */
export function libraryScript(specifier) {
  const [old, next] = ["helpdesk.json", "helpdesk-next.json"].map((name) =>
    `parseManifest(${JSON.stringify(Deno.readTextFileSync(example(name)))})`
  );
  return `import { analyze, createPack, parseManifest, replay } from "${specifier}";
    const [old, next] = [${old}, ${next}];
    const pack = createPack(old, { task: "find and assign tickets" });
    console.log(analyze(old).summary.allTools, replay(pack, old).drifted, replay(pack, next).drifted);`;
}
