import assert from "node:assert/strict";
import { createLock, formatLock, parseLock } from "../../mod.ts";
import { compareWithLock } from "../../src/policy/lock/compare.ts";
import { lockFilenames } from "../../src/policy/lock/file.ts";
import { isCurrent, packageOf, pinnedEntry, startDigest } from "../../src/policy/lock/start.ts";
import { ENTRY, LOCK, tool, TOOLS } from "./support.ts";

const lockOf = (live, options = {}) =>
  createLock(live, { server: "desk", entry: ENTRY, ...options });
const FILE = formatLock(LOCK);

Deno.test("a lock has the same bytes in any order of tools, and when it is made again", () => {
  assert.equal(formatLock(lockOf({ tools: TOOLS.toReversed() })), FILE);
  assert.equal(formatLock(lockOf({ tools: TOOLS }, { previous: parseLock(FILE) })), FILE);
  assert.equal(formatLock(parseLock(`\uFEFF${FILE.replaceAll("\n", "\r\n")}`)), FILE);
});

Deno.test("each kind of damage to a lock has its own code", () => {
  for (
    const [code, damaged] of [
      ["lock-edited", FILE.replace('"risk": "high"', '"risk": "low"')],
      ["lock-edited", FILE.replace("Reads a file.", "Reads a file!")],
      ["lock-conflict", FILE.replace('  "server"', '<<<<<<< HEAD\n=======\n>>>>>>> b\n  "server"')],
      ["newer-lock", FILE.replace('"version": 1', '"version": 2')],
      ["invalid-lock", FILE.slice(0, 300)],
      ["invalid-lock", "{}"],
      ["invalid-lock", formatLock({ ...LOCK, tools: [{ name: "a" }] })],
    ]
  ) assert.throws(() => parseLock(damaged, { file: "desk.json" }), { code, file: "desk.json" });
  assert.throws(() => lockOf({ tools: [], incomplete: "cut" }), { code: "incomplete-list" });
});

Deno.test("a class stays pinned until the definition changes", () => {
  const previous = structuredClone(LOCK);
  Object.assign(previous.tools[0], { effect: "destructive", risk: "high" });
  assert.equal(lockOf({ tools: TOOLS }, { previous }).tools[0].risk, "high");
  const tools = TOOLS.map((one) => ({ ...one, title: "New" }));
  assert.equal(lockOf({ tools }, { previous }).tools[0].risk, "low");
});

Deno.test("tools that share a name have the worst class of them", () => {
  const { tools } = lockOf({ tools: [tool("x", "Lists notes."), tool("x", "Deletes notes.")] });
  assert.deepEqual(tools.map(({ risk }) => risk), ["high"]);
});

Deno.test("a cookie's path and an event's location are no file paths, and their twins are", () => {
  for (
    const [description, name, about, isPath] of [
      ["Sets a cookie.", "path", "Cookie path", false],
      ["Sets a cookie.", "path", undefined, false],
      ["Lists the cookies.", "path", "Filter cookies by path", false],
      ["Exports the cookies.", "path", undefined, true],
      ["Imports cookies.", "path", "Path of the cookie jar", true],
      ["Loads cookies from a file.", "path", "Cookie path", true],
      ["Creates an event.", "location", "The location of the event", false],
      ["Gets the weather for a location.", "location", undefined, false],
      ["Searches files.", "location", "The location to search", true],
      ["Makes a report.", "location", "The location to save it to", true],
      ["Shows a report.", "location", "The location to read it from", true],
    ]
  ) {
    const tools = [tool("x", description, { [name]: { type: "string", description: about } })];
    assert.equal(lockOf({ tools }).tools[0].paths !== undefined, isPath, `${description} ${about}`);
  }
});

Deno.test("a secret stays out of the lock, which still matches its server", () => {
  const live = { tools: [tool("get_a", "Uses hunter2222.")], instructions: "Say hunter2222." };
  const lock = lockOf(live, { redact: (text) => text.replaceAll("hunter2222", "[redacted]") });
  assert.doesNotMatch(formatLock(lock), /hunter/);
  assert.ok(compareWithLock(lock, live).same);
  assert.ok(compareWithLock(lock, { ...live, instructions: "" }).instructionsChanged);
  assert.ok(compareWithLock(lock, { ...live, prompts: [{ name: "p" }] }).promptsChanged);
});

