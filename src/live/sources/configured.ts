// Servers that a file names: a client config's entries, or the source recorded in a pack.
import { basename, dirname, resolve } from "node:path";
import { expandRecorded, isClientConfig } from "../../clients/config.ts";
import { clientById, clientsOf } from "../../clients/registry.ts";
import type { ClientConfig, ConfigEntry } from "../../clients/types.ts";
import { POLICY_FILE } from "../../policy/types.ts";
import { findProject } from "../project/find.ts";
import { recordableSpec } from "../recordable.ts";
import { longSecrets } from "../secrets.ts";
import { caught, ToolfitError } from "../../manifest/errors.ts";
import { own, withoutAbsent } from "../../manifest/json.ts";
import { type ServerSpec, settingsOf, withSettings } from "../../manifest/server.ts";
import type { Pack } from "../../pack/types.ts";
import {
  configContext,
  type ConfigOptions,
  discoverConfigs,
  loadConfig,
  locateConfig,
  portablePath,
} from "./configs.ts";
import { readText, STDIN } from "../files.ts";
import {
  type SourceContext,
  type SourceOptions,
  typedEnv,
  typedHeaders,
  typedVariables,
} from "./options.ts";
import { pickServer } from "./pick.ts";
import type { BrokenSource, LiveSource } from "./types.ts";
import { warnOfUnset } from "./usage-hints.ts";

type Configured = LiveSource | BrokenSource;

/** The servers of a config's text, or nothing when the text is no config. */
export async function configSources(
  context: SourceContext,
  file: string,
  text: string,
  flags: SourceOptions,
): Promise<Configured[] | undefined> {
  // Read as a client's config, its servers would start without their sandboxes.
  if (basename(file) === POLICY_FILE) return await withPolicies([], [file], flags);
  const claimed = file === flags.config || flags.client !== undefined;
  if (!claimed && !isClientConfig(text, file)) return undefined;
  const config = await loadConfig(file, { ...configOptions(flags), text });
  const direct = sourcesOf(context, config, flags);
  const sources = await withPolicies(direct, projectsOf([config]), flags);
  warnOfUnset(context, sources, flags);
  if (sources.length > 0) return sources;
  throw new ToolfitError("The config has no server that is switched on", {
    code: "no-servers",
    remedy: "Add a server to it, or name a disabled one with --server",
    file,
  });
}

/** The servers of this project's configs, and with `--user` of the user's. */
export async function discoveredSources(
  context: SourceContext,
  flags: SourceOptions,
): Promise<Configured[]> {
  const found = await discoverConfigs({ ...configOptions(flags), user: flags.user ?? false });
  const configs = found.filter((config) => "entries" in config).filter(({ unread }) => !unread);
  if (configs.length > 0) context.note(`Reading ${filesRead(configs)}`);
  const direct = found.flatMap((config): Configured[] =>
    "error" in config
      ? [{ kind: "broken", name: config.file, file: config.file, error: config.error }]
      : sourcesOf(context, config, flags)
  );
  const projects = projectsOf(configs);
  // A policy that no client has yet is all that says what the project's servers are.
  if (direct.length + projects.length === 0) projects.push(...[findProject() ?? []].flat());
  const sources = await withPolicies(direct, projects, flags);
  warnOfUnset(context, sources, flags);
  if (sources.length > 0) return sources;
  const [whose, remedy] = flags.user
    ? ["project's or user's", "Name"]
    : ["project's", "Add --user for your own configs, or name"];
  throw new ToolfitError(`Found no MCP server in this ${whose} client configs`, {
    code: "no-servers",
    remedy: `${remedy} a source: a config, a manifest, a URL, npm:<package> or -- command`,
  });
}

/** Where a pack says that its server is: its config entry as it is today, or else as it was. */
export async function recordedSource(
  context: SourceContext,
  pack: Pack,
  file: string,
  flags: SourceOptions,
): Promise<Configured> {
  const { source, server: name } = pack;
  try {
    if (source === undefined) {
      throw new ToolfitError("The pack was made from a saved tool list, so it records no server", {
        code: "no-recorded-source",
        remedy:
          "Name the source after the pack: a manifest, a config, a URL, npm:<package> or -- command",
        file,
      });
    }
    const client = flags.client ?? source.config?.client;
    if (source.config !== undefined) {
      const { server } = source.config;
      const config = locateConfig(source.config.file, file);
      if (config !== undefined) {
        const entryFlags = { ...flags, client, config, server };
        const sources = await configSources(context, config, readText(config), entryFlags);
        const [found] = pickServer(sources!, server, config);
        if (found.kind === "broken") return { ...found, name };
        // Its paths stay, since they start where `pack` ran and not where this command does.
        const place = withoutAbsent({ ...source.config, client });
        const recorded = { ...source, spec: found.recorded.spec, config: place };
        return renamed({ ...found, recorded }, name);
      }
      context.warn(`${name}: ${source.config.file} is not here, so the pack's own record is used`);
    }
    const machine = configContext({ ...configOptions(flags), client });
    const typed = typedVariables(flags);
    // CI gives an empty text for a secret that it lacks, and READ_ONLY="" may allow writes.
    const env = (name: string): string | undefined =>
      own(typed, name) ?? (machine.env(name) || undefined);
    const { spec, secrets } = expandRecorded(withoutTyped(source.spec, flags), { ...machine, env });
    const target = { name, spec: withTransport(spec, flags), origin: file, secrets };
    return { kind: "live", name, file, target, recorded: source };
  } catch (error) {
    return { kind: "broken", name, file, error: caught(error) };
  }
}

