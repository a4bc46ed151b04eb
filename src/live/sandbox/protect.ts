// Keeps a server that may write a project from the files that say what it may do.
import { basename, join } from "node:path";
import { EMPTY_CONFIGS } from "../../clients/project/files.ts";
import { own } from "../../manifest/json.ts";
import { PROTECTED } from "../../policy/guard/paths.ts";
import { succeeds } from "../failure.ts";
import { statOf } from "../files.ts";
import { userConfigs } from "../project/target.ts";
import { isWithin, realHome, realOf } from "./places.ts";

/** The protected paths of one sandbox. */
export interface Protection {
  /** Those that exist, and so can be made read-only. */
  paths: string[];
  /** One that has been made, replaced or removed since. The system no longer protects it. */
  changed(): string | undefined;
  release(): void;
}

/** The placeholders that this process made. They stay until its last writing sandbox ends. */
const placeholders = new Set<string>();
let holders = 0;

/** Finds what must stay read-only within the `write` paths. `more` adds to it. */
export function protect(
  root: string,
  write: readonly string[],
  more: readonly string[],
): Protection {
  // A client's whole folder, since a file can be protected only if it exists.
  const inProject = PROTECTED.map((file) => {
    const top = join(root, file.split("/")[0]);
    return write.includes(top) && file.includes("/") ? join(root, file) : top;
  });
  const whole = PROTECTED.flatMap((file) => realOf(join(root, file)) ?? []);
  const listedParts = write.filter((path) => isWithin(path, whole));
  const all = [...inProject, ...listedParts, ...userConfigs(root, realHome()), ...more];
  const reached = [...new Set(all)].filter((path) =>
    isWithin(path, write) || isWithin(realOf(path) ?? path, write)
  );
  // srt's own placeholders are empty files, which clients cannot parse and git would add.
  for (const path of reached.filter((path) => inProject.includes(path) && !statOf(path))) {
    const name = path.slice(root.length + 1);
    const text = own(EMPTY_CONFIGS, name);
    if (text === undefined && !/^\.(?!git$)\w+$/.test(name)) continue;
    const isMade = succeeds(() =>
      text === undefined
        ? Deno.mkdirSync(path)
        : Deno.writeTextFileSync(path, text, { createNew: true })
    );
    // Where toolfit cannot create it, `changed` still watches the place.
    if (isMade) placeholders.add(path);
  }
  const before = reached.map((path) => statOf(path)?.ino);
  if (reached.length > 0) holders++;
  return {
    paths: reached.flatMap((path) => realOf(path) ?? []),
    changed: () => reached.find((path, at) => statOf(path)?.ino !== before[at]),
    release(): void {
      if (reached.splice(0).length === 0 || --holders > 0) return;
      for (const path of placeholders) succeeds(() => removeIfUnused(path));
      placeholders.clear();
    },
  };
}

/** Throws for a folder that the user has put something in. */
function removeIfUnused(path: string): void {
  if (statOf(path)?.isDirectory || Deno.readTextFileSync(path) === EMPTY_CONFIGS[basename(path)]) {
    Deno.removeSync(path);
  }
}
