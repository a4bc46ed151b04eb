import { nearest, ToolfitError } from "../../manifest/errors.ts";
import type { Pack } from "../../pack/types.ts";
import type { Source } from "./types.ts";

/** What other clients called a pack's server when the pack was made. */
export function recordedAliases(pack: Pack | undefined): string[] {
  return (pack?.source?.otherConfigs ?? [])
    .flatMap(({ server, client }) => [server, `${server}@${client}`]);
}

/** The sources that `--server` names, or all when it is not given. A name beats an alias. */
export function pickServer<T extends { name: string; aliases?: readonly string[] }>(
  sources: T[],
  name: string | undefined,
  file?: string,
): T[] {
  const named = sources.filter((source) => name === undefined || source.name === name);
  const picked = named.length > 0
    ? named
    : sources.filter(({ aliases }) => aliases?.includes(name!));
  if (picked.length > 0 || name === undefined) return picked;
  const names = sources.map((source) => source.name);
  const guess = nearest(name, names);
  const hint = guess === undefined ? "" : `Did you mean "${guess}"? `;
  throw new ToolfitError(`There is no server called ${JSON.stringify(name)}`, {
    code: "unknown-server",
    remedy: `${hint}Choose from: ${names.join(", ")}`,
    file,
  });
}

/** The one usable source among these, for a command that takes a single server. */
export function onlySource<T extends Source>(
  sources: readonly T[],
): Exclude<T, { kind: "broken" }> {
  const [source] = sources;
  if (sources.length > 1) {
    throw new ToolfitError(`Expected one server, and found ${sources.length}`, {
      code: "several-servers",
      remedy: `Pick one with --server: ${sources.map(({ name }) => name).join(", ")}`,
      file: source.file,
    });
  }
  if (source.kind === "broken") throw source.error;
  return source as Exclude<T, { kind: "broken" }>;
}
