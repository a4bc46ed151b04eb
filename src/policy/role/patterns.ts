import { globFor, matchesGlob } from "../../manifest/glob.ts";

/** The two halves of a `server/tool` pattern. Only a tool's name can hold another slash. */
export function splitPattern(pattern: string): [server: string, tool: string] {
  const slash = pattern.indexOf("/");
  return [pattern.slice(0, slash), pattern.slice(slash + 1)];
}

/** A tool by its server and its name there. */
type Named = { server: string; name: string };

/** A tool as `server/tool`. */
export function idOf({ server, name }: Named): string {
  return `${server}/${name}`;
}

/** The pattern for one tool alone. A server chooses the names, and "*" must not stand for others. */
export function patternOf({ server, name }: Named): string {
  return `${server}/${globFor(name)}`;
}

/** Whether a `server/tool` pattern names a tool. */
export function matchesTool(pattern: string, { server, name }: Named): boolean {
  const [ofServer, ofTool] = splitPattern(pattern);
  return matchesGlob(ofServer, server) && matchesGlob(ofTool, name);
}

/** The parameters that a key such as `path|paths` names. */
export function parameterNames(key: string): string[] {
  return key.split("|").map((name) => name.trim());
}
