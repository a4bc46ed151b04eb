import { splitWords, stem } from "../language/words.ts";
import { matchesGlob } from "./glob.ts";
import { resolveSelection } from "./options.ts";
import type { Choice, Selector, ServerTools } from "./types.ts";

/** Prepares to choose among the tools of one or more servers. */
export function createSelector(servers: readonly ServerTools[]): Selector {
  const tools = servers.flatMap((server) => server.tools);
  return {
    select(given) {
      const options = resolveSelection(given);
      const task = options.task ?? options.preset;
      const asked = new Set(splitWords(task ?? "").map(stem));
      const hits = tools.map(({ tool }) => splitWords(tool.name).filter((w) => asked.has(stem(w))));
      const lowOnly = options.risk === "low" || options.profile === "read-only";
      const choices = tools.map(({ tool, classification: { risk } }, index): Choice => {
        const fits = (globs?: string[]): boolean => !!globs?.some((g) => matchesGlob(g, tool.name));
        if (fits(options.exclude)) return { selected: false, reasons: ["excluded"] };
        if (fits(options.include)) return { selected: true, reasons: ["included"] };
        if (lowOnly ? risk !== "low" : risk === "high" && options.risk !== "high") {
          return { selected: false, reasons: [`${risk} risk`] };
        }
        if (task === undefined) return { selected: true, reasons: ["no task given"] };
        if (hits[index].length === 0) return { selected: false, reasons: ["not in the task"] };
        return { selected: true, reasons: [`task says "${hits[index].join('", "')}"`] };
      });
      const order = tools.map((_, index) => index).sort((a, b) => hits[b].length - hits[a].length);
      const notes = {
        prohibitions: [],
        heldBack: [],
        runnersUp: [],
        unmatched: [],
        unmatchedGlobs: [],
      };
      return { order, choices, notes };
    },
  };
}
