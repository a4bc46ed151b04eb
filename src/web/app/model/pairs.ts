// Which lists to replay or compare before the user has said. Where that is unclear, none.

import { attempt, ToolfitError } from "../../../manifest/errors.ts";
import { fileFor } from "../../../workflow/filenames.ts";
import type { Naming } from "./command.ts";
import { packsOf } from "./outputs.ts";
import { areVersions, isOlder, type Source, unusedName } from "./source.ts";
import type { PageAnalysis } from "./session.ts";

/** The packs as they are cut at the moment, as if they had been saved. */
export function packsAsSources(
  run: PageAnalysis,
  naming: Naming,
  sources: readonly Source[],
): Source[] {
  const packs = attempt(() => packsOf(run, naming));
  const made: Source[] = [];
  for (const [index, pack] of (packs instanceof ToolfitError ? [] : packs).entries()) {
    const { manifest, redacted, pack: saved } = run.sources[index];
    if (saved !== undefined && run.isAsSaved) continue;
    const file = unusedName(fileFor(pack.server, ".pack.json"), [...sources, ...made]);
    made.push({ manifest, pack, redacted, file, unsaved: true });
  }
  return made;
}

/** For each server with one newest list, the list just before it and that one. */
export function clearPairs(sources: readonly Source[]): Source[][] {
  return sources.flatMap((today) => {
    const others = sources.filter((one) => one !== today && areVersions(one, today));
    if (today.pack !== undefined || !others.every((one) => isOlder(one, today))) return [];
    const packs = others.filter(({ pack }) => pack !== undefined);
    const saved = packs.length > 0
      ? packs
      : others.filter((one) => others.every((other) => other === one || isOlder(other, one)));
    return saved.map((one) => [one, today]);
  });
}

/** What to compare at first: two versions in their order, or else two lists that are no versions. */
export function firstComparison(sources: readonly Source[]): Source[] {
  const hasVersions = sources.some((a) => sources.some((b) => a !== b && areVersions(a, b)));
  return hasVersions ? clearPairs(sources).at(-1) ?? [] : sources.slice(-2);
}

/** Whether some versions of one server stand with the newer first. */
export function isBackwards(lists: readonly Source[]): boolean {
  return lists.some((a, at) => lists.slice(at + 1).some((b) => areVersions(a, b) && isOlder(b, a)));
}
