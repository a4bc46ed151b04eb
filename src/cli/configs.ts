// Client configs on this machine's disk. What they mean is decided in src/clients.
import { readConfig } from "../clients/config.ts";
import { type Disk, findConfigs, type FoundConfig } from "../clients/discover.ts";
import type { ClientConfig } from "../clients/types.ts";
import { ToolfitError } from "../manifest/errors.ts";
import { own } from "../manifest/json.ts";
import { LIMITS } from "../manifest/limits.ts";

/** What the user said about how to read configs. */
export interface ConfigOptions {
  /** The id of the client whose rules apply, from `--client`. */
  client?: string;
  /** Typed variables, which come before the environment's. */
  env?: Record<string, string>;
}

/** Reads the config in `file`. Pass `text` when it has been read already, as from a pipe. */
export async function loadConfig(
  file: string,
  options: ConfigOptions & { text?: string } = {},
): Promise<ClientConfig> {
  return readConfig(options.text ?? await Deno.readTextFile(file), {
    ...configContext(options),
    file,
  });
}

/** The configs of the project that toolfit runs in, and with `user` those of the user. */
export function discoverConfigs(
  options: ConfigOptions & { user: boolean },
): Promise<FoundConfig[]> {
  return Promise.resolve(findConfigs(configContext(options), options));
}

/** This machine, as `readConfig` and `expandRecorded` take it. */
export function configContext({ client, env: typed }: ConfigOptions = {}): Disk {
  const platform = Deno.build.os;
  return {
    client,
    platform,
    cwd: Deno.cwd(),
    home: ifGranted(platform === "windows" ? "USERPROFILE" : "HOME") || undefined,
    env: (name) => own(typed, name) ?? ifGranted(name),
    readFile,
    listFolder,
  };
}

function ifGranted(variable: string): string | undefined {
  if (!/^[^=\0]+$/.test(variable)) return undefined;
  const { state } = Deno.permissions.querySync({ name: "env", variable });
  return state === "granted" ? Deno.env.get(variable) : undefined;
}

// Looking around is never worth a permission prompt.
function mayRead(path: string): boolean {
  return !path.includes("\0") &&
    Deno.permissions.querySync({ name: "read", path }).state === "granted";
}

function readFile(path: string): string | undefined {
  const refuse = (cause: string): ToolfitError =>
    new ToolfitError(`Cannot read the file: ${cause}`, {
      code: "unreadable-file",
      remedy: "Check the path and its permissions",
      file: path,
    });
  if (!mayRead(path)) return undefined;
  try {
    // A config can name a device or a pipe, which would never end.
    const { isFile, size } = Deno.statSync(path);
    if (!isFile) throw refuse("it is not a regular file");
    if (size > LIMITS.inputBytes) throw refuse("it is too large");
    return Deno.readTextFileSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) return;
    throw error instanceof ToolfitError ? error : refuse((error as Error).message);
  }
}

function listFolder(path: string): string[] {
  try {
    return mayRead(path) ? Array.from(Deno.readDirSync(path), ({ name }) => name) : [];
  } catch {
    return [];
  }
}
