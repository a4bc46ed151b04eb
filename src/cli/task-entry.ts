// The entry of `deno task toolfit`. A task starts in the project's root, so this goes back to
// where it was typed. The product itself never reads INIT_CWD, which can be stale.
import { isAbsolute, relative } from "node:path";

// The workbench is built afresh for each run that shows it, so that it is never stale.
const needsPage = Deno.args[0] === "ui" ||
  Deno.args.some((word) => /^(--format=|-f)?html$/.test(word));
if (needsPage) {
  const args = ["run", "--quiet", "--allow-read", "--allow-write", "--allow-run", ".ci/build.ts"];
  const build = new Deno.Command(Deno.execPath(), {
    args: [...args, "page"],
    stdin: "null",
    stdout: "null",
  });
  const { success, code } = await build.spawn().status;
  if (!success) Deno.exit(code);
}

// Deno reads all that a literal import leads to before it runs a line, the old page included.
const { main }: typeof import("./program.ts") = await import(import.meta.resolve("./program.ts"));

const typedIn = Deno.env.get("INIT_CWD");
// Run from a parent's npm script or `npx`, a task inherits the parent's INIT_CWD. A shell's PWD
// is never stale, but `deno task` replaces it, so the one sign left is a folder that is not there.
if (typedIn !== undefined && isAbsolute(typedIn) && relative(Deno.cwd(), typedIn) !== "") {
  Deno.chdir(typedIn);
}

Deno.exit(await main(Deno.args));
