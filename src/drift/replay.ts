import { ANALYZE_OPTIONS } from "../workflow/arguments.ts";
import { ProfileCache, Profiler } from "../analysis/profile.ts";
import { checkOptions, FUNCTION, OBJECT } from "../manifest/arguments.ts";
import { difference } from "../manifest/collections.ts";
import { FINGERPRINT_FORMULA } from "../manifest/fingerprint.ts";
import { mapStrings, own, withoutAbsent } from "../manifest/json.ts";
import { toManifest } from "../manifest/parse.ts";
import { listSome } from "../manifest/text.ts";
import type { ManifestInput } from "../manifest/types.ts";
import { toBaseline } from "../pack/baseline.ts";
import type { Baseline, Pack } from "../pack/types.ts";
import { describeRise } from "./dangers.ts";
import { optionsOf } from "../workflow/options.ts";
import { countChanges } from "./order.ts";
import { compareSelection } from "./recommend.ts";
import { findChangedParts, instructionsOf } from "./changed-parts.ts";
import { ServerDiff } from "./server.ts";
import type { Change, RecommendationChange, Replay, ReplayOptions } from "./types.ts";

/**
 * Says what a server has changed since a pack was saved, and what each change means.
 *
 * @param saved A pack, a PackMCP pack, an earlier tool list, or the names of the kept tools.
 * @param manifest The server's tools today, as it sent them.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { createPack, replay } from "@toolfit/toolfit";
 *
 * const tool = { name: "list_notes", annotations: { readOnlyHint: true } };
 * const result = replay(createPack([tool]), [{ ...tool, annotations: { readOnlyHint: false } }]);
 * assert.equal(result.drifted, true);
 * assert.equal(result.changes[0].verdict, "risky");
 * assert.equal(result.changes[0].path, "/annotations/readOnlyHint");
 * ```
 */
export function replay(
  saved: Pack | Baseline | readonly string[] | ManifestInput,
  manifest: ManifestInput,
  options: ReplayOptions = {},
): Replay {
  checkOptions(options, { redact: FUNCTION, selection: OBJECT });
  checkOptions(options.selection ?? {}, ANALYZE_OPTIONS);
  const baseline = toBaseline(saved);
  const { pack } = baseline;
  const { redact } = options;
  const hide = <T>(value: T): T => redact === undefined ? value : mapStrings(value, redact);
  const asSent = toManifest(manifest);
  const today = hide(asSent);
  const stale = findChangedParts(baseline, asSent, hide, today);
  const { names, tools } = baseline;
  const kept = hide({ names, tools, instructions: instructionsOf(baseline) });
  const cache = new ProfileCache();
  const diff = new ServerDiff({ ...kept, ...pack?.overrides }, today, stale, cache);
  const changes = diff.explain();

  const keptNames = new Set(kept.names);
  const present = new Set(today.tools.map(({ name }) => name));
  const notKept = [...stale.had ?? []].filter((name) => !keptNames.has(name));
  const drifted = new Set(changes.filter(({ kind }) => kind !== "added").map(({ tool }) => tool));
  const others = {
    changed: notKept.filter((name) => stale.changed.has(name)),
    removed: today.incomplete === undefined ? notKept.filter((name) => !present.has(name)) : [],
  };
  // Of the same tools, another choice would only undo the user's edits or ignore other servers.
  const isSame = changes.length + others.changed.length + others.removed.length === 0;
  const renames = renamesIn(changes);
  const rename = (name: string): string => renames.get(name) ?? name;
  const recommend = (): RecommendationChange | undefined => {
    const selection = options.selection ?? (pack && !isSame ? optionsOf(pack) : undefined);
    if (selection === undefined || today.incomplete !== undefined) return undefined;
    const profiler = options.selection || selection.compact
      ? new Profiler(today, selection, cache)
      : diff.now;
    return compareSelection(today, profiler, new Set(kept.names.map(rename)), {
      ...selection,
      include: selection.include?.map(rename),
      called: selection.called?.map(rename),
    });
  };
  return withoutAbsent({
    version: 1,
    server: pack?.server ?? today.server,
    drifted: drifted.size > 0,
    incomplete: today.incomplete,
    baseline: stale.had ? "server" : tools.length > 0 ? "definitions" : "names",
    summary: {
      kept: keptNames.size,
      driftedTools: difference(drifted, new Set([""])).size,
      ...countChanges(changes),
    },
    changes,
    others,
    recommendation: recommend(),
    notes: pack === undefined ? [] : [...formulaNotes(pack), ...classNotes(pack, drifted, diff)],
  });
}

/** The new name of each kept tool that was renamed, by its old one. */
export function renamesIn(changes: readonly Change[]): Map<string, string> {
  const renames = changes.filter(({ kind }) => kind === "renamed");
  return new Map(renames.map(({ tool, after }) => [tool, String(after)]));
}

function formulaNotes({ fingerprints: { formula } }: Pack): string[] {
  return formula === FINGERPRINT_FORMULA ? [] : [
    `The pack's fingerprints are of formula ${formula}, which this toolfit does not know. Its ` +
    "stored definitions were compared instead, so changes to tools that were not kept went unseen.",
  ];
}

const MAX_NAMED = 5;

/** A class that rose while the definition stayed the same is reported, but is not drift. */
function classNotes(pack: Pack, drifted: ReadonlySet<string>, diff: ServerDiff): string[] {
  const risen = diff.today.tools.flatMap((tool) => {
    const { name } = tool;
    const saved = drifted.has(name) ? undefined : own(pack.classes, name);
    const rise = saved && describeRise(saved, diff.now.classOf(tool));
    return rise ? [`${name.slice(0, 80)} (${rise})`] : [];
  });
  if (risen.length === 0) return [];
  return [`Unchanged, but classed higher today: ${listSome(risen, MAX_NAMED)}.`];
}
