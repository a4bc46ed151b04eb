import { usageError } from "../../manifest/errors.ts";
import { secretsOf } from "../secrets.ts";
import { urlOf } from "../target.ts";
import { connectOptions, type SourceContext, type SourceOptions, typedHeaders } from "./options.ts";
import type { Source } from "./types.ts";

/** Hides live sources' secrets before anything starts, and keeps typed headers to one host. */
export function withSecretsHidden(
  context: SourceContext,
  sources: readonly Source[],
  flags: SourceOptions,
): Source[] {
  assertHeadersHaveOneOrigin(sources, flags);
  const typedSecrets = typedHeaders(flags).flatMap(({ secret }) => secret ?? []);
  return sources.map((source) => {
    if (source.kind !== "live") return source;
    const secrets = [...source.target.secrets ?? [], ...typedSecrets];
    const target = { ...source.target, secrets };
    context.hide(secretsOf(target, connectOptions(context, flags)));
    return { ...source, target };
  });
}

/** Refuses to send typed headers to several hosts. Give it all the sources of a run at once. */
export function assertHeadersHaveOneOrigin(sources: readonly Source[], flags: SourceOptions): void {
  const specs = sources.flatMap((source) => source.kind === "live" ? [source.target.spec] : []);
  const origins = new Set(specs.flatMap((spec) => urlOf(spec)?.origin ?? []));
  if (typedHeaders(flags).length > 0 && origins.size > 1) {
    throw usageError(
      `The typed headers would go to ${origins.size} different hosts`,
      "Pick one server with --server, or put the headers in its entry",
    );
  }
}