/** A variable or header that is typed on this run replaces the recorded one, which then needs no value. */
function withoutTyped(spec: ServerSpec, flags: SourceOptions): ServerSpec {
  const isLocal = spec.transport === "stdio";
  const key = (name: string): string => isLocal ? name : name.toLowerCase();
  const typed = new Set(
    (isLocal ? typedEnv(flags) : typedHeaders(flags)).map(({ name }) => key(name)),
  );
  const settings = Object.entries(settingsOf(spec) ?? {});
  const left = settings.filter(([name, value]) =>
    !typed.has(key(name)) || (isLocal && value === `\${${name}}`)
  );
  return left.length === settings.length ? spec : withSettings(spec, Object.fromEntries(left));
}

/** How the flags say to read configs. */
export function configOptions(flags: SourceOptions): ConfigOptions {
  return { client: flags.client, env: typedVariables(flags) };
}

/** The folders of the policies that the gateway entries of some configs serve. */
function projectsOf(configs: readonly ClientConfig[]): string[] {
  return configs.flatMap(({ file, inProject, entries }) =>
    entries.flatMap(({ gateway, disabled }) => {
      if (gateway === undefined || disabled) return [];
      const from = inProject ? dirname(file) : ".";
      const named = gateway.project?.includes("${") ? undefined : gateway.project;
      return [named ?? findProject(undefined, from) ?? from];
    })
  );
}

/** Adds the servers of some policies. An entry that a client still has keeps its name. */
async function withPolicies(
  direct: Configured[],
  projects: readonly string[],
  flags: SourceOptions,
): Promise<Configured[]> {
  if (projects.length === 0) return direct;
  const { policySources } = await import("./policy.ts");
  const behind = [...new Set(projects.map((path) => resolve(path)))].flatMap((path) =>
    policySources(path, flags)
  );
  const taken = new Set(direct.map(({ name }) => name));
  const added = behind.map((one) =>
    taken.has(one.name) ? renamed(one, `${one.name}@toolfit`) : one
  );
  return [...direct, ...added];
}

function renamed(source: Configured, name: string): Configured {
  return { ...source, name, ...source.target && { target: { ...source.target, name } } };
}

/** Each file that states a server, with the client whose rules it was read by. */
function filesRead(configs: readonly ClientConfig[]): string {
  const all = configs.flatMap((config) => [
    config,
    ...config.entries.flatMap(({ duplicates = [] }) => duplicates.map(({ config }) => config)),
  ]);
  return [...new Set(all.map(({ file, client }) => `${file} (${clientById(client).title})`))]
    .join(", ");
}

function sourcesOf(
  context: SourceContext,
  config: ClientConfig,
  flags: SourceOptions,
): Configured[] {
  for (const warning of config.warnings) context.warn(`${config.file}: ${warning}`);
  return config.entries.flatMap((entry) => {
    context.hide(longSecrets(entry.secrets));
    if (entry.gateway !== undefined) return [];
    const name = entry.uniqueName ?? entry.name;
    const named = [name, ...aliasesOf(entry)].some((known) => known === flags.server);
    const concerns = named || flags.server === undefined;
    if (entry.disabled && concerns) {
      const why = clientById(config.client).disabledNote ?? "is switched off";
      context.note(`${name} ${why} in ${config.file}${named ? "" : ": skipped"}`);
    }
    if (entry.disabled && !named) return [];
    for (const warning of concerns ? entry.warnings : []) context.warn(`${name}: ${warning}`);
    return [sourceOf(name, config, entry, flags)];
  });
}

function sourceOf(
  name: string,
  config: ClientConfig,
  entry: ConfigEntry,
  flags: SourceOptions,
): Configured {
  const { spec, rawSpec, secrets, error } = entry;
  const { file } = config;
  const common = { name, aliases: aliasesOf(entry), file, config, entry };
  if (error !== undefined || spec === undefined || rawSpec === undefined) {
    const unusable = new ToolfitError("The entry has neither a command nor a URL", {
      code: "invalid-entry",
      remedy: "Add one to the entry",
      file,
    });
    return { kind: "broken", ...common, error: error ?? unusable };
  }
  const place = withoutAbsent({
    file: portablePath(config),
    server: entry.name,
    client: flags.client,
  });
  const others = entry.duplicates?.map(({ config, entry }) => (
    { file: portablePath(config), server: entry.name, client: config.client }
  ));
  const recorded = {
    spec: recordableSpec(rawSpec, spec),
    ...(file !== STDIN && { config: place }),
    ...(others && { otherConfigs: others }),
  };
  const target = { name, spec: withTransport(spec, flags), origin: file, secrets };
  const ids = [{ config }, ...entry.duplicates ?? []].flatMap(({ config }) => clientsOf(config));
  const clients = [...new Set(ids)].map(clientById)
    .map(({ id, title, defersTools = false }) => ({ client: id, title, defersTools }));
  return { kind: "live", ...common, target, recorded, clients };
}

/** What other clients call an entry's server. */
export function aliasesOf({ duplicates = [] }: ConfigEntry): string[] {
  return duplicates.flatMap(({ entry }) => [entry.name, entry.uniqueName!]);
}

function withTransport(spec: ServerSpec, { transport }: SourceOptions): ServerSpec {
  return spec.transport === "stdio" || transport === undefined || transport === "stdio"
    ? spec
    : { ...spec, transport };
}
