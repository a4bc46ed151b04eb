import { dirname, resolve } from "node:path";
import type { ProjectWrite } from "../../policy/plan/writes.ts";
import { UNDO_FILE } from "../../policy/types.ts";
import { writeFiles } from "../write/transaction.ts";
import { pathIn } from "./load.ts";

/** Makes all of the changes or none. No link may lead one out of the project. */
export async function writeProject(root: string, writes: readonly ProjectWrite[]): Promise<void> {
  await writeFiles(writes.map(({ path, before = null, after = null }) => {
    const mode = path === UNDO_FILE ? 0o600 : undefined;
    return { file: pathIn(root, path), before, after, within: root, mode };
  }));
  for (const { path } of writes.filter(({ after }) => after === undefined)) {
    // A folder goes with its last file. One that holds anything else cannot be removed.
    if (path.includes("/")) await Deno.remove(dirname(resolve(root, path))).catch(() => {});
  }
}
