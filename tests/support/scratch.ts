import { rmSync } from "node:fs";
import { dirname, join } from "node:path";

/** A temporary folder that is removed at the end of a `using` block. */
export function scratch(files: Record<string, unknown> = {}) {
  const root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "toolfit-test-" }));
  const folder = {
    root,
    path: (name: string) => join(root, name),
    /** Writes text or bytes as they are, and anything else as JSON. Returns the full path. */
    write(name: string, content: unknown) {
      const path = join(root, name);
      Deno.mkdirSync(dirname(path), { recursive: true });
      if (content instanceof Uint8Array) Deno.writeFileSync(path, content);
      else {Deno.writeTextFileSync(
          path,
          typeof content === "string" ? content : JSON.stringify(content, null, 2),
        );}
      return path;
    },
    read: (name: string) => Deno.readTextFileSync(join(root, name)),
    json: (name: string) => JSON.parse(folder.read(name)),
    list: (name = ".") =>
      Array.from(Deno.readDirSync(join(root, name)), (entry) => entry.name).sort(),
    // Windows keeps the folder of a process for a moment after it has ended.
    [Symbol.dispose]: () => rmSync(root, { recursive: true, maxRetries: 10 }),
  };
  for (const [name, content] of Object.entries(files)) folder.write(name, content);
  return folder;
}
