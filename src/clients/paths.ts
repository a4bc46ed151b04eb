// Paths as text, since this folder must run where there is no file system.

/** What decides where a client keeps its files. */
export interface Places {
  /** The absolute folder that the user works in. */
  cwd: string;
  /** The user's home folder. */
  home?: string;
  /** The operating system, as `Deno.build.os` names it. */
  platform: string;
  /** The value of an environment variable. */
  env(name: string): string | undefined;
}

const ROOT = /^(?:[A-Za-z]:\/|\/\/(?=[^/])|\/)/;

/** The absolute form of `path`, with forward slashes. A relative one starts at `from`. */
export function resolvePath(places: Places, path: string, from: string = places.cwd): string {
  const slashed = (text: string): string =>
    places.platform === "windows" ? text.replaceAll("\\", "/") : text;
  const whole = ROOT.test(slashed(path)) ? slashed(path) : slashed(from).replace(/\/?$/, "/") +
    slashed(path);
  const root = ROOT.exec(whole)?.[0] ?? "";
  const steps: string[] = [];
  for (const step of whole.slice(root.length).split("/")) {
    if (step === "..") steps.pop();
    else if (step !== "." && step !== "") steps.push(step);
  }
  return root + steps.join("/");
}

/** A resolved path as the operating system writes it. */
export function nativePath(places: Places, path: string): string {
  return places.platform === "windows" ? path.replaceAll("/", "\\") : path;
}

/** Whether two paths are spellings of one. */
export function samePath(places: Places, a: string, b: string): boolean {
  return comparable(places, a) === comparable(places, b);
}

/** Whether `path` lies somewhere below `folder`. */
export function isInside(places: Places, folder: string, path: string): boolean {
  return comparable(places, path).startsWith(comparable(places, folder).replace(/\/?$/, "/"));
}

/** Where desktop applications keep their settings. */
export function applicationFolder({ platform, home, env }: Places & { home: string }): string {
  if (platform === "windows") return env("APPDATA") || `${home}/AppData/Roaming`;
  if (platform === "darwin") return `${home}/Library/Application Support`;
  return xdgFolder({ home, env });
}

/** Where programs that follow the XDG convention keep their settings. */
export function xdgFolder({ home, env }: Pick<Places, "env"> & { home: string }): string {
  return env("XDG_CONFIG_HOME") || `${home}/.config`;
}

function comparable(places: Places, path: string): string {
  const resolved = resolvePath(places, path);
  return places.platform === "windows" ? resolved.toLowerCase() : resolved;
}
