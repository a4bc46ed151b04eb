// A small MCP server on stdio to try toolfit on. It keeps notes in memory, and needs neither
// permissions nor dependencies: deno run --no-config examples/notes-server.ts

interface NotesTool {
  description: string;
  /** Each is a required string, given here by its description. */
  parameters: Record<string, string>;
  readOnly?: boolean;
  call(input: Record<string, string>): string;
}

interface Request {
  id?: string | number;
  method: string;
  params?: { name?: string; arguments?: Record<string, string> };
}

const notes = new Map([["groceries", "Lentils, lemons, rye bread"], [
  "trip",
  "Night train on the 14th",
]]);

const tools = new Map<string, NotesTool>([
  ["list_notes", {
    description: "Lists the titles of all notes.",
    parameters: {},
    readOnly: true,
    call: () => [...notes.keys()].join("\n"),
  }],
  ["search_notes", {
    description: "Finds the notes that contain some text.",
    parameters: { text: "What to look for." },
    readOnly: true,
    call: ({ text }) =>
      [...notes].filter(([, note]) => note.includes(text)).map((found) => found.join(": ")).join(
        "\n",
      ),
  }],
  ["add_note", {
    description: "Adds a line to a note, which is created if need be.",
    parameters: { title: "The note's title.", text: "The line to add." },
    call: ({ title, text }) =>
      notes.set(title, `${notes.get(title) ?? ""}\n${text}`.trim()).get(title)!,
  }],
  ["delete_note", {
    description: "Deletes a note for good.",
    parameters: { title: "The note's title." },
    call: ({ title }) => notes.delete(title) ? "Deleted" : "There is no such note",
  }],
]);

function define(
  [name, { description, parameters, readOnly = false }]: [string, NotesTool],
): object {
  const properties = Object.entries(parameters).map((
    [key, description],
  ) => [key, { type: "string", description }]);
  const inputSchema = {
    type: "object",
    properties: Object.fromEntries(properties),
    required: Object.keys(parameters),
  };
  return { name, description, inputSchema, annotations: { readOnlyHint: readOnly } };
}

function answer({ method, params }: Request): object {
  if (method === "initialize") {
    const serverInfo = { name: "notes", version: "1.0.0" };
    return { result: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo } };
  }
  if (method === "ping") return { result: {} };
  if (method === "tools/list") return { result: { tools: [...tools].map(define) } };
  if (method !== "tools/call") return { error: { code: -32601, message: "Unknown method" } };
  const tool = tools.get(params?.name ?? "");
  const input = params?.arguments ?? {};
  if (
    tool === undefined || Object.keys(tool.parameters).some((key) => typeof input[key] !== "string")
  ) {
    return { error: { code: -32602, message: "Unknown tool, or a missing argument" } };
  }
  return { result: { content: [{ type: "text", text: tool.call(input) }] } };
}

let unfinished = "";
for await (const chunk of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  const lines = (unfinished + chunk).split("\n");
  unfinished = lines.pop()!;
  for (
    const request of lines.filter((line) => line.trim()).map((line): Request => JSON.parse(line))
  ) {
    if (request.id !== undefined) {
      console.log(JSON.stringify({ jsonrpc: "2.0", id: request.id, ...answer(request) }));
    }
  }
}
