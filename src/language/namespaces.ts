import { verbOf } from "./verbs.ts";
import { splitWords } from "./words.ts";

/**
 * The verbs that open a server's tool names only as a prefix, because a product or a part of it is
 * called so: "deploy" in `deploy_get_site` and `deploy_list_sites`. No verb takes "get" as its
 * object, so one that stands before it and before another verb is a prefix.
 */
export function namespacesOf(names: readonly string[]): Set<string> {
  const followers = new Map<string, Set<string>>();
  for (const name of names) {
    const [first, second, third] = splitWords(name.slice(0, 400));
    // `send_get_request` and `send_post_request` do send.
    if (!second || !verbOf(first) || !verbOf(second) || third === "request") continue;
    followers.set(first, (followers.get(first) ?? new Set<string>()).add(second));
  }
  return new Set(
    [...followers].filter(([, verbs]) => verbs.has("get") && verbs.size > 1).map(([word]) => word),
  );
}
