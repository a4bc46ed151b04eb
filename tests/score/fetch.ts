// deno task score:fetch [corpus folder]...
// Saves the tool lists that a corpus's servers.json names. Needs npm, and Linux for `unshare`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { listTools } from "../../src/live/mod.ts";
import {
  BLIND_CORPUS,
  FIT_CORPORA,
  hashOf,
  isFetched,
  readServers,
  type ServerSource,
} from "./corpus.ts";

const PACKAGES = join(import.meta.dirname!, "packages");

/** Installs a package without running its scripts, and gives the path of its program. */
async function install(name: string, source: ServerSource): Promise<string> {
  const prefix = join(PACKAGES, name);
  const folder = join(prefix, "node_modules", source.package.replace(/@[^@]+$/, ""));
  const read = () => JSON.parse(Deno.readTextFileSync(join(folder, "package.json")));
  if (!existsSync(folder) || !source.package.endsWith(`@${read().version}`)) {
    const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--silent"];
    const args = ["install", "--prefix", prefix, ...flags, source.package];
    const { success } = await new Deno.Command("npm", { args }).spawn().status;
    if (!success) throw new Error(`npm cannot install ${source.package}`);
  }
  const { bin } = read();
  return join(folder, typeof bin === "string" ? bin : bin[source.bin ?? Object.keys(bin)[0]]);
}

/** Lists a server's tools with no network and an empty home folder. */
async function toolsOf(name: string, source: ServerSource): Promise<unknown[]> {
  const args = ["-rn", "node", await install(name, source), ...source.args ?? []];
  const cwd = Deno.makeTempDirSync();
  try {
    for (const [file, content] of Object.entries(source.files ?? {})) {
      Deno.writeTextFileSync(join(cwd, file), JSON.stringify(content));
    }
    const env = { ...source.env, HOME: cwd };
    const { manifest } = await listTools(
      { name, spec: { transport: "stdio", command: "unshare", args, env, cwd } },
      { grants: { run: ["unshare"] }, timeoutMs: 90_000 },
    );
    return manifest.tools;
  } finally {
    Deno.removeSync(cwd, { recursive: true });
  }
}

for (const corpus of Deno.args.length > 0 ? Deno.args : [...FIT_CORPORA, BLIND_CORPUS]) {
  const servers = readServers(corpus);
  Deno.mkdirSync(join(corpus, "manifests"), { recursive: true });
  for (const [name, source] of Object.entries(servers)) {
    if (isFetched(corpus, name, source)) continue;
    try {
      const tools = await toolsOf(name, source);
      const text = JSON.stringify({ tools }, null, 2);
      source.sha256 ??= hashOf(text);
      if (source.sha256 !== hashOf(text)) throw new Error("its tools are not the labelled ones");
      Deno.writeTextFileSync(join(corpus, "manifests", `${name}.json`), text);
      console.log(`${name}: ${tools.length} tools`);
    } catch (error) {
      console.error(`Cannot fetch ${name}: ${(error as Error).message}`);
      Deno.exitCode = 1;
    }
  }
  Deno.writeTextFileSync(join(corpus, "servers.json"), `${JSON.stringify(servers, null, 2)}\n`);
}
