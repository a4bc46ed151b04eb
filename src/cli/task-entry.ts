// The entry of `deno task toolfit`. A task starts in the project's root, so this goes back to
// where it was typed. The product itself never reads INIT_CWD, which can be stale.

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

Deno.chdir(parentFolder() ?? Deno.env.get("INIT_CWD") ?? ".");

Deno.exit(await main(Deno.args));

/** Where `deno task` itself stands. Under another script, INIT_CWD is that script's folder. */
function parentFolder(): string | undefined {
  if (Deno.build.os !== "linux") return undefined;
  try {
    // Deno lets no one read /proc without --allow-all.
    const args = [`/proc/${Deno.ppid}/cwd`];
    const { success, stdout } = new Deno.Command("readlink", { args }).outputSync();
    return success ? new TextDecoder().decode(stdout).slice(0, -1) : undefined;
  } catch {
    return undefined;
  }
}
