import assert from "node:assert/strict";
import { toolfit } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { commandLine, realServer } from "../support/servers.ts";

Deno.test("on the real filesystem server, a task that reads keeps only reading tools", async () => {
  using folder = scratch();
  const { stdout } = await toolfit([
    ...["analyze", "--task", "find and read the config files", "--format", "json"],
    ...commandLine(realServer("filesystem", folder.root)),
  ]);
  const kept: { name: string; effect: string }[] = JSON.parse(stdout).tools
    .filter(({ selected }: { selected: boolean }) => selected);
  assert.deepEqual(kept.filter(({ effect }) => effect !== "read"), []);
  for (const needed of ["search_files", "read_text_file"]) {
    assert.ok(kept.some(({ name }) => name === needed), needed);
  }
});
