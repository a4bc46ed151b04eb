import type { Effect } from "../manifest/types.ts";

/** A family of verbs that do much the same thing. */
export interface Action {
  /** Its plainest verb. */
  name: string;
  /** What it does, unless its object says otherwise. */
  effect: Effect;
  /** Its verbs in tool names. `~` marks one that can be a noun, and `?` one that often is. */
  verbs: string;
  /** The broader actions that a server may offer in its place, nearest first. */
  via: readonly string[];
}

const family = (effect: Effect) => (name: string, verbs: string, via: string = ""): Action => ({
  name,
  effect,
  verbs,
  via: via === "" ? [] : via.split(" "),
});
const read = family("read");
const mutating = family("mutating");
const external = family("external");
const destructive = family("destructive");

/** Every known action. A verb belongs to one; everyday ways to ask are in lexicon/requests.ts. */
export const ACTIONS: readonly Action[] = [
  read(
    "get",
    `get retrieve fetch read~ show~ view? describe display? inspect obtain return? peek cat? tail?
     print? look see examine reveal recall~ provide access? echo~ whoami consult tell gather pull?
     sample? stat? head?`,
    "list search",
  ),
  read("list", "list~ ls enumerate browse explore traverse", "search get"),
  read(
    "search",
    `search~ find lookup query? grep locate discover seek identify detect filter? match? glob?
     autocomplete research? ask? answer? geocode`,
    "list get",
  ),
  read(
    "check",
    `check? verify validate lint? ping~ diagnose audit? assess determine assert probe? scan?
     preview? troubleshoot investigate monitor? wait poll? await`,
    "get",
  ),
  read(
    "analyze",
    `analyze analyse calculate compute count? compare diff? estimate? explain summarize summarise
     aggregate~ measure? predict forecast? recommend suggest classify rank? rerank think reason?
     simulate demonstrate sum? multiply divide subtract solve interpret visualize help? guide?`,
    "get",
  ),
  read("scrape", "scrape crawl~ extract parse decode encode", "get"),
  read("screenshot", "screenshot~ snapshot? capture?", "get"),
  read("convert", "convert transform~ translate transcribe render~ format? decrypt", "update"),
  read("download", "download~ export~ dump?", "get"),

  mutating(
    "create",
    `create add insert new? make register~ initialize init~ setup~ scaffold~ compose draft? append
     prepend define establish mkdir bootstrap seed? populate draw plot? allocate prepare`,
    "write",
  ),
  mutating("generate", "generate synthesize produce", "create"),
  mutating("write", "write~ save store? put upsert persist remember memorize", "create update"),
  mutating(
    "update",
    `update~ edit~ modify patch~ change? set~ alter amend revise adjust configure replace apply
     fix~ correct? customize override? increment decrement extend renew refresh~ rewrite refactor
     mutate tune optimize repair reconcile assume promote demote unset resize rotate crop trim
     split? compress gzip? zip? unzip decompress encrypt sign? redact annotate highlight? style?`,
    "write",
  ),
  mutating("manage", "manage handle? operate administer control? interact perform do"),
  mutating("rename", "rename retitle", "update move"),
  mutating(
    "move",
    "move relocate reorder sort? reprioritize prioritize arrange reparent",
    "update",
  ),
  mutating("copy", "copy~ duplicate? clone~ fork~ replicate mirror? backup?", "create"),
  mutating("upload", "upload~ attach import~ ingest embed? index?", "create write"),
  mutating("push", "push~", "write create update"),
  mutating("commit", "commit? stage? unstage stash? cherry?", "push write create update"),
  mutating("sync", "sync~ synchronize reindex migrate upgrade~ downgrade", "update"),
  mutating("comment", "comment? reply~ respond react", "create send"),
  mutating("assign", "assign reassign unassign delegate claim? take?", "update create"),
  mutating("label", "label? tag? untag categorize flag? mark~ unmark pin~ unpin", "update create"),
  mutating("consume", "consume dequeue pop~ acquire lease?"),
  mutating(
    "star",
    "star? unstar like? unlike favorite? unfavorite bookmark? unbookmark vote? upvote rate?",
    "create",
  ),
  mutating(
    "link",
    "link? unlink associate relate bind unbind detach mount? unmount",
    "create update",
  ),
  mutating("close", "close~ resolve complete? finish finalize dismiss acknowledge ack", "update"),
  mutating("reopen", "reopen unresolve unarchive undelete untrash recover reactivate", "update"),
  mutating("archive", "archive~ hide unhide snooze mute unmute silence? ignore", "update move"),
  mutating(
    "approve",
    "approve unapprove reject accept decline deny confirm submit review? request? escalate",
    "update create",
  ),
  mutating("toggle", "toggle~ enable disable activate deactivate switch? turn? use?", "update"),
  mutating("lock", "lock~ unlock protect unprotect block? unblock ban freeze restrict", "update"),
  mutating("grant", "grant~ authorize allow permit", "create update"),
  mutating(
    "join",
    "join~ leave? subscribe unsubscribe follow~ unfollow watch? unwatch enroll",
    "create",
  ),
  mutating("schedule", "schedule? reschedule postpone remind", "create update"),
  mutating("record", "record? log? track? trace?", "create start"),
  mutating("connect", "connect reconnect disconnect login~ logout authenticate auth? forward?"),
  mutating("start", "start~ launch~ boot~ begin spawn resume continue open? play? wake", "run"),
  mutating("restart", "restart~ reboot~ reload", "start update"),
  mutating("pause", "pause suspend hold? cordon uncordon skip", "stop update"),
  mutating("build", "build? compile rebuild bundle? test? train?", "run"),
  mutating("install", "install~ reinstall", "create deploy"),
  mutating("scale", "scale~ autoscale", "update"),
  mutating("revert", "revert undo redo restore rollback~ rollout? checkout?", "update"),
  mutating("navigate", "navigate go goto visit"),
  mutating(
    "click",
    "click~ tap~ press~ touch~ hover swipe scroll drag pinch gesture? select? choose focus?",
  ),
  mutating("type", "type? fill enter input? paste", "update"),
  mutating("emulate", "emulate mock? stub? intercept route? unroute throttle inject", "update"),

  external(
    "send",
    "send resend email? mail? notify broadcast~ announce tweet? retweet dial call? speak emit",
    "post create",
  ),
  external("post", "post~ repost", "send create publish"),
  external("share", "share~ invite~", "send create grant"),
  external("publish", "publish unpublish release?", "create post deploy"),
  external("deploy", "deploy~ redeploy provision ship", "create run install publish"),
  external("trigger", "trigger~ dispatch~ invoke rerun retry enqueue fire?", "run start create"),
  external(
    "pay",
    `pay charge? refund? purchase? buy sell transfer~ withdraw deposit? swap~ trade? mint stake?
     book? reserve order? place? donate redeem bid?`,
    "create send",
  ),

  mutating("run", "run~", "trigger start execute"),
  destructive("execute", "execute exec eval evaluate", "run"),
  destructive(
    "delete",
    `delete remove destroy erase purge wipe drop~ truncate prune rm del rmdir discard trash~ expunge
     forget uninstall deprovision decommission deregister unregister teardown undeploy evict drain
     kick~ burn dispose`,
    "clear",
  ),
  destructive("clear", "clear~ clean~ cleanup~ reset~ flush empty? invalidate", "delete"),
  destructive("stop", "stop~ kill terminate shutdown~ halt quit interrupt end?", "cancel pause"),
  destructive("cancel", "cancel abort void revoke expire", "stop delete update"),
  destructive("merge", "merge~ squash rebase"),
  destructive("overwrite", "overwrite", "write update"),
];
