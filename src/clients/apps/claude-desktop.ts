import { applicationFolder } from "../paths.ts";
import type { Client } from "../types.ts";

const FILE = "Claude/claude_desktop_config.json";

export const claudeDesktop: Client = {
  id: "claude-desktop",
  title: "Claude Desktop",
  pathPattern: /\/claude_desktop_config\.json$/,
  userFiles(places) {
    const documented = `${applicationFolder(places)}/${FILE}`;
    if (places.platform !== "windows") return [documented];
    // The packaged application reads a private copy of the roaming folder.
    const local = places.env("LOCALAPPDATA") || `${places.home}/AppData/Local`;
    return [`${local}/Packages/Claude_*/LocalCache/Roaming/${FILE}`, documented];
  },
  refuses: ["comments", "trailing commas"],
  types: {},
  honours: [],
  variables: [],
};
