import type { CommandEntry } from "./command.ts";

/** Every command. Each is loaded only when it is used, which keeps `--help` quick. */
export const COMMANDS: readonly CommandEntry[] = [
  {
    name: "analyze",
    usage: "<source...>",
    summary: "measure tools, rate their risk, recommend a pack",
    load: () => import("./commands/analyze.ts"),
  },
  {
    name: "inspect",
    usage: "[source...]",
    summary: "the same for every server in this project's configs",
    load: () => import("./commands/inspect.ts"),
  },
  {
    name: "pack",
    usage: "[source...]",
    summary: "write a pack, or export it for a client or SDK",
    load: () => import("./commands/pack.ts"),
  },
  {
    name: "replay",
    usage: "<pack> [source]",
    summary: "say what changed since a pack was saved",
    load: () => import("./commands/replay.ts"),
  },
  {
    name: "compare",
    usage: "<a> <b>...",
    summary: "put servers or versions side by side",
    load: () => import("./commands/compare.ts"),
  },
  {
    name: "probe",
    usage: "[target] [args...]",
    summary: "check that a server works",
    load: () => import("./commands/probe.ts"),
  },
  {
    name: "cards",
    usage: "[source...]",
    summary: "write or check an MCP Tool Card for each tool",
    load: () => import("./commands/cards.ts"),
  },
  {
    name: "serve",
    usage: "[source]",
    summary: "run a proxy that exposes only a pack",
    load: () => import("./commands/serve.ts"),
  },
  {
    name: "ui",
    usage: "[source...]",
    summary: "open the workbench in a browser",
    load: () => import("./commands/ui.ts"),
  },
  {
    name: "login",
    usage: "<url>",
    summary: "sign in to a server with OAuth",
    load: () => import("./commands/login.ts"),
  },
  {
    name: "logout",
    usage: "<url>",
    summary: "forget a server's login",
    load: () => import("./commands/logout.ts"),
  },
  {
    name: "completions",
    usage: "<shell>",
    summary: "print completions for bash, zsh or fish",
    load: () => import("./commands/completions.ts"),
  },
];
