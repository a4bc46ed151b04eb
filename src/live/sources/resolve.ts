// Turns what was typed into sources. Files are read here, but nothing is started or reached.
import { readDocuments } from "../../manifest/documents.ts";
import { ToolfitError, usageError } from "../../manifest/errors.ts";
import { manifestFrom, manifestsByServer } from "../../manifest/parse.ts";
import { claimsToBePack } from "../../pack/claim.ts";
import type { Pack } from "../../pack/types.ts";
import { jsonFilesIn, readText, statOf, STDIN } from "../files.ts";
import type { SourceContext, SourceOptions } from "./options.ts";
import { pickServer, recordedAliases } from "./pick.ts";
import { withSecretsHidden } from "./secrets.ts";
import { explainOperand, warnOfIdleOptions } from "./usage-hints.ts";
import { commandSpec, typedSource, typedSpec } from "./typed.ts";
import type { SavedSource, Source } from "./types.ts";

export interface ResolveOptions {
  /** What stands in when no source was typed: the project's configs, or the caller's own choice. */
  otherwise?: "discover" | "nothing";
}

/**
 * The sources that the operands, `--config` and the words after `--` name. Those words are the
 * arguments of a last operand that is a package or a script, and otherwise a command.
 */
export async function resolveSources(
  context: SourceContext,
  operands: readonly string[],
  flags: SourceOptions,
  { otherwise }: ResolveOptions = {},
): Promise<Source[]> {
  const named = [...operands, ...flags.config === undefined ? [] : [flags.config]];
  const sources: Source[] = [];
  let words = context.serverWords;
  for (const [index, operand] of named.entries()) {
    const spec = typedSpec(operand, [], flags);
    if (spec === undefined) {
      const found = await fileSources(context, operand, flags).catch((error) => {
        throw explainOperand(error, operand, context);
      });
      sources.push(...found);
    } else if (spec.transport === "stdio" && index === operands.length - 1) {
      sources.push(typedSource({ ...spec, args: [...spec.args, ...words] }, flags));
      words = [];
    } else {
      sources.push(typedSource(spec, flags));
    }
  }
  if (words.length > 0) sources.push(typedSource(commandSpec(words), flags));
  if (sources.length === 0 && otherwise === "nothing") return [];
  if (sources.length === 0 && otherwise === "discover") {
    const { discoveredSources } = await import("./configured.ts");
    const found = await discoveredSources(context, flags);
    sources.push(...pickServer(found, flags.server));
  }
  for (const name of flags.skipServer ?? []) {
    for (const skipped of pickServer(sources, name)) sources.splice(sources.indexOf(skipped), 1);
  }
  if (sources.length === 0) {
    throw usageError(
      "No source was given",
      "Name a manifest, a pack, a client config, a URL, npm:<package>, - or -- command",
    );
  }
  warnOfIdleOptions(context, sources, flags);
  return withSecretsHidden(context, sources, flags);
}

/** The server that a pack records, ready to connect to. */
export async function resolveRecorded(
  context: SourceContext,
  pack: Pack,
  file: string,
  flags: SourceOptions,
): Promise<Source> {
  const { recordedSource } = await import("./configured.ts");
  const source = await recordedSource(context, pack, file, flags);
  return withSecretsHidden(context, [source], flags)[0];
}

async function fileSources(
  context: SourceContext,
  path: string,
  flags: SourceOptions,
): Promise<Source[]> {
  if (statOf(path)?.isDirectory) return pickServer(await folderSources(path), flags.server, path);
  if (path === "-" && Deno.stdin.isTerminal()) {
    context.note("Reading a tool list from standard input; end it with Ctrl-D");
  }
  if (/\.(mcpb|dxt)$/i.test(path) && statOf(path) !== undefined) {
    throw new ToolfitError("This is an MCP bundle, which is a zip archive", {
      code: "not-a-tool-list",
      remedy: "Unzip it, and name its manifest.json",
      file: path,
    });
  }
  const text = readText(path);
  const file = path === "-" ? STDIN : path;
  try {
    const saved = await savedSources(text, file);
    return saved.length > 1 ? pickServer(saved, flags.server, file) : saved;
  } catch (error) {
    if (!(error instanceof ToolfitError) || error.code === "unknown-server") throw error;
    const { configSources } = await import("./configured.ts");
    const sources = await configSources(context, file, text, flags);
    if (sources === undefined) throw error;
    return pickServer(sources, flags.server, file);
  }
}

async function folderSources(folder: string): Promise<SavedSource[]> {
  const files = jsonFilesIn(folder);
  if (files.length > 0) {
    return (await Promise.all(files.map((file) => savedSources(readText(file), file)))).flat();
  }
  throw new ToolfitError("The folder holds no .json file of tools", {
    code: "empty-folder",
    remedy: statOf(`${folder}/lock`)?.isDirectory
      ? `For the locked tools, name ${folder}/lock`
      : "Name a folder of packs or manifests. A server's own arguments go after --",
    file: folder,
  });
}

async function savedSources(text: string, file: string): Promise<SavedSource[]> {
  const documents = readDocuments(text, file);
  // The validator of packs is slow to load, and a plain list does not need it.
  const inputs = documents.some(claimsToBePack)
    ? [(await import("../../workflow/read.ts")).readInput(documents, { file, text })]
    : (manifestsByServer(documents, file) ?? [manifestFrom(documents, { file })])
      .map((manifest) => ({ manifest, pack: undefined }));
  return inputs.map(({ manifest, pack }) => ({
    kind: "saved",
    name: manifest.server,
    aliases: recordedAliases(pack),
    manifest,
    file: file === STDIN ? undefined : file,
    pack,
  }));
}
