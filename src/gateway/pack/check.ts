// Which of a server's tools a pack lets through. Changes are found as `replay` finds them.

import { findChangedParts } from "../../drift/changed-parts.ts";
import { canonicalTool } from "../../manifest/fingerprint.ts";
import { mapStrings } from "../../manifest/json.ts";
import type { Tool } from "../../manifest/tool.ts";
import type { Manifest } from "../../manifest/types.ts";
import type { Pack } from "../../pack/types.ts";
import type { DriftPolicy } from "../settings.ts";

type Redact = (text: string) => string;

export interface PackCheck {
  /** What the client may see: the definitions as sent, in the server's order. */
  tools: Tool[];
  /** The names that it may call. */
  callable: Set<string>;
  /** How each kept tool differs from the pack, by its name there. */
  drift: Map<string, string>;
  /** The kept tools that the server no longer lists. */
  missing: string[];
  /** How many tools the server listed. */
  listed: number;
}

export function checkAgainstPack(
  pack: Pack,
  listed: readonly Tool[],
  onDrift: DriftPolicy,
  redact: Redact,
): PackCheck {
  const saved = Map.groupBy(pack.tools, ({ name }) => name);
  const nameInPack = ({ name }: Tool): string => pack.redacted ? redact(name) : name;
  const kept = listed.filter((tool) => saved.has(nameInPack(tool)));
  const { changed } = changedParts(pack, { server: pack.server, tools: kept }, redact);
  const isChanged = ({ name }: Tool): boolean => changed.has(redact(name));
  const tools = onDrift === "warn" ? kept : kept.filter((tool) => !isChanged(tool));
  const drift = new Map<string, string>();
  for (const [name, today] of Map.groupBy(kept.filter(isChanged), nameInPack)) {
    drift.set(name, difference(saved.get(name)!, mapStrings(today, redact)));
  }
  const present = new Set(kept.map(nameInPack));
  return {
    tools,
    callable: new Set(tools.map(({ name }) => name)),
    drift,
    missing: [...saved.keys()].filter((name) => !present.has(name)),
    listed: listed.length,
  };
}

export function instructionsChanged(
  pack: Pack,
  instructions: string | undefined,
  redact: Redact,
): boolean {
  return changedParts(pack, { server: pack.server, tools: [], instructions }, redact).instructions;
}

function changedParts(
  pack: Pack,
  asSent: Manifest,
  redact: Redact,
): ReturnType<typeof findChangedParts> {
  const baseline = { names: pack.tools.map(({ name }) => name), tools: pack.tools, pack };
  return findChangedParts(
    baseline,
    asSent,
    redact,
    pack.redacted ? mapStrings(asSent, redact) : asSent,
  );
}

/** Names the fields that differ, and quotes none of their text. */
function difference(saved: readonly Tool[], today: readonly Tool[]): string {
  if (saved.length !== today.length) {
    return `the server lists ${today.length} of that name, and the pack ${saved.length}`;
  }
  const valuesOf = (tools: readonly Tool[], field: string): string =>
    tools.map((tool) => canonicalTool({ name: "", [field]: tool[field] })).sort().join();
  const fields = [...new Set([...saved, ...today].flatMap(Object.keys))]
    .filter((field) => valuesOf(saved, field) !== valuesOf(today, field));
  return fields.length === 0
    ? "a secret in its definition is not the one that was pinned"
    : `its ${fields.join(", ").slice(0, 200)} changed`;
}
