// The entry of `deno task toolfit`. A task starts in the project's root, so this goes back to
// where it was typed. The product itself never reads INIT_CWD, which can be stale.
import { isAbsolute, relative } from "node:path";
import { main } from "./program.ts";

const typedIn = Deno.env.get("INIT_CWD");
// Run from a parent's npm script or `npx`, a task inherits the parent's INIT_CWD. A shell's PWD
// is never stale, but `deno task` replaces it, so the one sign left is a folder that is not there.
if (typedIn !== undefined && isAbsolute(typedIn) && relative(Deno.cwd(), typedIn) !== "") {
  Deno.chdir(typedIn);
}

Deno.exit(await main(Deno.args));
