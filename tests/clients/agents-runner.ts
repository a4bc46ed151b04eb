// Prints the tools that an agent of the real OpenAI Agents SDK gets under an exported filter.
// Arguments: the export's URL, the server's spec as JSON, and the server's name if there are several.
import { getAllMcpTools, MCPServerStdio, setTracingDisabled } from "@openai/agents";

const [module, spec, name] = Deno.args;
const { toolFilter, toolFilters } = await import(module);
const { command, args, env } = JSON.parse(spec);
setTracingDisabled(true);
const server = new MCPServerStdio({
  command,
  args,
  env,
  toolFilter: toolFilter ?? toolFilters[name],
});
await server.connect();
try {
  console.log(JSON.stringify((await getAllMcpTools([server])).map((tool) => tool.name)));
} finally {
  await server.close();
}
