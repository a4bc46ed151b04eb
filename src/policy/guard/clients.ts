/** How a client treats the tools that it is given. */
interface KnownClient {
  /** Its id in the policy, and the `clientInfo.name` that it sends, where that is known. */
  names: string[];
  /** What it puts before a name, less the name of the gateway's entry. */
  prefix: string;
  /** The longest name, prefix included, that it leaves whole. */
  length: number;
  /** It was seen to give the model a tool that `list_changed` announced, within the same turn. */
  addsTools?: true;
  /** It lists again only once it has the result of the call, and needs no wait. */
  listsAfterResult?: true;
}

const KNOWN_CLIENTS: KnownClient[] = [
  { names: ["claude-code"], prefix: "mcp____", length: 64, addsTools: true },
  { names: ["codex", "codex-mcp-client"], prefix: "mcp____", length: 64 },
  { names: ["gemini", "gemini-cli-mcp-client"], prefix: "mcp__", length: 63, addsTools: true },
  { names: ["opencode"], prefix: "_", length: 64, addsTools: true },
  { names: ["copilot-cli"], prefix: "_", length: 64, addsTools: true, listsAfterResult: true },
  { names: ["copilot-agent"], prefix: "_", length: 64 },
  { names: ["vscode", "Visual Studio Code", "kiro"], prefix: "mcp__", length: 64 },
  { names: ["cursor", "cursor-vscode"], prefix: "", length: 60 },
  { names: ["cline"], prefix: "__", length: 64 },
];

/** What is known of a client, by its id or its `clientInfo.name`. */
export function knownClient(name: string | undefined): KnownClient | undefined {
  return KNOWN_CLIENTS.find(({ names }) => names.includes(name!));
}
