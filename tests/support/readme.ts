import { join } from "node:path";
import { ROOT } from "./cli.ts";

/** The README's command lines, each with the output that is shown under it. */
export function readmeCommands(): { line: string; shown: string[] }[] {
  const readme = Deno.readTextFileSync(join(ROOT, "README.md"));
  return [...readme.matchAll(/^```(sh|console)\n([^]*?)\n```/gm)].flatMap(([, kind, block]) => {
    const entries = kind === "sh" ? block.split("\n") : `\n${block}`.split("\n$ ").slice(1);
    return entries.map((entry) => entry.split("\n")).map(([line, ...shown]) => ({ line, shown }));
  });
}
