// A project as the page may know it.
import { looksLikeCredential } from "../../live/credentials.ts";
import type { Project } from "../../live/project/load.ts";
import { redactWords, secretsInEntry } from "../../live/secrets.ts";
import { setValue } from "../../policy/edit.ts";
import { isCurrent, lockedEntry } from "../../policy/lock/start.ts";
import type { Lock } from "../../policy/lock/types.ts";
import { parsePolicy } from "../../policy/parse.ts";
import type { PageData, PageSource } from "../../web/data.ts";
import type { Context } from "../context.ts";

/** A value that only names a variable, and so gives nothing away. */
const REFERENCE = /^((Bearer|Basic|token) )?\$\{\w+(:-)?\}$/i;

/**
 * The policy and the lock, with each locked server as a tool list for the other views. A report,
 * which gets passed around, holds no value of a variable or a header, and no path of this machine.
 */
export function projectData(
  context: Context,
  { root, text: file, policy, locks }: Omit<Project, "file">,
  isReport: boolean,
): Pick<PageData, "project" | "sources"> {
  let text = isReport ? withoutSettingsInComments(file) : file;
  for (const [server, entry] of Object.entries(policy.servers)) {
    context.hide(secretsInEntry(entry));
    for (const [at, word] of redactWords(entry.args ?? [], (same) => same).entries()) {
      if (word !== entry.args![at]) text = setValue(text, ["servers", server, "args", at], word);
    }
    for (const field of ["env", "headers"] as const) {
      for (const [name, value] of Object.entries(entry[field] ?? {})) {
        const isHidden = isReport ? !REFERENCE.test(value) : looksLikeCredential(value, name);
        if (isHidden) text = setValue(text, ["servers", server, field, name], "…");
      }
    }
  }
  text = context.redact(text);
  const { servers } = parsePolicy(text);
  // A lock is current while its entry equals the policy's, so it is masked in the same way.
  const masked = locks.map((lock): Lock => (
    {
      ...lock,
      entry: isCurrent(lock, policy.servers[lock.server]) ? lockedEntry(servers[lock.server]) : {},
    }
  ));
  return {
    project: {
      text,
      locks: masked,
      root: isReport ? "/project" : root,
      ...text !== file && { masked: true },
    },
    sources: locks.map(({ server, serverInfo, instructions, tools }): PageSource => ({
      name: server,
      manifest: {
        server,
        serverInfo,
        instructions,
        tools: tools.map(({ definition }) => definition),
      },
    })),
  };
}

/** A comment may be an old setting, value and all. Lines keep their numbers. */
function withoutSettingsInComments(text: string): string {
  return text.replace(
    /"(?:[^"\\]|\\.)*"|\/\/.*|\/\*[^]*?\*\//g,
    (part) =>
      part.startsWith('"') || !/=|"\s*[:,\]]/.test(part)
        ? part
        : part.replace(/[^\r\n]+/g, "/* … */"),
  );
}
