// Client configs on this machine's disk. What they mean is decided in src/clients.
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { readConfig } from "../../clients/config.ts";
import { findConfigs, type FoundConfig } from "../../clients/discover.ts";
import type { ClientConfig, DiscoveryContext } from "../../clients/types.ts";
import { ifPossible } from "../failure.ts";
import { homeFolder, isPermitted, missingPermission, rawVariable } from "../permissions.ts";
import { own } from "../../manifest/json.ts";
import { namesIn, readText, readTextIfPresent, statOf } from "../files.ts";

/** What the user said about how to read configs. */
export interface ConfigOptions {
  /** The id of the client whose rules apply, from `--client`. */
  client?: string;
  /** Typed variables, which come before the environment's. */
  env?: Record<string, string>;
  /** The project's absolute folder, if it is not the working folder. */
  cwd?: string;
}

/** Reads the config in `file`. Pass `text` when it has been read already, as from a pipe. */
export function loadConfig(
  file: string,
  options: ConfigOptions & { text?: string } = {},
): Promise<ClientConfig> {
  return withYaml(
    options,
    (context) => readConfig(options.text ?? readText(file), { ...context, file }),
  );
}

/** The configs of the project that toolfit runs in, and with `user` those of the user. */
export function discoverConfigs(
  options: ConfigOptions & { user: boolean },
): Promise<FoundConfig[]> {
  return withYaml(options, (context) => discoverEditable(options, context));
}

/** The same at once. By default it leaves out the YAML files, which toolfit never edits. */
export function discoverEditable(
  options: ConfigOptions & { user: boolean },
  context: DiscoveryContext = configContext(options),
): FoundConfig[] {
  assertMayRead(context.cwd);
  return findConfigs(context, options);
}

/** Reads without the YAML parser, and again with it if a file asked for it. */
async function withYaml<T>(
  options: ConfigOptions,
  read: (context: DiscoveryContext) => T,
): Promise<T> {
  let isNeeded = false;
  const context = configContext(options);
  try {
    const result = read({ ...context, parseYaml: () => void (isNeeded = true) });
    if (!isNeeded) return result;
  } catch (error) {
    if (!isNeeded) throw error;
  }
  const { parseYaml } = await import("../../clients/yaml.ts");
  return read({ ...context, parseYaml });
}

/** How a pack names a config: so that it is found in every clone, and in every user's home. */
export function portablePath({ file, inProject }: ClientConfig): string {
  const from = (folder: string): string => relative(folder, file).replaceAll(sep, "/");
  const isBelow = (path: string): boolean => !path.startsWith("../") && !isAbsolute(path);
  const { cwd, home } = configContext();
  if (inProject || isBelow(from(cwd))) return from(cwd);
  return home !== undefined && isBelow(from(home)) ? `~/${from(home)}` : file;
}

/** The inverse: where the config that a pack names is today, if anywhere. */
export function locateConfig(recorded: string, packFile: string = ""): string | undefined {
  const home = homeFolder();
  const folder = dirname(packFile);
  // The path starts where `pack` ran, which for a pack in its usual folder is known.
  const starts = [...basename(folder) === ".toolfit" ? [dirname(folder)] : [], ".", folder];
  const candidates = recorded.startsWith("~/") && home !== undefined
    ? [join(home, recorded.slice(2))]
    : isAbsolute(recorded)
    ? [recorded]
    : starts.map((start) => join(start, recorded));
  return candidates.find((path) => statOf(path)?.isFile);
}

/** This machine, as `readConfig` and `expandRecorded` take it. */
export function configContext({ client, env: typed, cwd }: ConfigOptions = {}): DiscoveryContext {
  return {
    client,
    platform: Deno.build.os,
    cwd: cwd ?? Deno.cwd(),
    home: homeFolder(),
    env: (name) => own(typed, name) ?? rawVariable(name),
    unsetHint: isPermitted({ name: "env" }) ? undefined : "Deno needs --allow-env to see it",
    readFile: (path) => readFile(cwd === undefined ? path : resolve(cwd, path)),
    listFolder: (path) => ifPossible(() => (assertMayRead(path), namesIn(path))) ?? [],
  };
}

function readFile(path: string): string | undefined {
  assertMayRead(path);
  return readTextIfPresent(path);
}

// Looking around is never worth a permission prompt.
function assertMayRead(path: string): void {
  if (!isPermitted({ name: "read", path })) throw missingPermission(`read ${path}`, "--allow-read");
}
