import { own } from "../manifest/json.ts";
import type { AnalyzeOptions, ServersOptions } from "./types.ts";

/** The options for one server: its own overrides, with those for every server on top. */
export function optionsFor(
  server: string,
  { overrides, ...shared }: ServersOptions,
): AnalyzeOptions {
  const saved = own(overrides, server);
  if (saved === undefined) return shared;
  const waivers = [...saved.waivers ?? [], ...shared.waivers ?? []];
  return {
    ...shared,
    effects: { ...saved.effects, ...shared.effects },
    waivers: [
      ...new Map(waivers.map((waiver) => [`${waiver.rule}:${waiver.tool}`, waiver])).values(),
    ],
  };
}
