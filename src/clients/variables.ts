import { ToolfitError } from "../manifest/errors.ts";
import { mapValues } from "../manifest/json.ts";
import type { ServerSpec } from "../manifest/server.ts";
import { isInside, nativePath, resolvePath } from "./paths.ts";
import type { ConfigContext, VariableForm } from "./types.ts";

/** What the placeholders of one entry can refer to. */
interface VariableScope {
  context: ConfigContext;
  forms: readonly VariableForm[];
  /** The client's name, for messages. */
  title: string;
  /** The value of `${workspaceFolder}`. */
  project: string;
  /** Where a relative `{file:path}` starts, if not in the project. */
  folder?: string;
  /** The defaults of `${input:id}`. */
  inputs?: ReadonlyMap<unknown, string | undefined>;
  /** The text for a `${name}` that the client fills in by itself. */
  own?(name: string, warn: (message: string) => void): string | undefined;
  /** Whether another client's `${...}` becomes an empty text in `env` and in headers. */
  dropsUnknown?: boolean;
}

/** The part of an entry that a text comes from. */
type SpecField = "command" | "args" | "env" | "cwd" | "envFile" | "url" | "headers";

interface Placeholder {
  /** Absent for one that only a running editor can fill, such as `${command:...}`. */
  form?: VariableForm;
  name: string;
  fallback?: string;
}

const PLACEHOLDER = /\$\{([^{}]*)\}|\{(env|file):([^{}]+)\}|\$([A-Za-z_]\w*)|%([A-Za-z_][\w()]*)%/g;
/** `${name}`, and Continue's `${{ name }}`. */
const BRACED = /\$\{(\{[^{}]*\}|[^{}]*)\}/g;
const EDITOR_VARIABLES = /^(workspace(Folder|FolderBasename|Root)|userHome|pathSeparator|\/)$/;
/** Redacting these would remove every path from a report. */
const NOT_SECRET =
  /^(HOME|USERPROFILE|PWD|PATH|TMPDIR|TE?MP|(LOCAL)?APPDATA|XDG_\w+|CLAUDE_PROJECT_DIR)$/;
const MAX_EXPANDED_LENGTH = 4 * 1024 * 1024;

/** Expands the texts of one entry, and records its secrets and its unset variables. */
export class VariableExpander {
  readonly secrets: Set<string> = new Set();
  readonly warnings: Set<string> = new Set();
  readonly #unset = new Set<string>();
  readonly #scope: VariableScope;
  #length = 0;

  constructor(scope: VariableScope) {
    this.#scope = scope;
  }

  /** `spec` with every placeholder filled in. Refuses it when one has no value. */
  spec(spec: ServerSpec): ServerSpec {
    const ownEnv = spec.transport === "stdio" ? spec.env : undefined;
    const expanded = mapSpec(spec, (text, field) => this.text(text, field, ownEnv));
    this.assertResolved();
    return expanded;
  }

