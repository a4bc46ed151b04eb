import { groupBy } from "../manifest/collections.ts";
import { asServed, asWritten } from "../manifest/dialects.ts";
import { FINGERPRINT_FORMULA, fingerprintsByName, hashText } from "../manifest/fingerprint.ts";
import { isIdenticalJson, own } from "../manifest/json.ts";
import type { Tool } from "../manifest/tool.ts";
import type { Manifest } from "../manifest/types.ts";
import type { Baseline } from "../pack/types.ts";

/** Which parts of a server are not as they were saved. Names are as a report may show them. */
export interface ChangedParts {
  /** The tools that are there on both sides and differ. */
  changed: Set<string>;
  instructions: boolean;
  /** Every tool that the server had, where the baseline says. */
  had?: Set<string>;
}

/** Decides what changed, by the pack's fingerprints where it can and else by what is stored. */
export function findChangedParts(
  baseline: Baseline,
  asSent: Manifest,
  redact: (text: string) => string = (text) => text,
  shown: Manifest = asSent,
): ChangedParts {
  const { pack } = baseline;
  const pinned = pack?.fingerprints.formula === FINGERPRINT_FORMULA ? pack.fingerprints : undefined;
  // Stored text that lost its secrets can only equal text that lost them too.
  const comparable = pack?.redacted ? shown : asSent;
  const changed = new Set<string>();
  // Stored definitions were checked against their fingerprints when the pack was read.
  const same = pack?.redacted ? new Set() : namesOfSameTools(baseline.tools, asSent.tools);
  const open = ({ tools }: Baseline | Manifest): Tool[] =>
    tools.filter(({ name }) => !same.has(name));
  const isPinned = ({ name }: Tool): boolean => own(pinned?.tools, redact(name)) !== undefined;
  for (const [name, hash] of fingerprintsByName(open(asSent).filter(isPinned))) {
    if (own(pinned!.tools, redact(name)) !== hash) changed.add(redact(name));
  }
  const stored = fingerprintsByName(open(baseline).filter((tool) => !isPinned(tool)));
  const today = fingerprintsByName(open(comparable).filter(({ name }) => stored.has(name)));
  for (const [name, hash] of today) if (stored.get(name) !== hash) changed.add(redact(name));
  for (const name of sameButForForm(changed, baseline, asSent)) changed.delete(name);

  const had = pack ? [...Object.keys(pack.fingerprints.tools), ...baseline.names] : baseline.names;
  if (pack === undefined && !baseline.whole) return { changed, instructions: false };
  // No instructions and empty ones tell the model the same.
  const instructions = pinned
    ? (pinned.instructions ?? hashText("")) !== hashText(asSent.instructions ?? "")
    : (instructionsOf(baseline) ?? "") !== (comparable.instructions ?? "");
  return { changed, instructions, had: new Set(had.map(redact)) };
}

/** The names whose definitions are the very same on both sides, and so need no hashing. */
function namesOfSameTools(saved: readonly Tool[], today: readonly Tool[]): Set<string> {
  const [old, now] = [saved, today].map((tools) => groupBy(tools, ({ name }) => name));
  return new Set([...now.keys()].filter((name) => isIdenticalJson(old.get(name), now.get(name))));
}

/** The changed tools that differ only in how they were saved, as a Python dump does with its nulls. */
function sameButForForm(
  changed: ReadonlySet<string>,
  { pack, tools }: Baseline,
  asSent: Manifest,
): string[] {
  if (changed.size === 0) return [];
  const [saved, today] = [tools, asSent.tools].map((all) =>
    all.filter(({ name }) => changed.has(name))
  );
  const [savedServed, todayServed] = [saved, today].map(asServed);
  const isInOtherForm = (tool: Tool, at: number): boolean =>
    todayServed[at] !== tool || asWritten(tool) !== tool;
  const suspects = new Set(
    [...saved.filter((tool, at) => savedServed[at] !== tool), ...today.filter(isInOtherForm)]
      .map(({ name }) => name),
  );
  const [stored, before, now, written] = [saved, savedServed, todayServed, today.map(asWritten)]
    .map((all) => fingerprintsByName(all.filter(({ name }) => suspects.has(name))));
  return [...now.keys()].filter((name) => {
    const pinned = pack ? own(pack.fingerprints.tools, name) : stored.get(name);
    return pinned === written.get(name) ||
      pinned === stored.get(name) && before.get(name) === now.get(name);
  });
}

export function instructionsOf({ pack, instructions }: Baseline): string | undefined {
  return pack === undefined ? instructions : pack.instructions;
}
