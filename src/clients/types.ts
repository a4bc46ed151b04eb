import type { ToolfitError } from "../manifest/errors.ts";
import type { JsonObject, JsonPath } from "../manifest/json.ts";
import type { ServerSpec } from "../manifest/server.ts";
import type { HostInfo, UserHost } from "./paths.ts";

/** The machine on which a config is read. */
export interface ConfigContext extends HostInfo {
  /** Added to the error for an unset variable, such as a missing permission. */
  unsetHint?: string;
  /** The id of the client whose rules apply. By default the path decides, or else the shape. */
  client?: string;
  /** The YAML parser, which is loaded only when there is such a file. */
  parseYaml?(text: string, file: string): unknown;
}

/** Discovery needs the disk. */
export type DiscoveryContext = ConfigContext & Required<Pick<HostInfo, "readFile" | "listFolder">>;

/** One server in a client's config. */
export interface ConfigEntry {
  /** Its key in the file. */
  name: string;
  /** Its path in the file. */
  path: JsonPath;
  /** Whether it is disabled in the client. */
  disabled: boolean;
  /** Set where toolfit cannot edit it: it is in another form than the usual, or a plugin's. */
  readOnly?: true;
  /** The real server, variables expanded. Absent when there is an `error`. */
  spec?: ServerSpec;
  /** The same with its variables as written. It may hold literal secrets. */
  rawSpec?: ServerSpec;
  /** The values that variables and other files supplied. */
  secrets: string[];
  /** Settings that the client ignores or misreads. No warning quotes a value. */
  warnings: string[];
  /** Why the server cannot be reached from this entry. */
  error?: ToolfitError;
  /** Set when it starts the gateway. It then has an `error` too, since it is no one server. */
  gateway?: Gateway;
  /** Its name among all the servers that were found: `name`, or `name@client`. */
  uniqueName?: string;
  /** Other clients' entries for the same server, under any name. Discovery lists only this one. */
  duplicates?: ConfiguredServer[];
}

/** What an entry says that starts `toolfit serve --role`. Its grants are the client's, never ours. */
export interface Gateway {
  role: string;
  digest?: string;
  /** The value of `--project`, as written. */
  project?: string;
  /** The commands and the hosts that it grants. `*` stands for any. */
  run: string[];
  net: string[];
  /** The options that a user added by hand, which the next `sync` keeps. */
  userWords: string[];
}

/** An entry and its config. */
export interface ConfiguredServer {
  config: ClientConfig;
  entry: ConfigEntry;
}

/** The servers of one config file. */
export interface ClientConfig {
  /** The id of the client whose rules it was read by, or `generic`. */
  client: string;
  /** The file as the user named it. */
  file: string;
  /** Whether it is a project's file, and not the user's. */
  inProject: boolean;
  /** Its servers, in the file's order. */
  entries: ConfigEntry[];
  /** Warnings about the whole file. */
  warnings: string[];
  /** Set where it is only warned of, and was not read. */
  unread?: true;
}

/** A server of a file with a form of its own. `read` gives the usual form, or the error. */
export type TranslatedEntry = [name: string, read: () => unknown, disabled?: boolean];

/** The config of a plugin or an extension that the user has installed. */
export interface InstalledConfig {
  file: string;
  /** The id of the client or format whose rules it is read by. */
  client: string;
  /** Its text, where the file may be missing. */
  otherwise?: string;
  disabled?: boolean;
}

/** A parsed config, and its location. */
export interface ConfigSource {
  document: JsonObject;
  /** The file as the user named it. */
  file: string;
  /** The folder that the client would have open. */
  project: string;
  /** Whether the file belongs to that folder and not to the user. */
  inProject: boolean;
  context: ConfigContext;
  /** Another of the client's files, or an empty object when it is missing or broken. */
  readOther(path: string): JsonObject;
}

/** A variable or a header whose value an entry takes from the environment by name. */
export interface NamedVariable {
  /** The server's variable, or the header. */
  key: string;
  variable: string;
  /** What comes before the value. */
  prefix?: string;
  /** Whether the client refuses the entry when the variable is unset. */
  required?: boolean;
}

/** The placeholders that some client expands. `${VAR}` includes `${VAR:-default}`. */
export type VariableForm =
  | "${VAR}"
  | "$VAR"
  | "%VAR%"
  | "${env:VAR}"
  | "{env:VAR}"
  | "${file:path}"
  | "{file:path}"
  | "${input:id}"
  | "${workspaceFolder}";

/** The names of the tools that a pack keeps and drops. */
export interface ToolFilter {
  /** The server's key in the client's config. */
  server: string;
  kept: string[];
  dropped: string[];
  /** The server's URL, where the pack recorded one. */
  url?: string;
  /** The client's config that has the server, where the pack recorded one. */
  config?: string;
}

/** A pack in a form that a client or an SDK reads. */
export interface PackExport {
  /** The document or the code. */
  text: string;
  /** Where it goes, and what it cannot enforce. Tool names in them are the server's text. */
  notes: string[];
}

/** Strings that a list must include, or keys that an object must have. */
export type FilterSetting =
  | { path: JsonPath; items: string[] }
  | { path: JsonPath; members: [key: string, value: unknown][] };

/** What to write for a filter, and what the user should know of it. */
export interface FilterPlan {
  setting: FilterSetting;
  notes: string[];
}

/** Where a filter stands. */
export interface FilterPlace {
  /** The path of the server's entry in its config. */
  entry: JsonPath;
  /** The file that holds the filter. */
  document: JsonObject;
}

