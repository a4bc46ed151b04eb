// Which grants a client's entry needs, and which it gets.
import type { Gateway } from "../../clients/types.ts";
import type { ServerEntry } from "../types.ts";

/** Commands and hosts. `*` stands for any. */
export type GrantLists = Pick<Gateway, "run" | "net">;

export const NO_GRANTS: GrantLists = { run: [], net: [] };

/** What it takes to start or reach some servers, as far as their entries show it. */
export function grantsFor(entries: readonly ServerEntry[]): GrantLists {
  const run = entries.flatMap(({ command = [], sandbox }) => [command, sandbox ? "srt" : []].flat())
    .map((command) => command.replace(/^\$\{workspaceFolder\}\//, "./"));
  const net = entries.flatMap(({ url = "" }) =>
    /^https?:\/\/(?:[^/@]*@)?([^/?#]+)/i.exec(url)?.[1].toLowerCase() ?? []
  );
  const known = (list: string[]): string[] =>
    [...new Set(list)].filter((one) => !one.includes("${"));
  return { run: known(run), net: known(net) };
}

/** The part of `needed` that `granted` lacks. */
export function missingGrants(needed: GrantLists, granted: GrantLists): GrantLists {
  const lacks = (kind: "run" | "net"): string[] =>
    needed[kind].filter((one) => !granted[kind].some((grant) => covers(kind, grant, one)));
  return { run: lacks("run"), net: lacks("net") };
}

/**
 * The typed grants, and of an entry's earlier ones those that are still needed. A typed path becomes
 * the command as the policy writes it, which is the same on every machine.
 */
export function carriedGrants(
  typed: GrantLists,
  earlier: GrantLists,
  needed: GrantLists,
): GrantLists {
  const carried = (kind: "run" | "net"): string[] => {
    if (typed[kind].length === 0) return earlier[kind];
    const portable = typed[kind].map((grant) =>
      kind === "run" && !needed.run.includes(grant) &&
        needed.run.find((one) =>
          grant.replaceAll("\\", "/").endsWith(`/${one.replace(/^\.\//, "")}`)
        ) || grant
    );
    const lacking = missingGrants(needed, { ...NO_GRANTS, [kind]: portable })[kind];
    const kept = lacking.filter((one) => earlier[kind].some((grant) => covers(kind, grant, one)));
    const all = [...new Set([...portable, ...kept])];
    // The order in which they were typed must not rewrite an entry.
    return all.length === earlier[kind].length && all.every((one) => earlier[kind].includes(one))
      ? earlier[kind]
      : all;
  };
  return { run: carried("run"), net: carried("net") };
}

function covers(kind: "run" | "net", grant: string, wanted: string): boolean {
  if (grant === "*") return true;
  // A bare name may well lead to the policy's absolute path, and only starting it can tell.
  if (kind === "run") {
    return [wanted, wanted.replace(/^([\\/]|\w:).*[\\/]/, "")].some((one) =>
      one.replace(/^\.\//, "") === grant.replace(/^\.\//, "")
    );
  }
  const bare = (host: string): string => host.toLowerCase().replace(/:(80|443)$/, "");
  return bare(grant) === bare(wanted) || bare(grant) === wanted.replace(/:\d+$/, "");
}
