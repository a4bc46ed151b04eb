import { isObject } from "../../manifest/json.ts";
import { applicationFolder, xdgFolder } from "../paths.ts";
import type { Client } from "../types.ts";

export const zed: Client = {
  id: "zed",
  title: "Zed",
  pathPattern: /\/\.?zed\/settings\.json$/i,
  projectFiles: [".zed/settings.json"],
  userFiles: (places) => [
    places.platform === "windows"
      ? `${applicationFolder(places)}/Zed/settings.json`
      : `${xdgFolder(places)}/zed/settings.json`,
  ],
  roots: () => [["context_servers"]],
  types: {},
  untypedUrl: "http",
  layout: ({ command }) => isObject(command) ? { within: "command", command: "path" } : {},
  honours: ["enabled"],
  variables: [],
};
