import { bundleSettings } from "../formats/bundle.ts";
import { applicationFolder, matchingPaths } from "../paths.ts";
import type { Client } from "../types.ts";

const FILE = "Claude/claude_desktop_config.json";
const EXTENSIONS = "Claude/Claude Extensions/*/manifest.json";

export const claudeDesktop: Client = {
  id: "claude-desktop",
  title: "Claude Desktop",
  pathPattern: /\/claude_desktop_config\.json$/,
  userFiles(host) {
    const documented = `${applicationFolder(host)}/${FILE}`;
    if (host.platform !== "windows") return [documented];
    // The packaged application reads a private copy of the roaming folder.
    const local = host.env("LOCALAPPDATA") || `${host.home}/AppData/Local`;
    return [`${local}/Packages/Claude_*/LocalCache/Roaming/${FILE}`, documented];
  },
  installed: (context, read) =>
    matchingPaths(context, `${applicationFolder(context)}/${EXTENSIONS}`)
      .map((file) => ({
        file,
        client: "mcpb",
        disabled: read(bundleSettings(file)!).isEnabled === false,
      })),
  rejectedSyntax: ["comments", "trailing commas"],
  types: {},
  supportedKeys: [],
  variables: [],
};
