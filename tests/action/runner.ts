// Runs the Action's step as GitHub's runner does: action.yml's own script, with its variables.
import assert from "node:assert/strict";
import { delimiter, dirname, join } from "node:path";
import { parse } from "yaml";
import { denoDir, ROOT } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";

const FOLDER = join(ROOT, ".github/actions/toolfit");

export const ACTION = parse(Deno.readTextFileSync(join(FOLDER, "action.yml")));
export const STEP = ACTION.runs.steps.find(({ id }) => id === "toolfit");

/** Runs the step in a workspace, with a workflow's `with:`. */
export async function runAction(workspace: string, inputs: Record<string, string>) {
  for (const name of Object.keys(inputs)) assert.ok(name in ACTION.inputs, name);
  const expand = (text) =>
    text.replace(
      /\$\{\{ inputs\.([\w-]+) \}\}/g,
      (_, name) => inputs[name] ?? ACTION.inputs[name].default ?? "",
    );
  using temp = scratch({ "step.sh": expand(STEP.run), summary: "", output: "" });
  const { code, stdout, stderr } = await new Deno.Command("bash", {
    args: ["--noprofile", "--norc", "-e", "-o", "pipefail", temp.path("step.sh")],
    cwd: join(workspace, expand(STEP["working-directory"])),
    env: {
      ...Object.fromEntries(Object.entries(STEP.env).map(([name, value]) => [name, expand(value)])),
      PATH: dirname(Deno.execPath()) + delimiter + Deno.env.get("PATH"),
      DENO_DIR: denoDir(),
      GITHUB_ACTIONS: "true",
      GITHUB_ACTION_PATH: FOLDER,
      GITHUB_WORKSPACE: workspace,
      GITHUB_STEP_SUMMARY: temp.path("summary"),
      GITHUB_OUTPUT: temp.path("output"),
      RUNNER_TEMP: temp.root,
    },
  }).output();
  const log = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("");
  const outputs = Object.fromEntries(
    temp.read("output").trim().split("\n").map((line) => line.split(/=(.*)/, 2)),
  );
  const markdown = outputs["markdown-file"] && Deno.readTextFileSync(outputs["markdown-file"]);
  const commands = commandsIn(log);
  const errors = commands.filter((command) => command.startsWith("::error"));
  return { code, log, commands, errors, outputs, markdown, summary: temp.read("summary") };
}

/** The lines that the runner would obey, in either of its two notations. */
function commandsIn(log: string) {
  let resume;
  return log.split(/\r\n?|\n/).map((line) => line.trimStart()).filter((line) => {
    if (resume !== undefined) {
      if (line === resume) resume = undefined;
      return false;
    }
    const token = /^::stop-commands::(.+)/.exec(line)?.[1];
    if (token !== undefined) resume = `::${token}::`;
    return token === undefined && /^::|##\[/.test(line);
  });
}
