import { stemsOf } from "../../language/stopwords.ts";
import { reads, verbOf } from "../../language/verbs.ts";
import { memoizeRecent } from "../../manifest/collections.ts";
import { type Catalog, coverage, perCatalog } from "../catalog/catalog.ts";
import { PROFILE } from "../tuning.ts";
import type { Profile } from "../types.ts";
import type { ScoredTool } from "./rank.ts";

/** The operations that each profile usually needs. `read` stands for every verb that reads. */
const WORK: Partial<Record<Profile, string>> = {
  coding: `read code, read file, read file content, read text file, read directory, read issue,
    read branch, read commit, read diff, read pull request, read merge request, create branch,
    update file, write file, update block, push file, commit, create pull request,
    create merge request`,
  release: `read release, read tag, read commit, read pipeline, read workflow, read workflow run,
    read action, read build, read job, read job log, read deployment, read artifact,
    read pull request, read merge request, create release, create tag, trigger workflow,
    run pipeline, merge pull request, merge merge request`,
  browser: `read page, read console message, read network request, read element, read tab,
    read performance, screenshot, wait, navigate, navigate page`,
};

const boostsOf = perCatalog((catalog) => memoizeRecent((work) => measure(catalog, work)));

/** How surely a profile needs each tool. Undefined for a profile that favours none. */
export function profileBoosts(catalog: Catalog, profile: Profile): Float64Array | undefined {
  return WORK[profile] === undefined ? undefined : boostsOf(catalog)(WORK[profile]);
}

function measure(catalog: Catalog, work: string): Float64Array {
  const boosts = new Float64Array(catalog.entries.length);
  for (const [word, ...nouns] of work.split(/,\s+/).map((item) => item.split(" "))) {
    const [verb, wanted] = [verbOf(word)!, stemsOf(nouns)];
    const candidates = wanted.length === 0
      ? (catalog.byAction.get(verb.action) ?? []).map(({ index }) => index)
      : catalog.objectPostings.get(wanted[0]) ?? [];
    for (const index of candidates) {
      for (const { verb: offered, objects } of catalog.entries[index].operations) {
        const does = word === "read" ? reads(offered) : offered.action === verb.action;
        if (!does || !wanted.every((term) => objects.includes(term))) continue;
        const fit = coverage(catalog, objects, (term) => Number(wanted.includes(term))) ?? 1;
        if (fit >= PROFILE.minCoverage && fit > boosts[index]) boosts[index] = fit;
      }
    }
  }
  return boosts;
}

/** Raises the probability of a tool that a profile usually needs. */
export function applyBoost(tool: ScoredTool, boost: number, profile: Profile): ScoredTool {
  if (boost === 0) return tool;
  const lift = PROFILE.boost * boost;
  const reason = `suits the ${profile} profile`;
  return {
    ...tool,
    probability: tool.probability + (1 - tool.probability) * lift,
    relevance: tool.relevance + lift,
    reasons: lift > tool.probability ? [reason, ...tool.reasons] : [...tool.reasons, reason],
  };
}
