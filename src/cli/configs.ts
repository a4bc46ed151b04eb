// Client configs on this machine's disk. What they mean is decided in src/clients.
import { readConfig } from "../clients/config.ts";
import { type Disk, findConfigs, type FoundConfig } from "../clients/discover.ts";
import type { ClientConfig } from "../clients/types.ts";
import { isPermitted, missingPermission } from "../live/permissions.ts";
import { decodeText, tooLarge } from "../manifest/decode.ts";
import { ToolfitError } from "../manifest/errors.ts";
import { own } from "../manifest/json.ts";
import { LIMITS } from "../manifest/limits.ts";
import { readText } from "./files.ts";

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
  return readConfig(options.text ?? await readText(file), {
    ...configContext(options),
    file,
  });
}

/** The configs of the project that toolfit runs in, and with `user` those of the user. */
export function discoverConfigs(
  options: ConfigOptions & { user: boolean },
): Promise<FoundConfig[]> {
  return Promise.resolve().then(() => {
    assertMayRead(Deno.cwd());
    return findConfigs(configContext(options), options);
  });
}

/** This machine, as `readConfig` and `expandRecorded` take it. */
export function configContext({ client, env: typed }: ConfigOptions = {}): Disk {
  const platform = Deno.build.os;
  return {
    client,
    platform,
    cwd: Deno.cwd(),
    home: ifPermitted(platform === "windows" ? "USERPROFILE" : "HOME") || undefined,
    env: (name) => own(typed, name) ?? ifPermitted(name),
    unsetHint: isPermitted({ name: "env" }) ? undefined : "Deno needs --allow-env to see it",
    readFile,
    listFolder,
  };
}

/** Unlike `readVariable`, it tells an empty value from none. */
function ifPermitted(variable: string): string | undefined {
  const isName = /^[^=\0]+$/.test(variable);
  return isName && isPermitted({ name: "env", variable }) ? Deno.env.get(variable) : undefined;
}

function readFile(path: string): string | undefined {
  const refuse = (cause: string): ToolfitError =>
    new ToolfitError(`Cannot read the file: ${cause}`, {
      code: "unreadable-file",
      remedy: "Check the path and its permissions",
      file: path,
    });
  assertMayRead(path);
  try {
    // A config can name a device or a pipe, which would never end.
    const { isFile, size } = Deno.statSync(path);
    if (!isFile) throw refuse("it is not a regular file");
    if (size > LIMITS.inputBytes) throw tooLarge(path);
    return decodeText(Deno.readFileSync(path), path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) return;
    if (error instanceof ToolfitError) throw error;
    throw refuse((error as Error).message.replace(/ \(os error.*/s, "").toLowerCase());
  }
}

function listFolder(path: string): string[] {
  try {
    assertMayRead(path);
    return Array.from(Deno.readDirSync(path), ({ name }) => name);
  } catch {
    return [];
  }
}

// Looking around is never worth a permission prompt.
function assertMayRead(path: string): void {
  if (!isPermitted({ name: "read", path })) throw missingPermission(`read ${path}`, "--allow-read");
}
