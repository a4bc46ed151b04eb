// What a release stored opens in every later one. The fixtures are never edited.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { ROOT, toolfit } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";

function fixtures() {
  const folder = scratch();
  cpSync(join(ROOT, "tests/fixtures"), folder.root, { recursive: true });
  return { ...folder, run: (...args) => toolfit(args, { cwd: folder.root }) };
}

Deno.test("a version 1 pack still matches its server, and loses nothing when it is updated", async () => {
  using folder = fixtures();
  const { classes: _, ...stored } = folder.json("pack-v1.json");
  const replayed = await folder.run(
    "replay",
    "pack-v1.json",
    "notes.json",
    "--strict",
    "-f",
    "json",
  );
  assert.deepEqual([replayed.code, replayed.json().changes], [0, []]);
  assert.deepEqual(replayed.json().others, { changed: [], removed: [] });

  const later = folder.json("notes.json");
  later.tools.push({ name: "share_note", inputSchema: { type: "object" } });
  folder.write("notes.json", later);
  assert.equal((await folder.run("replay", "pack-v1.json", "notes.json", "--update")).code, 0);
  const updated = folder.json("pack-v1.json");
  assert.ok("share_note" in updated.fingerprints.tools);
  assert.partialDeepStrictEqual(updated, stored);
});

Deno.test("a version 1 folder of cards is valid, and keeps what a person wrote in it", async () => {
  using folder = fixtures();
  assert.equal((await folder.run("cards", "--check", "--out", "cards-v1")).code, 0);
  assert.equal((await folder.run("cards", "notes.json", "--out", "cards-v1")).code, 0);
  assert.partialDeepStrictEqual(folder.json("cards-v1/add_note.json"), {
    tool: { version: "1.2.0", mcp_server_uri: "https://notes.example.com/mcp" },
    safety: { rate_limited: true },
    audit: { retention_days: 30 },
  });
});
