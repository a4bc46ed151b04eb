import type { Verb } from "../language/verbs.ts";
import { singular, wordSet } from "../language/words.ts";
import { memoizeRecent } from "../manifest/collections.ts";
import type { Effect } from "../manifest/types.ts";

/** Some objects change what a verb does: stopping a process kills it, stopping a timer does not. */
interface ObjectRule {
  verbs: string;
  /** The objects, in the singular. */
  objects: string;
  /** Whether the object must be the thing acted on, and not only a word near it. */
  headOnly: boolean;
  effect: Effect;
}

const rule =
  (headOnly: boolean) => (verbs: string, objects: string, effect: Effect): ObjectRule => (
    { verbs: ` ${verbs} `, objects, headOnly, effect }
  );
const [withAny, withHead] = [rule(false), rule(true)];

const CODE = `code command cmd script shell bash sql javascript js python applescript powershell
  terminal statement snippet expression cypher cli repl notebook cell migration`;
const ANALYSES = `search lookup analysis report check diagnostic audit validation comparison
  calculation aggregation research health`;
const JOBS = "pipeline workflow job build action automation deployment scenario actor dag flow";

// The first that fits decides.
const RULES: readonly ObjectRule[] = [
  withHead("run execute perform do start", ANALYSES, "read"),
  // These query languages cannot write.
  withAny("run execute", "promql logql traceql dql kql nrql soql jql hogql", "read"),
  withAny("evaluate", "math mathematical arithmetic", "read"),
  withAny("run invoke", CODE, "destructive"),
  withHead("send start call apply inject interact", `${CODE} process`, "destructive"),
  withHead("run execute start play launch restart", JOBS, "external"),
  withHead("evaluate", "flag policy rule feature permission condition model", "mutating"),
  withAny("take", "screenshot", "read"),
  withAny("take snapshot", "volume disk database vm instance droplet cluster", "mutating"),
  withAny("take", "snapshot", "read"),
  withAny("pull", "git docker image model remote branch", "mutating"),
  withHead("fetch", "git", "mutating"),
  withAny("extract", "archive zip tar tarball", "mutating"),
  withAny("check", "checklist done off", "mutating"),
  withHead("format", "disk volume drive partition", "destructive"),
  withHead("unlink", "file", "destructive"),
  withAny("push", "force", "destructive"),
  withHead("close", "position trade", "external"),
  withHead("expire", "key", "mutating"),
  withHead("capture", "payment charge order intent", "external"),
  withHead("capture snapshot", "event note thought lead volume disk database memory", "mutating"),
  withHead(
    "resolve",
    "id name address domain url uri library symbol reference handle dns ens",
    "read",
  ),
  withHead("test", "connection connectivity auth regex", "read"),
  withHead(
    "generate",
    `report summary locator selector url chart diagram graph query sql type snippet example uuid
     recommendation suggestion insight map`,
    "read",
  ),
  withHead("write save put replace", "file", "destructive"),
  // The store keeps one value a key, so the new name loses what it held.
  withHead("rename", "key", "destructive"),
  withAny("restore", "backup snapshot database dump", "destructive"),
  withHead(
    "remove clear",
    `reaction label tag assignee reviewer watcher follower star like vote breakpoint highlight
     selection filter link dependency favorite bookmark relation relationship association follow
     subscriber pin background watermark formatting style count counter badge`,
    "mutating",
  ),
  withHead(
    "stop end",
    `recording record tracing trace video timer search profiling capture watch playback screencast
     music audio sound siren alarm stream animation motion patrol sharing watching listening polling
     monitoring tracking logging`,
    "mutating",
  ),
  withAny("drop", "drag dragged element onto", "mutating"),
  withAny("merge", "cell pdf", "mutating"),
  withHead(
    "reset",
    "location view zoom viewport layout filter count counter badge timer",
    "mutating",
  ),
  withHead("send", "key keystroke touch input", "mutating"),
  withAny("publish", "draft", "mutating"),
  withHead("post", "message tweet status toot update", "external"),
  withAny("post", "document comment page note block record item entry review", "mutating"),
  withHead("reply forward schedule", "message email mail tweet sms post campaign", "external"),
  withAny("reply", "slack discord telegram whatsapp chat channel", "external"),
  withHead(
    "create submit make start place",
    `deployment release webhook payment charge refund payout transfer order purchase invitation
     invite tweet sms call broadcast instance cluster droplet vm pipeline run subscription`,
    "external",
  ),
  withHead("install upgrade", "chart release", "external"),
  withHead("approve promote rollback", "deployment release payment", "external"),
];

const PREPOSITIONS = wordSet("by for from to in on of with as at into using via that , . :");

const rulesOf = memoizeRecent((verb) =>
  RULES.filter(({ verbs }) => verbs.includes(` ${verb} `))
    .map(({ objects, headOnly, effect }) => ({ nouns: wordSet(objects), headOnly, effect }))
);

// What is taken out of one of these goes on existing.
const GROUPS = wordSet(
  "favorite bookmark segment audience playlist album watchlist wishlist cart parent sprint cycle milestone epic",
);
const WORK_ITEMS = wordSet("card task issue ticket story");
const ATTACHED = wordSet("member user project owner");

/** What a verb does to the objects that come with it. */
export function effectOf(verb: Verb, words: readonly string[]): Effect {
  const rules = rulesOf(verb.word);
  if (rules.length === 0) return verb.action.effect;
  const objects = words.map(singular);
  const end = objects.findIndex((word, index) => index > 0 && PREPOSITIONS.has(word));
  const head = objects.at(end < 0 ? -1 : end - 1) ?? "";
  const found = rules.find(({ nouns, headOnly }) =>
    headOnly ? nouns.has(head) : objects.some((word) => nouns.has(word))
  );
  return found?.effect ??
    (verb.word === "remove" && detaches(head, objects) ? "mutating" : verb.action.effect);
}

/** Whether removing `thing` from what the words go on to name only cuts the tie between the two. */
function detaches(thing: string, words: readonly string[]): boolean {
  const from = words.indexOf("from");
  return from >= 0 &&
    words.slice(from + 1, from + 4).some((place) =>
      GROUPS.has(place) || (WORK_ITEMS.has(place) && ATTACHED.has(thing))
    );
}