/** Where a filter is to go. Its `document` is without what toolfit put there for this server. */
export interface FilterTarget extends FilterPlace {
  /** The names of the client's servers. */
  servers: readonly string[];
  /** The server's config. An export has none. */
  source?: ConfigSource;
}

/** The keys under which an entry lists the tools to allow, and those to hide. */
export type ToolLists = { allow: string; deny?: string } | { allow?: undefined; deny: string };

/** A client's own setting for hiding tools. */
export interface ClientFilter {
  /** Tells where an export goes. */
  destination: string;
  /** Its keys, where it is part of the server's entry and so works in no other file. */
  lists?: ToolLists;
  /** What else to know of an export. */
  exportNote?: string;
  /** The other filters that an entry needs, where this one does not always bind. */
  extras?(source: ConfigSource, entry: JsonPath): Record<string, FilterWriter>;
  /** The file that holds the filter, when that is not the config. */
  file?(source: ConfigSource, entry: JsonPath): string;
  plan(filter: ToolFilter, target: FilterTarget): FilterPlan;
  /** Tells which of a server's tools the file hides as it stands. */
  hides(server: string, place: FilterPlace): (tool: string) => boolean;
}

/** The part of a filter that writes it. */
export type FilterWriter = Pick<ClientFilter, "file" | "plan">;

/** How one client finds, writes and filters its servers. */
export interface Client {
  id: string;
  title: string;
  /** Matches the absolute path, with forward slashes, of a file that is this client's. */
  pathPattern?: RegExp;
  /** Its files inside a project. An earlier one wins. A file's name may hold a `*`. */
  projectFiles?: readonly string[];
  /** The one of those to make, if not the first. */
  usualProjectFile?: string;
  /** Whether it reads those files only in the folder where it starts. */
  ignoresParentFolders?: boolean;
  /** Its plugins and extensions. `read` gives a JSON file, or an empty object. */
  installed?(
    context: DiscoveryContext & UserHost,
    read: (path: string) => JsonObject,
    projectFolders: readonly string[],
  ): InstalledConfig[];
  /** The servers that are not under `roots`, or not in the usual form. */
  translate?(source: ConfigSource): TranslatedEntry[];
  /** Says why a server is skipped, in place of "is switched off". */
  disabledNote?: string;
  /** The user's files. Only the first that exists is read. One folder name may hold a `*`. */
  userFiles?(host: UserHost): string[];
  /** The paths of the objects that hold servers. An earlier one wins. */
  roots?(source: ConfigSource): JsonPath[];
  /** The rules that differ in a file that it shares with other clients. */
  inSharedFile?(document: JsonObject, path: string): Partial<Client> | undefined;
  /** Whether the user's file also holds servers of single projects, under `projects`. */
  keepsProjectsInUserFile?: boolean;
  /** Whether the user's entry supplies what a project's entry of the same name leaves out. */
  mergesLayers?: boolean;
  /** Whether it keeps tool definitions from the model until they are needed, by default. */
  defersTools?: boolean;
  /** Whether it is known to have no way to put a server's question to the user. */
  lacksElicitation?: boolean;
  /** The keys that it needs in the gateway's entry, beside the command. */
  gatewayKeys?: JsonObject;
  /** The JSON extensions that it refuses. */
  rejectedSyntax?: readonly ("comments" | "trailing commas")[];

  /** The keys that state a transport, if not just `type`. An earlier one wins. */
  typeKeys?: readonly string[];
  /** Each spelling of `type`. The first for a transport is the one to write. */
  types: Readonly<Record<string, ServerSpec["transport"]>>;
  /** How it reaches a `url` that has no `type`. Absent when it does not. */
  untypedUrl?: "http" | "sse" | "auto";
  /** The keys that may hold the URL. An earlier one wins. */
  urlKeys?: readonly string[];
  envKey?: string;
  headersKey?: string;
  /** Whether `command` is an array that includes the arguments. */
  commandIsList?: boolean;
  /** The key of the object that holds an entry's command, and of the program, where they are unusual. */
  layout?(entry: JsonObject): { within?: string; command?: string };
  /** The client-specific keys that it supports. */
  supportedKeys: readonly string[];
  variables: readonly VariableForm[];
  /** The text for a `${name}` that the client fills in by itself. It may hold other variables. */
  ownVariable?(name: string, source: ConfigSource): string | undefined;
  /** The files that supply variables which the environment lacks. An earlier one wins. */
  envFiles?(source: ConfigSource): string[];
  /** Whether another client's `${...}` becomes an empty text in `env` and in headers. */
  dropsUnknownVariables?: boolean;
  namedVariables?(entry: JsonObject): NamedVariable[];
  /** The inverse: the keys that name these variables in an entry of either kind. */
  formatNamedVariables?(variables: readonly NamedVariable[], kind: "stdio" | "remote"): JsonObject;
  /** Other problems that the client would have with an entry that toolfit can use. */
  entryWarnings?(entry: JsonObject): string[];
  /** Whether its extensions supply servers, whose entries then have no command or URL. */
  hasExtensionServers?: boolean;
  /** Keys that it refuses in an entry of the other kind. */
  exclusiveKeys?: { stdio: readonly string[]; remote: readonly string[] };
  /** Tells which servers are disabled by a setting outside their entries. */
  disabledServers?(source: ConfigSource): (name: string) => boolean;

  /** The setting that `pack --apply` writes. Without one, the entry is wrapped in the proxy. */
  filter?: ClientFilter;
  /** Its export, where that is not its `filter` as JSON. */
  export?(filters: readonly ToolFilter[]): PackExport;
}
