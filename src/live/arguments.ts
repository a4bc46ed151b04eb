// What listTools and probe check of their arguments, before anything starts.
import {
  checkArgument,
  checkOptions,
  FUNCTION,
  isPlain,
  OBJECT,
  recordOf,
  type Shape,
  type Shapes,
  SWITCH,
  TEXT,
  TEXTS,
  wholeFrom,
} from "../manifest/arguments.ts";
import type { ProbeSettings } from "../probe/types.ts";
import type { ConnectOptions, Target } from "./target.ts";

const STRINGS = recordOf("an object of strings", TEXT);
const GRANT: Shape = ["true, or an array of strings", (value) => value === true || TEXTS[1](value)];

const TARGET: Shape = [
  '{ spec: { transport: "stdio", command, args } } or { spec: { transport: "auto", url } }',
  (target) => isPlain(target) && isPlain(target.spec) && isSpec(target.spec),
];

const CONNECT_OPTIONS: Shapes<ConnectOptions> = {
  grants: OBJECT,
  timeoutMs: [
    "milliseconds, or 0 for no limit",
    (value) => typeof value === "number" && value >= 0,
  ],
  protocol: TEXT,
  env: STRINGS,
  headers: STRINGS,
  anonymous: SWITCH,
  signal: ["an AbortSignal", (value) => value instanceof AbortSignal],
  onNotice: FUNCTION,
};

/** What each of a probe's own options must be. */
export const PROBE_SETTINGS: Shapes<ProbeSettings> = {
  probeTools: ['"read", "listed" or "all"', TEXT[1]],
  sidecar: ["what parseSidecar returned", (value) => isPlain(value) && isPlain(value.tools)],
  trustSidecar: SWITCH,
  onMissingTool: TEXT,
  repeat: wholeFrom(1),
  showResults: SWITCH,
  expectedTools: TEXTS,
  forbiddenTools: TEXTS,
  allowedTools: TEXTS,
  stderr: OBJECT,
};

/** Refuses a target or options of the wrong shape. `more` are the options beyond connecting. */
export function checkConnect(
  target: Target,
  options: ConnectOptions,
  more: Readonly<Record<string, Shape>> = {},
): void {
  checkArgument("the server", target, TARGET);
  checkOptions(options, { ...CONNECT_OPTIONS, ...more });
  checkOptions(options.grants ?? {}, { run: GRANT, net: GRANT });
}

function isSpec({ transport, command, args, url }: Record<string, unknown>): boolean {
  return transport === "stdio"
    ? typeof command === "string" && TEXTS[1](args)
    : ["http", "sse", "auto"].includes(transport as string) && typeof url === "string";
}
