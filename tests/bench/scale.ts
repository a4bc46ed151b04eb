// Time and memory at 10,000 tools, against 1,000 and against the first release. The lists repeat
// the corpus under new names, so that every tool has near-duplicates.
import { corpusFiles } from "../support/corpus.ts";
import { scratch } from "../support/scratch.ts";
import { built, medians, report, reportRatio, run } from "./measure.ts";
import { released } from "./release.ts";

const real = corpusFiles().flatMap((file) => JSON.parse(Deno.readTextFileSync(file)).tools);

/** The stride is a prime, so that the short list is a fair sample of the long one. */
function toolsOf(count: number) {
  return Array.from({ length: count }, (_, index) => {
    const tool = real[index * 97 % real.length];
    return { ...tool, name: `${tool.name}_${index}`, description: `${tool.description} #${index}` };
  });
}

/** A tenth of the tools are renamed, a tenth reworded, and a tenth take a new parameter. */
function nextVersion(tool, index: number) {
  const properties = { ...tool.inputSchema.properties, reason: { type: "string" } };
  return [
    { ...tool, name: `v2_${tool.name}` },
    { ...tool, description: `${tool.description} Results come in pages.` },
    { ...tool, inputSchema: { ...tool.inputSchema, properties } },
  ][index % 10] ?? tool;
}

using folder = scratch({
  "peak.js": `addEventListener("unload", () => console.error(process.resourceUsage().maxRSS));`,
});

const [small, large] = [1_000, 10_000].map((count) => {
  const tools = toolsOf(count);
  const [before, after] = [tools, tools.map(nextVersion)].map((tools, index) => {
    const serverInfo = { name: "large", version: `${index}` };
    return folder.write(`${count}-${index}.json`, JSON.stringify({ serverInfo, tools }));
  });
  const pack = folder.path(`${count}.pack.json`);
  run(released("pack", before, "--risk", "high", "-o", pack));
  const task = ["--task", "find the failing build and comment on its pull request"];
  return {
    megabytes: Deno.statSync(before).size / 1e6,
    analyze: ["analyze", before, ...task],
    replay: ["replay", pack, after],
    compare: ["compare", before, after, ...task],
  };
});

console.log(`     10,000 tools are ${large.megabytes.toFixed(1)} MB`);
for (const [name, goal] of [["analyze", 0.5], ["replay", 0.5], ["compare", 0.333]] as const) {
  const line = built(...large[name]);
  const [few, many, before] = medians([built(...small[name]), line, released(...large[name])], 3);
  reportRatio(`${name}, 10,000 tools / the first release`, many, before, goal);
  reportRatio(`${name}, 10,000 tools / 1,000`, many, few, 11);
  const { errors } = run(line.toSpliced(2, 0, "--preload", folder.path("peak.js")));
  const peak = Number(/(\d+)\n$/.exec(errors)![1]) / 1024;
  report(`${name}, 10,000 tools, peak memory in MB`, peak, 400);
}
