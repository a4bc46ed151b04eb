import type { ServerFailure } from "../../analysis/types.ts";
import { createRedactor } from "../redact.ts";
import { caught, describeError } from "../../manifest/errors.ts";
import { mapStrings } from "../../manifest/json.ts";
import { connectOptions, type SourceContext, type SourceOptions } from "./options.ts";
import type { BrokenSource, LoadedSource, LoadedSources, Source } from "./types.ts";

const DEFAULT_CONCURRENCY = 4;

/** A source's tools. A live server is started or reached, listed, and closed again. */
export async function loadSource(
  context: SourceContext,
  source: Source,
  flags: SourceOptions,
): Promise<LoadedSource> {
  if (source.kind === "broken") throw source.error;
  if (source.kind === "saved") {
    const { manifest, pack } = source;
    return { kind: "loaded", source, manifest, asSent: manifest, pack };
  }
  const { listTools } = await import("../list.ts");
  const protocol = flags.protocol ?? source.earlier?.protocol;
  const { manifest: asSent, warnings, secrets } = await listTools(source.target, {
    ...connectOptions(context, { ...flags, protocol }),
    expectedTools: source.earlier?.tools,
  });
  context.hide(secrets);
  for (const warning of warnings) context.warn(`${asSent.server}: ${warning}`);
  const { clients } = source;
  const recorded = protocol === undefined ? source.recorded : { ...source.recorded, protocol };
  const loaded = { kind: "loaded", source, asSent, recorded, clients } as const;
  if (secrets.length === 0) return { ...loaded, manifest: asSent };
  const redact = createRedactor(secrets);
  const manifest = mapStrings(asSent, redact);
  if (JSON.stringify(manifest) !== JSON.stringify(asSent)) {
    context.warn(
      `${asSent.server}: The server put a secret in its tool list. It was redacted, after fingerprints were taken`,
    );
  }
  return { ...loaded, manifest, redact };
}

/** Loads sources side by side. One that fails is returned as broken, and the others go on. */
export function loadSources(
  context: SourceContext,
  sources: readonly Source[],
  flags: SourceOptions,
): Promise<(LoadedSource | BrokenSource)[]> {
  return inParallel(context, sources, flags, (source) =>
    loadSource(context, source, flags)
      .catch((error): BrokenSource => ({ ...source, kind: "broken", error: caught(error) })));
}

/** {@linkcode loadSources}, sorted into those that answered and those that did not. */
export async function loadAll(
  context: SourceContext,
  sources: readonly Source[],
  flags: SourceOptions,
): Promise<LoadedSources> {
  const all = await loadSources(context, sources, flags);
  const loaded = all.filter((source) => source.kind === "loaded");
  return { all, loaded, broken: all.filter((source) => source.kind === "broken") };
}

/** Works on `--concurrency` servers at a time, showing progress. Results keep their order. */
export async function inParallel<Item extends { name: string }, Result>(
  context: SourceContext,
  items: readonly Item[],
  { concurrency = DEFAULT_CONCURRENCY }: Pick<SourceOptions, "concurrency">,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const running = new Set<Item>();
  const queue = items.entries();
  let done = 0;
  const show = (): void => {
    const names = [...running].map(({ name }) => name).join(", ");
    context.progress(running.size === 0 ? "" : `[${done}/${items.length}] Waiting for ${names}`);
  };
  await Promise.all(Array.from({ length: Math.min(concurrency, items.length) }, async () => {
    for (const [index, item] of queue) {
      running.add(item);
      show();
      results[index] = await work(item);
      running.delete(item);
      done++;
      show();
    }
  }));
  return results;
}

/** A broken source as reports show it. */
export function failureOf(context: SourceContext, { name, error }: BrokenSource): ServerFailure {
  const { code, remedy } = error;
  const failure = { server: name, error: describeError(error), code, remedy };
  return mapStrings(failure, (text) => context.redact(text));
}
