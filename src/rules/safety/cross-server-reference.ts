import { descriptionOf } from "../../manifest/tool.ts";
import type { Hit, PackedServer, Rule } from "../rule.ts";
import { quote } from "../wording.ts";

/** A name of several words. One such as "search" is also just a word. */
const COMPOUND_NAME = /\b[a-z][a-z0-9]{0,40}(?:[_-][a-z0-9]{1,40}|[A-Z][a-z0-9]{1,40}){1,12}\b/g;

// Definitions do not change between selections, so the workbench reads each list only once.
const mentionsByList = new WeakMap<object, readonly Mention[]>();

interface Mention {
  tool: string;
  name: string;
}

export const crossServerReference: Rule = {
  id: "cross-server-reference",
  severity: "warning",
  category: "safety",
  summary: "A description names a tool that only another server has",
  explanation: "Servers are written apart, so one has no honest reason to steer another's tools. " +
    "This finds such orders however they are worded, when servers are analyzed together.",
  remedy: "Read the description, and drop the server if it gives orders about that tool",
  servers(servers) {
    const owners = new Map<string, Set<string>>();
    for (const { manifest, tools } of servers) {
      for (const { tool: { name } } of tools) {
        owners.set(name, (owners.get(name) ?? new Set<string>()).add(manifest.server));
      }
    }
    return servers.flatMap((packed) => {
      const { server } = packed.manifest;
      return mentionsIn(packed).flatMap(({ tool, name }): Hit[] => {
        const others = owners.get(name);
        if (others === undefined || others.has(server)) return [];
        const message = `Names ${quote(name)}, a tool of ${quote([...others][0])}`;
        return [{ server, tool, message, path: tool === "" ? [] : ["description"] }];
      });
    });
  },
};

function mentionsIn({ manifest, tools }: PackedServer): readonly Mention[] {
  const known = mentionsByList.get(tools);
  if (known !== undefined) return known;
  const namesIn = (text: string): string[] => [...new Set(text.match(COMPOUND_NAME))];
  const mentions = [
    ...namesIn(manifest.instructions ?? "").map((name) => ({ tool: "", name })),
    ...tools.flatMap(({ tool }) => {
      // A word that its own schema has, as a parameter or an enum value, is no other tool.
      const own = new Set(JSON.stringify(tool.inputSchema ?? {}).match(/"[\w-]{1,200}"/g));
      return namesIn(descriptionOf(tool)).filter((name) => !own.has(`"${name}"`))
        .map((name) => ({ tool: tool.name, name }));
    }),
  ];
  mentionsByList.set(tools, mentions);
  return mentions;
}
