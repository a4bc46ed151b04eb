import { formatJson } from "../../manifest/json.ts";
import { type Cut, neverEmpty, type PackExport, sanitised } from "../filter.ts";
import { asciiLiteral, listLiteral } from "../literals.ts";
import { hostedNotes, hostedUrl } from "./hosted.ts";

/** A module for the OpenAI Agents SDK for Python. */
export function pythonExport(cuts: readonly Cut[]): PackExport {
  const filter = ({ kept }: Cut, indent: string): string => {
    const names = listLiteral(kept.map(asciiLiteral), `${indent}    `, "    ");
    return `create_static_tool_filter(\n${indent}    allowed_tool_names=${names},\n${indent})`;
  };
  const keyed = cuts.map((cut) => `    ${asciiLiteral(cut.server)}: ${filter(cut, "    ")},\n`);
  const code = cuts.length === 1
    ? `# MCPServerStdio(params=..., tool_filter=tool_filter)\ntool_filter = ${filter(cuts[0], "")}`
    : `# MCPServerStdio(params=..., tool_filter=tool_filters[name])\n` +
      `tool_filters = {\n${keyed.join("")}}`;
  return { text: `from agents.mcp import create_static_tool_filter\n\n${code}\n`, notes: [] };
}

/** A module for the OpenAI Agents SDK for JavaScript. */
export function typescriptExport(cuts: readonly Cut[]): PackExport {
  const literal = (name: string): string => formatJson(name).trimEnd();
  // An empty list allows everything there, and a function is skipped outside a run.
  const filter = (cut: Cut, indent: string): string => {
    const names = listLiteral(neverEmpty(cut).map(literal), `${indent}  `, "  ");
    return `createMCPToolStaticFilter({\n${indent}  allowed: ${names},\n${indent}})`;
  };
  const key = (name: string): string => name === "__proto__" ? `["__proto__"]` : literal(name);
  const keyed = cuts.map((cut) => `  ${key(cut.server)}: ${filter(cut, "  ")},\n`);
  const code = cuts.length === 1
    ? `// new MCPServerStdio({ command, args, toolFilter })\n` +
      `export const toolFilter = ${filter(cuts[0], "")};`
    : `// new MCPServerStdio({ command, args, toolFilter: toolFilters[name] })\n` +
      `export const toolFilters = {\n${keyed.join("")}};`;
  return {
    text: `import { createMCPToolStaticFilter } from "@openai/agents";\n\n${code}\n`,
    notes: [],
  };
}

/** The `tools` of a request to the Responses API. */
export function responsesExport(cuts: readonly Cut[]): PackExport {
  const tools = cuts.map((cut) => ({
    type: "mcp",
    server_label: sanitised(cut.server),
    server_url: hostedUrl(cut),
    allowed_tools: neverEmpty(cut),
  }));
  return {
    text: formatJson({ tools }),
    notes: ["Merge this into the body of a Responses API request", ...hostedNotes(cuts, "OpenAI")],
  };
}
