// Which server each saved file is to be checked against.
import { basename } from "node:path";
import type { SourceOptions } from "../../live/sources/options.ts";
import { ToolfitError } from "../../manifest/errors.ts";
import { parseBaseline } from "../../pack/baseline.ts";
import type { Baseline } from "../../pack/types.ts";
import type { Context } from "../context.ts";
import { jsonFilesIn, readText, statOf, STDIN } from "../../live/files.ts";
import { onlySource, pickServer, recordedAliases } from "../../live/sources/pick.ts";
import { resolveRecorded, resolveSources } from "../../live/sources/resolve.ts";
import { warnOfUnset } from "../../live/sources/usage-hints.ts";
import { assertHeadersHaveOneOrigin } from "../../live/sources/secrets.ts";
import type { Source } from "../../live/sources/types.ts";

type PairFlags = SourceOptions & { format: string };

/** A pack or another baseline, as it was read. */
export interface Saved {
  name: string;
  aliases: string[];
  file: string;
  /** Kept only for a report that gives line numbers, since a pack can be tens of megabytes. */
  text?: string;
  baseline: Baseline;
}

/** A file and its server. For a file that cannot be read, the source is broken and says why. */
export interface Pairing {
  file: string;
  saved?: Saved;
  source: Source;
}

/** Pairs one file with the source that was typed, or else with the one that it records. */
export async function pairFile(
  context: Context,
  path: string,
  operands: readonly string[],
  flags: PairFlags,
): Promise<Pairing> {
  const saved = readSaved(path, flags);
  const typed = await resolveSources(context, operands, flags, { otherwise: "nothing" });
  if (typed.length === 0) {
    pickServer([saved], flags.server, saved.file);
    return { file: saved.file, saved, source: await recorded(context, saved, flags) };
  }
  const named = sourcesFor(saved, typed);
  // Only a config or a folder may offer a choice: two typed sources are a mistake.
  const offersChoice = operands.length + Number(flags.config !== undefined) === 1 &&
    context.serverWords.length === 0;
  const source = onlySource(offersChoice && named.length === 1 ? named : typed);
  return { file: saved.file, saved, source };
}

/** Pairs each file of a folder with the typed source of its name, or else with its recorded one. */
export async function pairFolder(
  context: Context,
  folder: string,
  operands: readonly string[],
  flags: PairFlags,
): Promise<Pairing[]> {
  const files = jsonFilesIn(folder).map((file) => readOrFail(file, flags));
  if (files.length === 0) {
    throw new ToolfitError("The folder holds no pack", {
      code: "empty-folder",
      remedy: statOf(`${folder}/lock`)?.isDirectory
        ? "To compare the servers with the lock, run toolfit check"
        : `Write packs into it with: toolfit pack -o ${folder}`,
      file: folder,
    });
  }
  const picked = pickServer(files, flags.server, folder);
  const typed = await resolveSources(context, operands, flags, { otherwise: "nothing" });
  // A typed command or URL has no name of its own to be found by.
  const isOnePair = picked.length === 1 && typed.length === 1;
  const pairings: Pairing[] = [];
  for (const saved of picked) {
    const { file } = saved;
    if ("error" in saved) pairings.push({ file, source: { kind: "broken", ...saved } });
    else if (typed.length === 0) {
      pairings.push({ file, saved, source: await recorded(context, saved, flags) });
    } else {
      const source = isOnePair ? typed[0] : sourcesFor(saved, typed)[0];
      pairings.push({ file, saved, source: source ?? unmatched(saved, typed) });
    }
  }
  // Recorded sources were found one by one, so they are checked together here; typed ones already were.
  if (typed.length === 0) {
    const sources = pairings.map(({ source }) => source);
    assertHeadersHaveOneOrigin(sources, flags);
    warnOfUnset(context, sources, flags);
  }
  return pairings;
}

function sourcesFor({ name, aliases }: Saved, typed: readonly Source[]): Source[] {
  const named = typed.filter((source) => source.name === name);
  return named.length > 0 ? named : typed.filter((source) => aliases.includes(source.name));
}

function readSaved(path: string, { format }: PairFlags): Saved {
  const file = path === "-" ? STDIN : path;
  const text = readText(path);
  const baseline = parseBaseline(text, { file });
  const name = baseline.server ?? basename(file, ".json");
  const aliases = recordedAliases(baseline.pack);
  return { name, aliases, file, text: format === "sarif" ? text : undefined, baseline };
}

function readOrFail(
  file: string,
  flags: PairFlags,
): Saved | { name: string; file: string; error: ToolfitError } {
  try {
    return readSaved(file, flags);
  } catch (error) {
    if (!(error instanceof ToolfitError)) throw error;
    return { name: basename(file, ".json"), file, error };
  }
}

async function recorded(context: Context, saved: Saved, flags: SourceOptions): Promise<Source> {
  const { name, file, baseline: { pack } } = saved;
  if (pack !== undefined) return await resolveRecorded(context, pack, file, flags);
  const error = new ToolfitError("Only a toolfit pack records its server, and this is not one", {
    code: "no-recorded-source",
    remedy: "Name the source after it: a manifest, a config, a URL, npm:<package> or -- command",
    file,
  });
  return { kind: "broken", name, file, error };
}

function unmatched({ name, file }: Saved, typed: readonly Source[]): Source {
  const error = new ToolfitError(`No source is called ${JSON.stringify(name)}`, {
    code: "unknown-server",
    remedy: `The sources are: ${
      typed.map((source) => source.name).join(", ")
    }. Pick one pack with --server, or name no source to use the recorded ones`,
    file,
  });
  return { kind: "broken", name, file, error };
}
