// Builds dist/page.js, the workbench as a module, and then dist/toolfit.js, which holds it.
// With the argument `page`, it builds only the first.
import { join } from "node:path";
import { tuneStartup } from "./startup.ts";

const ROOT = join(import.meta.dirname!, "..");
const VOCABULARY = "js-tiktoken/ranks/o200k_base";
const EXAMPLES = ["helpdesk.json", "wiki.json", "helpdesk-next.json"];

async function bundle(entry: string, ...options: string[]): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", "--quiet", "--minify", ...options, entry],
    cwd: ROOT,
  }).output();
  if (success) return new TextDecoder().decode(stdout);
  console.error(`Cannot bundle ${entry}:\n${new TextDecoder().decode(stderr)}`);
  Deno.exit(2);
}

/** The program has the 2.3 MB vocabulary already, and puts it into the page as data. */
async function pageScript(): Promise<string> {
  const code = await bundle(
    "src/web/app/main.tsx",
    "--platform=browser",
    `--external=${VOCABULARY}`,
  );
  const script = code.replace(
    new RegExp(`import ([\\w$]+) from ?"${VOCABULARY}";`, "g"),
    (_, name) =>
      `const ${name}=globalThis.o200k??=JSON.parse(document.getElementById("vocabulary").textContent);`,
  );
  if (script.includes(`"${VOCABULARY}"`)) throw new Error("The page still imports its vocabulary");
  // Either could end the script element, or hide its end. They occur only in literals.
  return script.replace(/<(?=\/script|script|!--)/gi, "\\x3c");
}

function pageStyle(): string {
  const folder = "src/web/app/styles";
  return Array.from(Deno.readDirSync(join(ROOT, folder)), ({ name }) => name).sort()
    .map((name) => read(join(folder, name)))
    .join("")
    .replace(/\/\*.*?\*\//gs, "")
    .replace(/\s+/g, " ");
}

function read(path: string): string {
  return Deno.readTextFileSync(join(ROOT, path));
}

/** Whole or not at all, since a running program or a parallel test may be reading it. */
function write(name: string, text: string): void {
  const draft = join(ROOT, "dist", `.${name}.${Deno.pid}`);
  Deno.mkdirSync(join(ROOT, "dist"), { recursive: true });
  Deno.writeTextFileSync(draft, text);
  Deno.renameSync(draft, join(ROOT, "dist", name));
}

const page = {
  script: await pageScript(),
  style: pageStyle(),
  examples: EXAMPLES.map((file) => ({ file, text: read(join("examples", file)) })),
};
write("page.js", `export default ${JSON.stringify(page)};\n`);
if (Deno.args[0] !== "page") write("toolfit.js", tuneStartup(await bundle("cli.ts")));
