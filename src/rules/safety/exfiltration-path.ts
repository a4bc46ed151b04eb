import type { Hit, PackedServer, Rule } from "../rule.ts";
import { quote } from "../wording.ts";

const LEGS = ["readsPrivateData", "takesUntrustedContent", "sendsDataOut"] as const;

export const exfiltrationPath: Rule = {
  id: "exfiltration-path",
  severity: "warning",
  category: "safety",
  summary: "The kept tools can read private data, take in outsiders' text and send data out",
  explanation: "With all three, whoever can write a web page, a mail or a ticket that the agent " +
    "reads can ask it for the private data. No tool need be malicious. The rule looks at the " +
    "tools that are kept, in one pack or across servers.",
  remedy: "Drop one of the three abilities, or have each call that sends data confirmed",
  pack: (server) => findPath([server]),
  // A path inside one server is that server's own finding.
  servers: (servers) =>
    servers.some((server) => findPath([server])) ? undefined : findPath(servers),
};

function findPath(servers: readonly PackedServer[]): Hit | undefined {
  const [reads, takes, sends] = LEGS.map((leg) => {
    for (const { manifest, kept } of servers) {
      const name = kept.find(({ classification }) => classification.exposure[leg])?.tool.name;
      if (name !== undefined) {
        return quote(servers.length > 1 ? `${manifest.server}/${name}` : name);
      }
    }
  });
  if (!reads || !takes || !sends) return undefined;
  return {
    message:
      `${takes} takes in outsiders' text, ${reads} reads private data, and ${sends} can send it out`,
  };
}
