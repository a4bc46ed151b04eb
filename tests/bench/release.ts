// The first release, built from the repository's history, as a yardstick.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { run, script } from "./measure.ts";

const COMMIT = "cb241b6";
const BUNDLE = join(ROOT, `dist/toolfit-${COMMIT}.js`);

if (!existsSync(BUNDLE)) {
  using folder = scratch();
  const archive = folder.path("release.tar");
  run(["git", "-C", ROOT, "archive", "--output", archive, COMMIT]);
  run(["tar", "-xf", archive, "-C", folder.path(".")]);
  run([Deno.execPath(), "task", "--config", folder.path("deno.json"), "build"]);
  Deno.copyFileSync(folder.path("dist/toolfit.js"), BUNDLE);
}

/** The command line of that release. */
export const released = (...args: string[]) => script(BUNDLE, ...args);
