import { publishableUrl } from "../../cards/formats.ts";
import { performanceFrom } from "../../cards/performance.ts";
import type { CardOptions } from "../../cards/types.ts";
import type { SourceOptions } from "../../live/sources/options.ts";
import { ToolfitError, usageError } from "../../manifest/errors.ts";
import { parseJsonc } from "../../manifest/jsonc.ts";
import type { Effect } from "../../manifest/types.ts";
import { serverOverrides } from "../../workflow/options.ts";
import { assertKnownTools } from "../../workflow/tool-names.ts";
import { EXIT, type ExitStatus } from "../command.ts";
import type { Context } from "../context.ts";
import { readText } from "../../live/files.ts";
import { loadSources } from "../../live/sources/load.ts";
import type { LoadedSource, Source } from "../../live/sources/types.ts";

/** The options that say what goes on the cards. */
export interface ContentFlags {
  serverId?: string;
  serverUri?: string;
  toolVersion?: string;
  effect?: [tool: string, effect: Effect][];
  performance?: string;
}

/** A server with the options for its cards. */
export interface CardJob {
  loaded: LoadedSource;
  options: CardOptions & { address?: string };
}

/** Loads the servers whose whole list can be had. The status says whether any was left out. */
export async function loadWholeLists(
  context: Context,
  sources: readonly Source[],
  flags: SourceOptions & ContentFlags,
): Promise<{ servers: LoadedSource[]; status: ExitStatus }> {
  if (sources.length > 1 && (flags.serverId ?? flags.serverUri) !== undefined) {
    throw usageError(
      `--server-id and --server-uri are for one server, and there are ${sources.length}`,
      "Pick one with --server",
    );
  }
  const servers: LoadedSource[] = [];
  for (const result of await loadSources(context, sources, flags)) {
    if (result.kind === "broken") {
      if (sources.length > 1) context.warn(`${result.name}: No cards, because of this error`);
      context.fail(result.error);
      continue;
    }
    const { server, tools, unnamed = [], incomplete } = result.manifest;
    const repeats = tools.length - new Set(tools.map(({ name }) => name)).size;
    if (unnamed.length > 0) {
      context.warn(`${server}: Entries with no name get no card (${unnamed.length})`);
    }
    if (repeats > 0) {
      context.warn(
        `${server}: Tools that share a name get one card, of the most dangerous (${repeats})`,
      );
    }
    if (incomplete === undefined) servers.push(result);
    else {
      context.fail(
        new ToolfitError(`The tool list of ${server} is incomplete: ${incomplete}`, {
          code: "incomplete-listing",
          remedy: "Save every page of it, or name the server itself as the source",
        }),
      );
    }
  }
  return { servers, status: servers.length < sources.length ? EXIT.couldNotCheck : EXIT.fine };
}

/** Joins what was typed with what each source knows: its address and a pack's overrides. */
export function cardJobs(
  context: Context,
  servers: readonly LoadedSource[],
  flags: ContentFlags,
): CardJob[] {
  const { serverId, serverUri, toolVersion, effect = [], performance: file } = flags;
  const given = { effects: Object.fromEntries(effect) };
  assertKnownTools(given, servers.map(({ manifest }) => manifest));
  const probed = file === undefined ? undefined : parseJsonc(readText(file), file);
  return servers.map((loaded) => {
    const { source, manifest, redact } = loaded;
    const { effects } = serverOverrides(loaded, given);
    const names = [source.name, manifest.server, ...serverId === undefined ? [] : [serverId]];
    const performance = file === undefined ? undefined : performanceFrom(probed, { names, file });
    if (performance && !manifest.tools.some(({ name }) => Object.hasOwn(performance, name))) {
      context.warn(`${manifest.server}: ${file} has no passing call to any of its tools`);
    }
    const spec = (source.kind === "live" ? source.recorded : source.pack?.source)?.spec;
    const address = spec && spec.transport !== "stdio"
      ? publishableUrl(spec.url, redact)
      : undefined;
    const options = { serverId, serverUri, toolVersion, effects, performance, redact, address };
    return { loaded, options };
  });
}
