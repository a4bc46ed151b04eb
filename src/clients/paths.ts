// Paths as text, since this folder must run where there is no file system.

/** The machine on which a client keeps its files. */
export interface HostInfo {
  /** The absolute folder that the user works in. */
  cwd: string;
  /** The user's home folder. */
  home?: string;
  /** The operating system, as `Deno.build.os` names it. */
  platform: string;
  /** The value of an environment variable. */
  env(name: string): string | undefined;
  /** The text of a file, or `undefined` when there is none. */
  readFile?(path: string): string | undefined;
  /** The names in a folder, or none where it cannot be listed. */
  listFolder?(path: string): string[];
}

/** A machine whose user's home folder is known. */
export type UserHost = HostInfo & { home: string };

/** Whether the user's own files can be found. */
export function hasHome<T extends HostInfo>(host: T): host is T & UserHost {
  return host.home !== undefined;
}

const ROOT = /^(?:[A-Za-z]:\/|\/\/(?=[^/])|\/)/;

/** The absolute form of `path`, with forward slashes. A relative one starts at `from`. */
export function resolvePath(host: HostInfo, path: string, from: string = host.cwd): string {
  const slashed = (text: string): string =>
    host.platform === "windows" ? text.replaceAll("\\", "/") : text;
  const start = ROOT.test(slashed(path)) ? "" : slashed(from).replace(/\/?$/, "/");
  const whole = start + slashed(path);
  const root = ROOT.exec(whole)?.[0] ?? "";
  const steps: string[] = [];
  for (const step of whole.slice(root.length).split("/")) {
    if (step === "..") steps.pop();
    else if (step !== "." && step !== "") steps.push(step);
  }
  return root + steps.join("/");
}

/** The same as the operating system writes it. */
export function absolutePath(host: HostInfo, path: string, from?: string): string {
  return nativePath(host, resolvePath(host, path, from));
}

/** The text of the file at a path in any spelling, if there is one. */
export function readAt(host: HostInfo, path: string): string | undefined {
  return host.readFile?.(absolutePath(host, path));
}

/** The absolute folder of a file. */
export function folderOf(host: HostInfo, file: string): string {
  return resolvePath(host, `${file}/..`);
}

/** The absolute paths that a pattern may mean, where one of its names holds a `*`. */
export function matchingPaths(host: HostInfo, pattern: string): string[] {
  const path = resolvePath(host, pattern);
  const [, parent, start, end, rest = ""] = /^(.*\/)([^*/]*)\*([^*/]*)(\/.*)?$/.exec(path) ?? [];
  if (parent === undefined) return [path];
  return (host.listFolder?.(nativePath(host, parent)) ?? [])
    .filter((name) => name.startsWith(start) && name.endsWith(end))
    .sort().map((name) => parent + name + rest);
}

/** The root of the git repository around the working folder. The search stops below the home folder. */
export function repositoryRoot(host: HostInfo): string | undefined {
  let folder = resolvePath(host, ".");
  while (!host.listFolder?.(nativePath(host, folder)).includes(".git")) {
    const parent = resolvePath(host, "..", folder);
    if (parent === folder || samePath(host, parent, host.home ?? "/")) return undefined;
    folder = parent;
  }
  return folder;
}

/** The working folder and those above it within its repository, nearest first. */
export function projectFolders(host: HostInfo): string[] {
  const folders = [resolvePath(host, ".")];
  const root = repositoryRoot(host) ?? folders[0];
  while (folders.at(-1) !== root) folders.push(resolvePath(host, "..", folders.at(-1)));
  return folders;
}

/** A resolved path as the operating system writes it. */
export function nativePath(host: HostInfo, path: string): string {
  return host.platform === "windows" ? path.replaceAll("/", "\\") : path;
}

/** Whether two paths are spellings of one. */
export function samePath(host: HostInfo, a: string, b: string): boolean {
  return comparable(host, a) === comparable(host, b);
}

/** Whether `path` lies somewhere below `folder`. */
export function isInside(host: HostInfo, folder: string, path: string): boolean {
  return comparable(host, path).startsWith(comparable(host, folder).replace(/\/?$/, "/"));
}

/** Where desktop applications keep their settings. */
export function applicationFolder(host: UserHost): string {
  const { platform, home, env } = host;
  if (platform === "windows") return env("APPDATA") || `${home}/AppData/Roaming`;
  if (platform === "darwin") return `${home}/Library/Application Support`;
  return xdgFolder(host);
}

/** Where programs that follow the XDG convention keep their settings. */
export function xdgFolder({ home, env }: UserHost): string {
  return env("XDG_CONFIG_HOME") || `${home}/.config`;
}

function comparable(host: HostInfo, path: string): string {
  const resolved = resolvePath(host, path);
  return host.platform === "windows" ? resolved.toLowerCase() : resolved;
}
