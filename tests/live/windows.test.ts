import assert from "node:assert/strict";
import { delimiter } from "node:path";
import * as fc from "fast-check";
import { serverEnvironment } from "../../src/live/stdio/environment.ts";
import { batchArguments, findExecutable, type Lookup } from "../../src/live/stdio/executable.ts";
import { toolfit } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { commandLine, ProcessWatch, scriptedServer } from "../support/servers.ts";
import { call, open } from "./support.ts";

const FILES = [
  "C:\\Program Files\\nodejs\\npx",
  "C:\\Program Files\\nodejs\\npx.cmd",
  "C:\\Program Files\\nodejs\\node.exe",
  "C:\\Tools\\node.cmd",
  "C:\\Tools\\uv.bat",
  "C:\\Tools\\uv.exe",
  "C:\\Tools\\python3.12.exe",
  "C:\\Project\\npx.cmd",
  "C:\\Project\\only-here.exe",
  "C:\\Project\\bin\\run.cmd",
];

const lookup: Lookup = {
  windows: true,
  path: '"C:\\Program Files\\nodejs";;C:\\Tools\\',
  extensions: ".COM;.EXE;.BAT;.CMD",
  cwd: "C:\\Project",
  isExecutable: (file) => FILES.includes(file),
};

const resolutions = [
  ["npx", "C:\\Program Files\\nodejs\\npx.cmd"],
  ["npx.cmd", "C:\\Program Files\\nodejs\\npx.cmd"],
  ["node", "C:\\Program Files\\nodejs\\node.exe"],
  ["uv", "C:\\Tools\\uv.exe"],
  ["python3.12", "C:\\Tools\\python3.12.exe"],
  ["bin/run", "C:\\Project\\bin\\run.cmd"],
  [".\\npx", "C:\\Project\\npx.cmd"],
  ["C:\\Tools\\uv.bat", "C:\\Tools\\uv.bat"],
  ["only-here", undefined],
] as const;

for (const [command, expected] of resolutions) {
  Deno.test(`on Windows ${command} is ${expected ?? "not found"}`, () => {
    assert.equal(findExecutable(command, lookup), expected);
  });
}

Deno.test("on Windows a variable's name has no case", () => {
  const env = serverEnvironment({
    entry: { Path: "file" },
    typed: { path: "typed" },
    origin: "a",
    windows: true,
  });
  assert.deepEqual(Object.entries(env).filter(([name]) => /^path$/i.test(name)), [[
    "PATH",
    "typed",
  ]]);
});

/** One reading by cmd.exe, as documented: carets go, and no operator or quote may be left bare. */
function readByCmd(line: string): string {
  assert.doesNotMatch(line.replace(/\^./gs, ""), /[&|<>()"%!]/);
  return line.replace(/\^(.)/gs, "$1");
}

/** How the C runtime splits a command line in which every argument is quoted. */
function splitByProgram(line: string): string[] {
  return [...line.matchAll(/"((?:\\\\|\\"|[^"])*)"(?: |$)/g)].map(([, word]) =>
    word.replace(/(\\*)("|$)/g, (_, slashes, quote) => "\\".repeat(slashes.length >> 1) + quote)
  );
}

Deno.test("any argument survives both of cmd.exe's readings of a shim's command line", async () => {
  const words = fc.array(fc.string({ unit: fc.constantFrom(...'ab \\"^&|<>%!();é') }), {
    minLength: 1,
  });
  await fc.assert(
    fc.property(words, (args) => {
      const line = readByCmd(batchArguments("C:\\My (x86)\\npx.cmd", args).at(-1)!.slice(1, -1));
      const forwarded = line.replace("C:\\My (x86)\\npx.cmd ", "");
      assert.deepEqual(splitByProgram(readByCmd(forwarded)), args);
    }),
    { seed: 20, numRuns: 500 },
  );
});

/** A launcher as npm installs it: a shell script, and beside it the batch file for Windows. */
function shims() {
  const folder = scratch({
    "my shims/shim": `#!/bin/sh\n"${Deno.execPath()}" "$@"\nexit $?\n`,
    "my shims/shim.cmd": `@"${Deno.execPath()}" %*\r\n`,
  });
  if (Deno.build.os !== "windows") Deno.chmodSync(folder.path("my shims/shim"), 0o755);
  return folder;
}

Deno.test("this system's real shim passes its arguments on intact", async () => {
  using folder = shims();
  const words = ["C:\\My Files\\a&b", 'say "hi" | more', "", "%PATH%", "end\\"];
  const [spec, command] = [scriptedServer(), folder.path("my shims/shim")];
  await using connection = await open({ ...spec, command, args: [...spec.args, ...words] }, {
    grants: { run: [command] },
  });
  assert.deepEqual(JSON.parse(await call(connection, "arguments")).args, ["{}", ...words]);
});

Deno.test("a shim is found on PATH by its bare name, and the server behind it is ended", async () => {
  using folder = shims();
  const watch = new ProcessWatch();
  const spec = scriptedServer({ survives: "end-of-input", pidFile: watch.pidFile });
  const { code, stdout, stderr } = await toolfit(
    ["probe", "--timeout", "60000", ...commandLine({ ...spec, command: "shim" })],
    { env: { PATH: folder.path("my shims") + delimiter + Deno.env.get("PATH") } },
  );
  assert.equal(code, 0, stdout + stderr);
  watch.assertAllGone();
});
