// The scripted server on stdio. Its first argument is a StdioScript, as JSON.

import { type Message, type Script, ScriptedSession } from "./script.ts";

export interface StdioScript extends Script {
  /** Each process appends its id to this file, on a line of its own. */
  pidFile?: string;
  /** Written at start-up, as they are. `$NAME` stands for that variable's value. */
  stdout?: string;
  stderr?: string;
  /** Exits with this code at start-up, after writing those. */
  exit?: number;
  /** Stands in front of every message, with no line break between them. */
  prefix?: string;
  /** The id of the first reply that has the prefix. */
  prefixFrom?: number;
  /** How messages are written, other than one to a line. */
  framing?: "crlf" | "bytewise" | "indented" | "batch" | "oversized" | "unended";
  /** What it does with a first request other than `initialize`. */
  opening?: "ignore" | "exit";
  /** Keeps running after its input ends, and with `sigterm` after SIGTERM too. */
  survives?: "end-of-input" | "sigterm";
  /** Runs the server as its child, as `npx` does, and passes no signal on. */
  wrapper?: boolean;
  /** That child gets a process group of its own. */
  detached?: boolean;
  /** Starts a process in a group of its own, as a browser is, and does not end it. */
  helper?: boolean;
}

const script: StdioScript = JSON.parse(Deno.args[0] ?? "{}");

function write(stream: typeof Deno.stdout, text: string, step = Infinity): void {
  const bytes = new TextEncoder().encode(text);
  try {
    for (let at = 0; at < bytes.length;) at += stream.writeSync(bytes.subarray(at, at + step));
  } catch {
    // The client has gone. Whether that ends the server is for the script to say.
  }
}

function send(message: Message): void {
  const { framing, prefixFrom = 0 } = script;
  const prefix = message.id < prefixFrom ? "" : script.prefix ?? "";
  if (framing === "oversized") return write(Deno.stdout, "x".repeat(65 * 1024 * 1024));
  const indent = framing === "indented" ? 2 : undefined;
  const json = JSON.stringify(framing === "batch" ? [message] : message, null, indent);
  const line = prefix + json + (framing === "crlf" ? "\r\n" : framing === "unended" ? "" : "\n");
  write(Deno.stdout, line, framing === "bytewise" ? 1 : Infinity);
}

async function serve(): Promise<void> {
  const expand = (text = ""): string =>
    text.replace(/\$([A-Z_]+)/g, (_, name) => Deno.env.get(name) ?? "");
  write(Deno.stdout, expand(script.stdout));
  write(Deno.stderr, expand(script.stderr));
  if (script.exit !== undefined) Deno.exit(script.exit);
  const session = new ScriptedSession(script);
  let rest = "";
  for await (const chunk of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop()!;
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (script.opening && session.history.length === 0 && message.method !== "initialize") {
        if (script.opening === "exit") Deno.exit(1);
        continue;
      }
      session.receive(message, send).then((reply) => reply && send(reply));
    }
  }
  session.stop();
}

function start(inner: StdioScript, options: Deno.CommandOptions): Deno.ChildProcess {
  const args = ["run", "--no-config", "-A", import.meta.filename!, JSON.stringify(inner)];
  return new Deno.Command(Deno.execPath(), { args, ...options }).spawn();
}

if (script.pidFile) Deno.writeTextFileSync(script.pidFile, `${Deno.pid}\n`, { append: true });
if (script.helper) {
  const streams = { stdin: "null", stdout: "null", stderr: "null" } as const;
  const helper = start({ survives: "end-of-input" }, { ...streams, detached: true });
  Deno.writeTextFileSync(script.pidFile!, `${helper.pid}\n`, { append: true });
  helper.unref();
}
if (script.wrapper) {
  const child = start({ ...script, wrapper: undefined }, { detached: script.detached });
  Deno.exit((await child.status).code);
} else {
  // Bounded, so that a failed test cannot leave it for ever.
  if (script.survives) setTimeout(() => Deno.exit(), 60_000);
  if (script.survives === "sigterm") Deno.addSignalListener("SIGTERM", () => {});
  await serve();
}
