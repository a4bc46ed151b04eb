// Sorts the entries of a project's configs by what the policy says of them.
import type { ProjectFile } from "../../clients/project/files.ts";
import type { ConfigEntry } from "../../clients/types.ts";
import { maxBy } from "../../manifest/collections.ts";
import { GATEWAY_ENTRY } from "../guard/names.ts";
import { lockOf, restoredEntry } from "../lock/start.ts";
import type { Lock } from "../lock/types.ts";
import type { Policy } from "../types.ts";
import { type Host, isInput, matchEntry, type Portable, portableEntry } from "./portable.ts";

/** One entry of a project's config. */
export interface SurveyedEntry {
  file: ProjectFile;
  entry: ConfigEntry;
  kind: "gateway" | "managed" | "unmanaged" | "disabled" | "unknown";
  /** Absent when it names no server. */
  portable?: Portable;
  /** For a managed entry, its server in the policy. */
  server?: string;
  /** What it shares with that server: the policy's entry, the entry that was locked, or the name. */
  match?: "policy" | "lock" | "name";
  /** Its private values, by the variable that stands in their place in the policy. */
  values: Record<string, string>;
}

/** Every entry of some configs. A server is known by how it is started, and else by its name. */
export function survey(
  files: readonly ProjectFile[],
  policy: Policy,
  locks: readonly Lock[],
  host: Host,
): SurveyedEntry[] {
  return files.flatMap((file) =>
    file.entries.map((entry): SurveyedEntry => {
      const { name } = entry;
      const base = { file, entry, values: {} };
      if (entry.gateway !== undefined && name === GATEWAY_ENTRY) {
        return { ...base, kind: "gateway" };
      }
      const portable = portableEntry(file, entry, host);
      if (entry.disabled) return { ...base, portable, kind: "disabled" };
      if (policy.unmanaged?.includes(name)) return { ...base, portable, kind: "unmanaged" };
      const matches = Object.entries(policy.servers).flatMap(([server, wanted]) => {
        // The policy's entry may have been edited between init and sync.
        const lock = lockOf(locks, server);
        const exact = portable && matchEntry(wanted, portable);
        const values = exact ??
          (portable && lock && matchEntry(restoredEntry(lock, [wanted, portable.entry]), portable));
        if (values === undefined && server !== name) return [];
        const isNamed = name === server || server.startsWith(`${name}-${file.client.id}`);
        const rank = (values === undefined ? 0 : 8) + (server === name ? 1 : isNamed ? 2 : 0) +
          (exact ? 4 : 0);
        const match = exact ? "policy" : values ? "lock" : "name";
        return [{ rank, found: { server, match, values: values ?? {} } } as const];
      });
      const best = maxBy(matches, ({ rank }) => rank)?.found;
      return { ...base, portable, kind: best === undefined ? "unknown" : "managed", ...best };
    })
  );
}

/** The credentials that a config still holds for a server, for the variables that are not yet set. */
export function standInValues(
  entries: readonly SurveyedEntry[],
  server: string,
  host: Host,
): Record<string, string> {
  return Object.fromEntries(
    entries.filter((one) => one.server === server && one.match === "policy")
      .flatMap(({ values }) => Object.entries(values))
      .filter(([name, value]) => !isInput(value) && !host.env(name)),
  );
}

/** The credentials that some entries hold, which no output may show. */
export function credentialsOf(entries: readonly SurveyedEntry[]): string[] {
  return entries.flatMap(({ portable }) => portable?.privates ?? []).map(({ value }) => value)
    .filter((value) => !isInput(value));
}
