import { login } from "../../live/oauth/login.ts";
import { isPermitted, readVariable } from "../../live/permissions.ts";
import { grantsOf, type SourceOptions } from "../../live/sources/options.ts";
import { usageError } from "../../manifest/errors.ts";
import { inline } from "../../report/untrusted.ts";
import { type CommandModule, EXIT } from "../command.ts";
import { portOption, wholeNumber } from "../options.ts";
import { CONNECTION_OPTIONS } from "../source-flags.ts";

interface LoginFlags extends Pick<SourceOptions, "allowNet" | "timeout"> {
  scope?: string;
  clientId?: string;
  clientSecretEnv?: string;
  port?: number;
  assumePkce?: boolean;
  browser: boolean;
}

const OPENERS: Record<string, string[]> = {
  darwin: ["open"],
  windows: ["rundll32", "url.dll,FileProtocolHandler"],
};

export const command: CommandModule<LoginFlags> = {
  define(command): void {
    command.description(
      "Logs in to a remote server with OAuth. Other commands then use the login, and refresh it when due.",
    )
      .argument("<url>", "the server's MCP endpoint")
      .addOption(CONNECTION_OPTIONS.allowNet())
      .option("--scope <scopes>", "more scopes to ask for, separated by spaces")
      .option("--client-id <id>", "your client's ID, if the server does not register clients")
      .option("--client-secret-env <variable>", "the variable that holds that client's secret")
      .addOption(portOption("the port in http://127.0.0.1:PORT/callback; any by default"))
      .option("--assume-pkce", "go on when the server supports PKCE without saying so")
      .option("--no-browser", "only print the address to open")
      .addOption(wholeNumber("--timeout <ms>", "time limit for each reply; 0 for no limit"));
  },
  examples: [
    ["Log in", "toolfit login https://mcp.example.com/mcp --allow-net=auth.example.com"],
    [
      "With a client that you registered",
      "toolfit login https://example.com/mcp --client-id my-app --port 8976",
    ],
  ],
  permissions: ({ browser }) => browser ? ["net", "write", "run"] : ["net", "write"],
  async run(context, [url], flags) {
    const { scope, clientId, port, assumePkce } = flags;
    const result = await login(url, {
      scope,
      clientId,
      clientSecret: clientSecretOf(flags),
      port,
      assumePkce,
      grants: grantsOf(flags),
      timeoutMs: flags.timeout,
      onNotice: (text) => context.note(text),
      visit(page): void {
        context.noteLines(["Open this address to approve the login:", `  ${inline(page.href)}`]);
        if (flags.browser && Deno.stderr.isTerminal()) openInBrowser(page);
      },
    });
    const lines = [
      `Logged in through ${inline(result.authorizationServer)}`,
      ...result.scope ? [`Scope: ${inline(result.scope)}`] : [],
      `Tokens: ${inline(result.file)}`,
    ];
    await context.print(`${lines.join("\n")}\n`);
    return EXIT.fine;
  },
};

function clientSecretOf({ clientId, clientSecretEnv }: LoginFlags): string | undefined {
  if (clientSecretEnv === undefined) return undefined;
  if (clientId === undefined) {
    throw usageError("A client secret needs its client", "Add --client-id");
  }
  const secret = readVariable(clientSecretEnv);
  if (secret !== undefined) return secret;
  // The value is not quoted: it may be the secret itself, typed by mistake.
  throw usageError(
    "The variable that --client-secret-env names is not set, or Deno does not permit reading it",
    "Put the secret in a variable, and give that variable's name",
  );
}

function openInBrowser(page: URL): void {
  const [opener, ...args] = OPENERS[Deno.build.os] ?? ["xdg-open"];
  if (!isPermitted({ name: "run", command: opener })) return;
  try {
    const streams = { stdin: "null", stdout: "null", stderr: "null" } as const;
    new Deno.Command(opener, { args: [...args, page.href], ...streams, detached: true }).spawn()
      .unref();
  } catch {
    // There is no desktop, and the address is on the screen.
  }
}
