// Loads the classifier and the diff. Import it only where servers are reached.
import { replay } from "../../drift/replay.ts";
import type { Manifest } from "../../manifest/types.ts";
import { compareWithLock, type LiveServer } from "../lock/compare.ts";
import { createLock, type LockOptions } from "../lock/create.ts";
import type { Lock } from "../lock/types.ts";
import type { Review } from "./input.ts";

/** Works out a running server's lock, and how that differs from `options.previous`. */
export function reviewServer(live: LiveServer, options: LockOptions): Review {
  const lock = createLock(live, options);
  const { previous, server } = options;
  if (previous === undefined) return { lock, changes: [] };
  const comparison = compareWithLock(previous, live);
  const listOf = ({ tools, instructions }: Lock): Manifest => (
    { server, instructions, tools: tools.map(({ definition }) => definition) }
  );
  const names = previous.tools.map(({ name }) => name);
  const { changes } = replay({ ...listOf(previous), names, whole: true }, listOf(lock));
  const differing = [...comparison.tools].flatMap(([tool, state]) =>
    state === "changed" ? [tool] : []
  );
  if (comparison.instructionsChanged && previous.entry.pin === lock.entry.pin) differing.push("");
  for (const tool of differing) {
    if (changes.some((change) => change.tool === tool)) continue;
    const message = "differs in a part that the lock does not show, such as a secret";
    changes.push({ tool, kind: "changed", verdict: "unknown", path: "", message });
  }
  return { lock, comparison, changes };
}