Deno.test("a lock holds no written-out variable or header, and still notices when one changes", () => {
  const entries = (value) => [
    { command: "x", env: { A: value, B: `\${B:-${value}}`, C: "${C}" } },
    { url: "https://a.test", headers: { A: `Bearer ${value}`, C: "Bearer ${C}" } },
  ];
  for (const [at, entry] of entries("plum").entries()) {
    const file = formatLock(lockOf({ tools: [] }, { entry }));
    assert.ok(!file.includes("plum") && file.includes("${C}"), file);
    const lock = parseLock(file);
    assert.deepEqual(
      [entry, entries("pear")[at], lock.entry].map((one) => isCurrent(lock, one)),
      [true, false, false],
    );
  }
});

Deno.test('a comparison names each tool, and "pin": "schema" sets only wording aside', () => {
  const on = (system, type = "string") => [
    tool("get_a", `Runs on ${system}.`, { description: { type, description: system } }),
  ];
  const plain = lockOf({ tools: [...on("Linux"), tool("b"), tool("c")] });
  assert.deepEqual(
    Object.fromEntries(
      compareWithLock(plain, { tools: [...on("Mac"), tool("b"), tool("d")] }).tools,
    ),
    { b: "same", c: "gone", get_a: "changed", d: "new" },
  );
  const entry = { ...ENTRY, pin: "schema" };
  const loose = lockOf({ tools: on("Linux"), instructions: "Linux" }, { entry });
  const mac = { tools: on("Mac"), instructions: "Mac" };
  assert.ok(compareWithLock(loose, mac).same);
  assert.ok(!compareWithLock(loose, { tools: on("Linux", "number") }).same);
  assert.equal(formatLock(lockOf(mac, { entry, previous: loose })), formatLock(loose));
});

Deno.test("the reviewed version is what npx and uvx run", () => {
  for (
    const [typed, pinned] of [
      ["npx -y @a/b .", "-y @a/b@1.2.3 ."],
      ["npx b@latest --port 1", "b@1.2.3 --port 1"],
      ["npx --registry https://r.test -p b@^1 run-b", "--registry https://r.test -p b@1.2.3 run-b"],
      ["npx --package=b run-b", "--package=b@1.2.3 run-b"],
      ["cmd /c npx -y b", "/c npx -y b@1.2.3"],
      ["uvx --python 3.12 b[cli] x", "--python 3.12 b[cli]@1.2.3 x"],
      ["uvx --from b>=1 run-b", "--from b==1.2.3 run-b"],
      ["npx ./b", "./b"],
      ["npx github:a/b", "github:a/b"],
      ["uvx --from git+https://r.test/b b", "--from git+https://r.test/b b"],
      ["node b", "b"],
    ]
  ) {
    const [command, ...args] = typed.split(" ");
    const lock = lockOf({ tools: [] }, { entry: { command, args }, packageVersion: "1.2.3" });
    assert.equal(pinnedEntry({ command, args }, lock).args.join(" "), pinned);
  }
  assert.equal(packageOf({ command: "npx", args: ["b@2.0.1"] }).version, "2.0.1");
  assert.equal(packageOf({ command: "npx", args: ["b@2"] }).version, undefined);
});

Deno.test("the digest changes with what is started, and with nothing else", () => {
  const base = { command: "npx", args: ["b"] };
  const digest = (entry, packageVersion = "1.0.0", tools = []) =>
    startDigest({ servers: { desk: entry } }, [lockOf({ tools }, { entry, packageVersion })]);
  const all = [
    digest(base),
    digest(base, "1.0.1"),
    digest({ ...base, env: { A: "1" } }),
    digest({ ...base, sandbox: {} }),
    digest({ url: "https://a.test" }),
    digest({ url: "https://a.test", headers: { A: "1" } }),
  ];
  assert.equal(new Set(all).size, all.length);
  assert.equal(digest({ args: ["b"], command: "npx", pin: "schema" }, "1.0.0", TOOLS), all[0]);
});

Deno.test("a server's name cannot lead its file elsewhere", () => {
  const files = [...lockFilenames(["a", "A", "..", "con", "a\\b"]).values()];
  assert.equal(new Set(files.map((file) => file.toLowerCase())).size, 5);
  assert.ok(files.every((file) => /^[\w~-]+\.json$/.test(file) && file !== "con.json"));
});
