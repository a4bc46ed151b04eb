import type { ServerFailure } from "../analysis/types.ts";
import type { Change, Replay } from "../drift/types.ts";
import { fromPointer } from "../manifest/json.ts";
import { type JsoncNode, nodeAt, parseJsoncTree } from "../manifest/jsonc.ts";
import { wordsPlain } from "./changes-words.ts";
import { sarifLog, type SarifResult, type SarifRule } from "./sarif.ts";

/** A replay with the file that it was checked against. */
export interface LocatedReplay {
  result: Replay;
  /** Absent for standard input. */
  file?: string;
  text: string;
}

const ACCEPT = "accept it with toolfit replay --update";

const RULES: readonly SarifRule[] = [
  {
    id: "drift-breaking",
    severity: "error",
    summary: "A kept tool changed in a way that breaks its callers",
    remedy: `Pin the server's earlier version, or adapt the callers and ${ACCEPT}`,
  },
  {
    id: "drift-risky",
    severity: "error",
    category: "safety",
    summary: "A kept tool can do more harm, or text that the model reads changed",
    remedy: `Read the change, and if it is harmless ${ACCEPT}`,
  },
  {
    id: "drift-unknown",
    severity: "warning",
    summary: "A kept tool changed in a way that cannot be judged",
    remedy: `Check the change against the callers, then ${ACCEPT}`,
  },
  {
    id: "drift-compatible",
    severity: "note",
    summary: "A kept tool changed, and its callers still work",
    remedy: `When convenient, ${ACCEPT}`,
  },
  {
    id: "drift-added",
    severity: "note",
    summary: "The server has a new tool, which the pack does not hold",
    remedy: `Pack again if the task needs it, or else ${ACCEPT}`,
  },
];

/** Replays as a SARIF log whose results point at the lines of their packs. */
export function replaySarif(
  replays: readonly LocatedReplay[],
  failures: readonly ServerFailure[],
): object {
  const results = replays.flatMap(({ result, file, text }) => {
    const place = locator(text);
    return result.changes.map((change): SarifResult => {
      const id = `drift-${change.kind === "added" ? change.kind : change.verdict}`;
      return {
        rule: id,
        severity: RULES.find((rule) => rule.id === id)!.severity,
        message: describe(change),
        subject: [result.server, change.tool].filter(Boolean).join("/"),
        file,
        ...place(change),
      };
    });
  });
  return sarifLog(RULES, results, [
    ...failures.map(({ server, error }) => `${server}: ${error}`),
    ...replays.flatMap(({ result: { server, incomplete } }) =>
      incomplete === undefined ? [] : [`${server}: The tool list is incomplete: ${incomplete}`]
    ),
  ]);
}

function describe(change: Change): string {
  const { tool, words, dangers = [] } = change;
  const edit = [tool, change.message, words && wordsPlain(words)].filter(Boolean).join(": ");
  const others = dangers.filter(({ message }) => message !== change.message);
  return [edit, ...others.map(({ message }) => message)].join("; ");
}

/** Finds the line of what changed, or else of the nearest thing that holds it. */
function locator(text: string): (change: Change) => { line?: number } {
  let root: JsoncNode;
  try {
    root = parseJsoncTree(text);
  } catch {
    // A captured session has a message a line, and is no single document.
    return () => ({});
  }
  const list = [["tools"], ["result", "tools"], []].map((path) => nodeAt(root, path))
    .find((node) => node?.type === "array");
  const tools = new Map(
    list?.children?.toReversed().map((node) => [(nodeAt(node, ["name"]) ?? node).value, node]),
  );
  const breaks = [...text.matchAll(/\r\n?|\n/g)].map(({ index }) => index);
  return ({ tool, kind, path }) => {
    let node = kind === "added" ? list ?? root : tools.get(tool) ?? root;
    for (const step of path === "" && kind !== "added" ? ["name"] : fromPointer(path)) {
      const inner = nodeAt(node, [node.type === "array" ? Number(step) : step]);
      if (inner === undefined) break;
      node = inner;
    }
    return { line: 1 + countBelow(breaks, node.offset) };
  };
}

function countBelow(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