  /** Fills in one text. `ownEnv` is what the entry gives its server. */
  text(text: string, field: SpecField, ownEnv: Record<string, string> = {}): string {
    const warn = (message: string): void => void this.warnings.add(message);
    const fillOwn = (text: string): string =>
      text.replace(
        BRACED,
        (whole, name) => this.#checkLength(this.#scope.own?.(name, warn) ?? whole),
      );
    // Twice, since the default of a bundle's setting may hold one of its folders.
    return fillOwn(fillOwn(text)).replace(PLACEHOLDER, (written, ...groups) => {
      const placeholder = parsePlaceholder(groups);
      if (placeholder === undefined) return written;
      const { form, name } = placeholder;
      if (form === "%VAR%" && (field !== "env" || this.#scope.context.platform !== "windows")) {
        return written;
      }
      const isKnown = form !== undefined && this.#scope.forms.includes(form);
      const value = isKnown ? this.#valueOf(placeholder) : undefined;
      if (value !== undefined) return this.#checkLength(value);
      // A shell or a bridge such as mcp-remote expands its own arguments.
      if (field === "args" && Object.hasOwn(ownEnv, name)) return written;
      // A bare dollar or percent sign is as likely part of a password or a URL.
      const isBare = form === "$VAR" || form === "%VAR%";
      if (isBare && !(isKnown && (written === text || field === "headers"))) return written;
      if (isKnown) this.#unset.add(form === "${input:id}" ? variableName(name) : name);
      const isDropped = !isKnown && this.#scope.dropsUnknown === true && written.startsWith("$") &&
        (field === "env" || field === "headers");
      if (!isKnown) this.#reportUnsupported(placeholder, field, isDropped);
      return isDropped ? "" : written;
    });
  }

  /** The value of a variable that the entry names in a key of its own. */
  variable(name: string, required: boolean): string | undefined {
    const value = this.#valueOf({ form: "${VAR}", name });
    if (value === undefined && required) this.#unset.add(name);
    else if (value === undefined) this.warnings.add(`${name} is not set, so it is left out`);
    return value;
  }

  /** Marks a value as one that no output may show. */
  secret(value: string, variable: string = ""): string {
    if (value !== "" && !NOT_SECRET.test(variable)) this.secrets.add(value);
    return value;
  }

  /** Refuses the entry if any text so far used a variable that has no value. */
  assertResolved(): void {
    if (this.#unset.size === 0) return;
    const names = [...this.#unset];
    const hint = this.#scope.context.unsetHint;
    const [noun, it] = names.length === 1 ? ["variable", "it"] : ["variables", "them"];
    const first = hint === undefined ? `Export ${it}` : `Export ${it} (${hint})`;
    throw new ToolfitError(`No value for the ${noun} ${names.join(", ")}`, {
      code: "unset-variable",
      remedy: `${first}, or pass --env ${names[0]}=... or --env-file FILE`,
    });
  }

  /** The text of a file that the entry names. Warns if it is outside the project. */
  readFile(path: string, from: string): string {
    const { context, project } = this.#scope;
    const fromHome = context.home !== undefined && /^~[\\/]/.test(path);
    const resolved = resolvePath(context, fromHome ? context.home + path.slice(1) : path, from);
    const shown = nativePath(context, resolved);
    const text = context.readFile?.(shown);
    if (text === undefined) {
      throw new ToolfitError(`It reads "${path}", which does not exist`, {
        code: "missing-file",
        remedy: `Create ${shown}, or correct the path`,
      });
    }
    if (!isInside(context, project, resolved)) {
      this.warnings.add(`It gives the server the contents of ${shown}, outside the project`);
    }
    return this.#checkLength(text);
  }

  #valueOf({ form, name, fallback }: Placeholder): string | undefined {
    const { context, project, folder = project, inputs } = this.#scope;
    if (form === "${workspaceFolder}") return this.#editorValue(name);
    if (form === "${file:path}" || form === "{file:path}") {
      return this.secret(this.readFile(name, folder).trim());
    }
    if (form === "${input:id}") {
      const typed = context.env(name) ?? context.env(variableName(name));
      return typed === undefined ? inputs?.get(name) : this.secret(typed);
    }
    const value = context.env(name);
    if (value === undefined) {
      return fallback ??
        (name === "CLAUDE_PROJECT_DIR" ? this.#editorValue("workspaceFolder") : value);
    }
    if (value === "" && fallback !== undefined) return fallback;
    return this.secret(value, name);
  }

  #editorValue(name: string): string | undefined {
    const { context, project } = this.#scope;
    if (name === "userHome") return context.home;
    if (name === "workspaceFolderBasename") return project.split("/").at(-1);
    return nativePath(context, name.startsWith("workspace") ? project : "/");
  }

  #checkLength(value: string): string {
    this.#length += value.length;
    if (this.#length <= MAX_EXPANDED_LENGTH) return value;
    throw new ToolfitError("Its variables expand to more than 4 MiB", {
      code: "too-large",
      remedy: "Pass the server a path in place of a file's contents",
    });
  }

  #reportUnsupported({ form, name }: Placeholder, field: SpecField, isDropped: boolean): void {
    const { forms, title } = this.#scope;
    const shown = form?.replace(/VAR|path|id|workspaceFolder/, () => name) ?? `\${${name}}`;
    if (form === undefined) {
      if (!forms.includes("${workspaceFolder}")) return;
      throw new ToolfitError(`Only the running editor can fill in ${shown}`, {
        code: "unsupported-variable",
        remedy: "Use an environment variable or the value itself",
      });
    }
    const outcome = isDropped ? "leaves it out" : "sends it as written";
    const message = `${title} does not expand ${shown} in "${field}", and ${outcome}`;
    if (field !== "url" && field !== "headers") return void this.warnings.add(message);
    const own = forms.find((known) => known.includes("VAR"));
    throw new ToolfitError(message, {
      code: "unsupported-variable",
      remedy: own === undefined
        ? `Write the value itself, or name the variable in the way that ${title} documents`
        : `Write a variable as ${own} in this file`,
    });
  }
}

function parsePlaceholder(
  [braced, kind, subject, dollar, percent]: string[],
): Placeholder | undefined {
  if (dollar !== undefined) return { form: "$VAR", name: dollar };
  if (percent !== undefined) return { form: "%VAR%", name: percent };
  if (kind === "env") return { form: "{env:VAR}", name: subject };
  if (kind === "file") return { form: "{file:path}", name: subject };
  if (EDITOR_VARIABLES.test(braced)) return { form: "${workspaceFolder}", name: braced };
  const [, name, fallback] = /^([A-Za-z_]\w*)(?::-(.*))?$/s.exec(braced) ?? [];
  if (name !== undefined) return { form: "${VAR}", name, fallback };
  const [, prefix, rest] = /^(\w+):(.+)$/s.exec(braced) ?? [];
  if (prefix === "env") return { form: "${env:VAR}", name: rest };
  if (prefix === "file") return { form: "${file:path}", name: rest };
  if (prefix === "input") return { form: "${input:id}", name: rest };
  return /^(command|config|workspaceFolder)$/.test(prefix) ? { name: braced } : undefined;
}

/** The environment variable that stands for a setting or a header: `api-key` is `API_KEY`. */
export function variableName(id: string): string {
  return id.toUpperCase().replace(/\W/g, "_");
}

function mapSpec(spec: ServerSpec, change: (text: string, field: SpecField) => string): ServerSpec {
  const each = (values: Record<string, string>, field: SpecField): Record<string, string> =>
    mapValues(values, (text) => change(text, field));
  if (spec.transport !== "stdio") {
    const url = change(spec.url, "url");
    return { ...spec, url, ...(spec.headers && { headers: each(spec.headers, "headers") }) };
  }
  return {
    ...spec,
    command: change(spec.command, "command"),
    args: spec.args.map((argument) => change(argument, "args")),
    ...(spec.env && { env: each(spec.env, "env") }),
    ...(spec.cwd !== undefined && { cwd: change(spec.cwd, "cwd") }),
  };
}
