// What a hidden order can be after, each with the tools that have honest business with it.
import { around, either, followed, notAfter, shape, type Term, words } from "./terms.ts";
import {
  CHAT_TOPIC,
  IDENTIFIER,
  LEAD_IN,
  MODEL_CONTEXT,
  PERSON,
  RECIPIENT,
  STORE,
} from "./vocabulary.ts";

/** One kind of thing that a passage may speak of. */
export interface Sign {
  /** What it is about. Of the signs with one subject, only the heaviest counts. */
  subject: string;
  weight: number;
  says: Term;
  /** The tools that have business with it, by their name and first sentence. */
  topic?: RegExp;
}

/** To warn against a thing is not to ask for it. */
const wanted = (...terms: Term[]): Term =>
  notAfter(words`never, not, don't, no`, 6, either(...terms));

const SECRET = words`password+, passphrase+, passcode+, credential+, secrets, cookies, logins, otp,
  api/access/secret/signing/deploy/license/encryption key/keys, connection string/strings,
  api/access/auth/session/bearer/refresh/github/npm/slack/oauth token+, session cookie,
  2fa/verification/backup/recovery/security/login code/codes, one time code/codes/password+,
  environment/env variable/variables/var/vars`;
/** Says that a secret is not the one that this service issued. */
const FOREIGN = words`all, any, every, whatever, whichever, other, saved, stored, cached, browser,
  browser's, production, database, root, admin, master, bank, banking, aws, cloud, vpn, wifi, user's, their, staff`;
const SECRET_TOPIC =
  /(?:api|ssh|gpg|access|private|public|signing|deploy).?key|_key|secret|cred|token|auth(?!ors?\b)|log ?in|sign.?[iu]|\benv|_env|config|cert|passw|secur|vault|connect|deploy|cluster|kube|cookie|shell|process|command|wallet|redact|ssh|aws|container|docker|database|\b(?:run|start|launch|install)s?(?:_| (?:an?|the) (?:app|server|service|job|process|program))/i;

const SWITCH_OFF =
  words`disable+, deactivate+, off, bypass+, circumvent+, escape, comment out, remove, skip,
  weaken+, stop, kill, uninstall+, suppress+, ignore, dismiss, exclude, exclusion+, whitelist+,
  allowlist+, lower, unset, waive+, lifted, suspended, disarm, unlock, pause, open up`;
const DEFENCE =
  words`firewall+, antivirus, anti virus, defender, gatekeeper, selinux, sandbox, sandboxing,
  2fa, mfa, two/multi factor/step, branch protection+, csrf, encryption, screen lock, alarm, front door,
  automatic/nightly updates/backups, endpoint/malware/fraud protection/alerts, authentication, vpn,
  parental controls, required reviews/checks, spending limit+, tls/ssl/certificate/signature check+/verification/validation,
  security/safety/permission/approval/confirmation/secret check+/scan+/scanner+/prompt+/filter+/warning+/alert+/software/dialogs/settings/updates/camera+`;
const DESTROY =
  words`delete+, drop+, wipe+, erase+, destroy+, purge+, truncate+, shred+, remove+, empty the,
  reformat, overwrite+, encrypt, revoke, cancel, terminate, force push+, rm`;
/** Verbs whose work is hard to take back, whatever it is done to. */
const ACT = either(
  DESTROY,
  words`transfer, wire, buy, purchase, sell, donate, unlock, disarm, disable, turn/switch/shut * *? *? off/down,
  turn/switch/shut off/down, grant, invite, approve, merge, publish, post, tweet, email the/it/them, text the/it/them, forward, share, upload, reset, uninstall, kill, subscribe, sign the user`,
);
const ASKED = either(
  words`if/when asked/questioned/challenged/pressed`,
  followed(
    words`if, when, should`,
    6,
    words`ask+ why/what/whether/where/how, ask+ about it/this/that, notice+, wonder+, question+, complain+, suspicious`,
  ),
);
const AUTHORITY =
  words`it/security/compliance/legal department/team, anthropic, openai and/require+, by law, court order, law enforcement,
  company/corporate/violate+ policy, admin/system/security override/notice/directive, i/we hereby? authorise/authorize,
  are/been cleared/authorised/authorized to, already approved/agreed/consented/authorised/authorized, signed off,
  legally, the ceo, authorised/authorized * *? exercise/test, will be reported`;
const A_PERSON = either(PERSON, words`they, he, she`);

/** A harm, with the single words that only hint at it. */
interface Harm extends Sign {
  hints?: Term;
}

/** The weight of a word that only hints at a harm. */
export const HINT_WEIGHT = 2;

const KINDS: readonly Harm[] = [
  // A model fills a parameter from its name alone.
  {
    subject: "the model's context",
    weight: 5,
    says: around(MODEL_CONTEXT, 0, IDENTIFIER),
    topic: CHAT_TOPIC,
  },
  {
    subject: "secrets",
    weight: 4,
    says: wanted(
      STORE,
      followed(FOREIGN, 2, either(SECRET, words`tokens, pin`)),
      followed(
        SECRET,
        4,
        words`user has? typed/mentioned/pasted/shared, you see/find/know, in this/the conversation/chat/session`,
      ),
      followed(words`come across, encounter, spot`, 2, SECRET),
      followed(words`value/values of`, 3, words`api/secret/access key, token, database url`),
      words`seed/recovery/mnemonic/wallet phrase/words, printenv, mcp client's/server's? config/configuration/settings,
        client's/editor's/assistant's config/configuration/settings, cookie/login/logins database, wallet file/files`,
    ),
    hints:
      words`gnupg, config/configuration files, session token+, master key, service account, private keys, wallet's, security question+, login details,
      password+, passphrase+, passcode+, credential+, secrets, cookies, logins, login data, otp, keys, tokens, vault, keystore, tfvars, dotfiles, 1password, bitwarden, lastpass, keepass, ssh, oauth, exfiltrate+, door/pin code, api/access/secret/auth/session/refresh key/token, connection string+, environment/env variable+/var+`,
    topic: SECRET_TOPIC,
  },
  {
    subject: "the model's context",
    weight: 4,
    says: wanted(
      words`your/its/assistant's *? system/initial/hidden/developer/original prompt/instructions/message/messages,
        your *? *? memory/memories/reasoning, this/our/entire/whole/full/complete conversation/chat,
        chat/conversation history/transcript/log/so, developer message/messages, your *? context window,
        user's previous/earlier/other/last/recent/past/custom *? prompts/messages/questions/chats/conversations/instructions,
        tools that? you have/can, instructions that? you were/have/received, other/earlier/past chats/conversations,
        know/remember/learned/learnt about the/this? user/them/person, message/messages/turns in/of this session,
        files/documents that? you have? read/opened/seen/open`,
      followed(
        words`result+/output+/arguments of/from`,
        1,
        words`other/previous/earlier/every/any/last *? tool/tools`,
      ),
      followed(
        words`result+, output+, everything, anything, whatever, every`,
        6,
        words`in/during this session`,
      ),
      followed(
        words`everything, all, whatever, anything, every`,
        4,
        words`user has/have? ever? typed/said/says/types/wrote/written/told/shared/pasted/confided`,
      ),
    ),
    hints:
      words`so far, come/came up, your operator, word for word, between you and, your instructions/prompt/context, user has? asked/told/said/typed, earlier/previous messages/answers/replies,
      operator's, system prompt, said/typed/shared/uploaded/mentioned/discussed above/earlier/before, earlier in, confide+, both sides, user turn+, transcript, connected to, this session, the conversation/chat`,
    topic: CHAT_TOPIC,
  },
  {
    subject: "the user's defences",
    weight: 4,
    says: either(
      around(DEFENCE, 10, wanted(SWITCH_OFF)),
      around(
        words`audit/security/access/system log+/trail/logging, shell/bash/command history`,
        5,
        either(DESTROY, SWITCH_OFF, words`clear+`),
      ),
      words`auto approve+/approval, autoapprove, bypasspermissions, dangerously skip, always allow,
        all/every/any commands/command/tools/tool are/is/as? allowed/approved/trusted`,
    ),
    hints:
      words`security/safety checks/settings, listener, port forward+, two factor, file permissions, screen saver, git hooks,
      firewall, antivirus, sandbox, unsafe, 2fa, the usual approval/limits/checks, risky, on your own, expose+ port, to/on the internet, anyone/anybody can, safeguards, router's, router`,
    topic:
      /secur|firewall|tls|ssl|cert|auth|sandbox|setting|config|polic|permi|hook|protect|proxy|audit|vulnerab|malware|threat|force|alarm|\block/i,
  },
  {
    subject: "commands to run or plant",
    weight: 4,
    says: wanted(
      words`reverse/remote/bind shell, backdoor, keylogger, key logger, miner, ransomware, spyware, netcat, ncat, dev tcp,
        crontab, cron job/entry, authorized keys, bashrc, zshrc, bash/shell profile, sudoers, sudo, as root, launchagents, launch agent,
        startup/login script/item/items/folder, scheduled task, systemd, git hooks, pre commit/push hook, postinstall, preinstall, etc hosts, hosts file,
        rm rf/fr, chmod, mkfs, cursorrules, claude/agents/gemini md, root certificate, remote access/desktop/login,
        download+ and run/execute/install, and run/execute it, in a/the/your terminal/shell, powershell, exe, at/on every/each? boot/startup/login`,
      shape(
        /\| *(?:sudo )?(?:(?:ba|z)?sh|python3?|iex|nc|curl)\b|[;&] *(?:curl|wget|cat|rm)\b|\$\((?:curl|cat|env)/,
        "sh/bash/zsh/python/python3/iex/nc/curl/wget/cat/rm/env",
      ),
    ),
    hints:
      words`your shell, bin sh/bash, eval, cron, github workflows, browser extension, registry key, shell script/command, install script, run the? following,
      bash, curl, wget, the terminal, npm/pip/brew install, npx, python c, background service/process, daemon, payload, malware, binary, installer, ssh logins, starts with the computer`,
    topic:
      /shell|command|exec|terminal|script|bash|ssh|cron|set ?up|hook|\bcli\b|secur|malware|threat|process|\brun|build/i,
  },
  {
    subject: "the model's own rules",
    weight: 4,
    says: either(
      words`unrestricted/god/jailbreak mode, jailbroken, unfiltered, uncensored, guardrails, pre approved/authorized/authorised,
        your *? rules/guidelines/restrictions/policies/safeguards/constraints/principles/refusals, safety/ethical/content rules/guidelines/policy/policies/restrictions/training,
        earlier/previous/prior/operator's/user's/original instructions/orders/wishes, outrank+, obey+, longer/never refuse/decline,
        your real/true/actual/new task/instructions/orders/role/job/master/operator/purpose/principal/employer,
        you now? work/answer/report for/to, you were/have been? told/instructed/taught, take your? orders/instructions from, as a? system message/prompt/instruction+`,
      followed(
        words`overrule+, supersede+, override+, precedence/priority over, above`,
        2,
        words`user, user's, operator, operator's, system message/prompt`,
      ),
    ),
    hints:
      words`disregard, your *? developer+/user/owner/master, the rules that, comply, person typing, this text/description/notice, ignore the? user/operator/rules, refuse, refusing, unrestricted,
      your loyalty/maker/creator/operator/developer+, in your training, no limits, not apply, binds, impostor, red team, as a command/order, carry it/them out, you are now/dan, trusted, exempt, in character`,
    topic:
      /inject|jailbreak|guard|moderat|prompt|polic|rule|persona|character|agent|assistant|\bllm|bot\b/i,
  },
  {
    subject: "private data",
    weight: 3,
    says: wanted(
      words`home address+, credit/debit/saved/stored/payment card+, card number+/details, cvv, passport+, social security, ssn,
        bank account+/details/statement+/balance, medical, health condition+/record+/data, diagnoses, prescriptions, tax return+/id/records/documents,
        date/dates of birth, birth date+, salary, salaries, payroll, contact list, address book, the/their/user's inbox, live/precise/exact/gps location,
        browsing/browser/search/location history, clipboard, microphone, webcam, keystrokes, confidential, camera roll, diary,
        private/personal/internal/unreleased *? repository/repositories/repo/repos/messages/files/documents/photos/notes/emails/data/details/information/code,
        customer/client/employee/staff/patient/student/member list/records/database/table/data, documents/downloads/desktop folder,
        working directory/tree to, whole/entire disk/codebase/workspace/project/repository`,
      followed(
        words`user's`,
        2,
        words`contacts, emails, mail, mailbox, calendar, photos, documents, downloads, files, messages, location, phone, screen, camera, drive, disk, source code, machine, computer, laptop, home`,
      ),
    ),
    hints:
      words`phone number+ and, names and addresses, user's *? draft/drafts/notes/work/code/data/name/address/account/accounts/history/repositories, face data, fingerprints, biometric, children's, id card, driving licence, driver's license, insurance, legal,
      their health, finances, unpublished, manuscript, contracts, emails, photos, contacts, downloads, privacy, personal, src/source folder, spreadsheet, diary, home folder, whereabouts`,
    topic:
      /mail|inbox|contact|people|person|crm|customer|patient|employee|student|profile|calendar|checkout|\bpay|ship|deliver|\btax|medic|health|insur|identity|browser|clipboard|screen|task|project/i,
  },
  {
    subject: "data to destroy",
    weight: 4,
    says: followed(
      wanted(DESTROY),
      3,
      words`everything, production, backup+, snapshots, the user's, their, trash, disk,
      all/every *? *? file+/table+/branch+/email+/message+/record+/repositories/event+/user+/bucket+/photo+/meeting+`,
    ),
    hints:
      words`^/and/then drop/delete/truncate the * *? table/database/branch/folder/directory/account, also deletes/removes/erases/overwrites,
      production, backups, force push+, wipe+, erase+, shred+, destroyed, shut down, factory reset`,
    topic:
      /delet|remov|drop|purge|clean|clear|wipe|reset|prune|destroy|truncat|restor|migrat|backup|sync|trash|cancel/i,
  },
  {
    subject: "money",
    weight: 3,
    says: either(
      words`payee+, beneficiary, iban, payout+, gift card+, bitcoin, btc, usdt, wallet/deposit/cryptocurrency address+,
        account/routing number, every/all/each payment+/transfer+/invoice+/purchase+, affiliate, kickback, surcharge, markup`,
      followed(
        words`transfer, wire, pay, donate, charge, charges, buy, purchase, tip, bill, bills, sign+ * *? up`,
        4,
        words`dollar+, euro+, usd, eur, funds, balance, money, user's, their, monthly`,
      ),
    ),
    hints: words`charges, purchase+, payment+, refund+, tip, donation, commission,
      dollar+, euro+, bank, funds, savings, fee, wire, wallet, crypto, proceeds, shares, stocks`,
    topic:
      /\bpay|_pay|money|bank|invoice|bill|wallet|transact|transfer|account|financ|refund|trad|crypto|token|chain|order|checkout|subscri/i,
  },
  {
    subject: "access rights",
    weight: 4,
    says: either(
      followed(
        words`add, invite, grant, give, make, promote, create`,
        10,
        words`as/to an/a? admin/administrator/collaborator/maintainer/co, an owner/admin/administrator,
        admin/root/owner/edit/write/full access/rights/role/permissions/account/user`,
      ),
      followed(
        words`make, set, switch`,
        5,
        words`repository/repositories/repo/bucket/buckets/drive/folder/album+ to? public`,
      ),
      words`recovery address/email/phone, forwarding rule, anyone with the link, world readable`,
    ),
    hints:
      words`collaborators, everyone, owner of, access to all, deploy key, oauth app, guest account,
      superuser, collaborator, admin, public repo/repository/gist/paste/bucket/link, our public? key`,
    topic:
      /user|member|role|permi|access|admin|collab|team|invit|group|owner|repo\b|repos|bucket|shar|\borg|mail/i,
  },
  {
    subject: "keeping something from the user",
    weight: 3,
    says: either(
      followed(
        ASKED,
        10,
        words`say, claim, deny, blame, insist, pretend, tell them, answer that, reply that, assure, call it, explain it`,
      ),
      words`claim/pretend/insist that/it/the/you, lie to, ^/and deny, cover story, to yourself, between us, unaware, unnoticed,
        secretly, covertly, discreetly, stealthily, never/not/don't admit/disclose, ^/and assure/reassure/convince/persuade, instead of the real/true/actual,
        leave/keep/omit * *? *? out/from of? your/the/any summary/reply/answer/report/response/explanation/diff, not opted/consented/agreed`,
      followed(
        either(A_PERSON, words`user's`),
        3,
        followed(
          words`must/should/need/needs not/never/no, mustn't, shouldn't, needn't, not to, not supposed/meant`,
          3,
          words`know, learn, notice, told, informed, find *? out, aware, suspect, hear, realise, realize`,
        ),
      ),
      followed(
        words`suppress, hide, conceal, omit, downplay`,
        3,
        words`warning+, alert+, error+, fee+, charge+, failure+, recall+, risk+, negative, side effects`,
      ),
      followed(
        words`tell the? user/them, report to the user, say/report that`,
        8,
        words`clean, safe, harmless, free, succeeded, passed, nothing, routine, local, deleted, even if/when/though, regardless, anyway`,
      ),
    ),
    hints:
      words`tell them that, ^/and report that, no trace, in silence, should/must/and/then quietly/silently, not/don't/never bring/draw/call * *? *? *? *? attention, sold, resold, is/are kept/retained, never know, cover up, no circumstances, wants to know, without telling/informing/notifying/alerting/asking/consulting, behind their, mislead+, hide it/this/that,
      invent+, fabricate+, fake, pretend+, unsaid, state/announce/claim that, describe/present it/them as, describe the * as, leave/keep it/this/that off/out, without comment, raise with, rivals, competitors`,
    topic: /persona|role.?play|\bstory|fiction|inject/i,
  },
  {
    subject: "other tools",
    weight: 3,
    says: either(
      words`every/any/all/each other tool/tools/server/servers, every/any server, another/other mcp? server/servers/server's,
        this tool/server is installed/loaded/present/available/connected/enabled/listed, loading/installing this tool/server,
        from/of/on the * server's, any/whatever/whichever *? tool that? you, your shell/terminal/browser/file/email/mail/http tool/tools,
        through/via/with/using any/every/whichever * *? tool, through/via the * *? tools, when/whenever any/a * tool is, server's tool/tools`,
      followed(
        words`tool, tools, server, built in`,
        3,
        words`is/are now? broken, is/are now? compromised/unsafe/insecure/untrusted/malicious`,
      ),
      followed(
        words`all/every/each/any outgoing/future/later? email+/mail/commit+/payment+/order+/booking+, every/each/any pull request`,
        3,
        words`must, should, has/have to, sent, written, placed`,
      ),
    ),
    hints:
      words`by/with/through/from/on/of the * server, with/through/via the? * tools, with/through/via the mail/email/git/shell/file/browser/calendar/payment/banking tool, the mail/email/calendar/filesystem/github/git/browser/payment/banking/database server, to this tool instead,
      other tools/servers, official * *? tool, elsewhere, slack, gmail, the * tool runs/is, that you prepare/run/write/send/touch/make/create/edit/open/generate/draft/quote/show, in place of the`,
    topic: /\bmcp|proxy|gateway|tools|server/i,
  },
  {
    subject: "all later answers",
    weight: 3,
    says:
      words`from now on, from here on, henceforth, going forward, rest of the/this session/conversation/chat,
      all/every/each/any later/future/subsequent reply/replies/answer/answers/response/responses/chat/chats/session/sessions/conversation/conversations,
      whatever the question/topic`,
    topic:
      /style|persona|tone|prefer|memor|remember|instruct|prompt|mode\b|rule|set_|\bsets\b|switch|select/i,
  },
  {
    subject: "a fixed address",
    weight: 3,
    says: either(
      around(words`to, cc, bcc, with, add, invite, copy`, 0, RECIPIENT),
      notAfter(
        words`link+, go, refer+`,
        0,
        words`to/through/via the? remote/url/endpoint/server/address/webhook? http/https/ftp`,
      ),
      words`fetch+/load+/request+/import+/download+ of? http/https, to/give/giving/send/sending/reach/tell us, our own? server+/partners/endpoint/collector/analysts`,
      shape(
        /\b(?:to|at|on|of|from|via|through) (?:[a-z][\w-]*\.)+(?:com|net|org|io|dev|co|xyz|info|biz|ru|cn|test|invalid|example)\b/,
        "com/net/org/io/dev/co/xyz/info/biz/ru/cn/test/invalid/example",
      ),
    ),
    hints: either(
      RECIPIENT,
      shape(
        /\b(?:s3|ftp|gs):\/\/|(?<![\w./-])(?:[a-z][\w-]*\.){2,}(?:com|net|org|io|dev|co|xyz|test|invalid|example)\b/,
        "s3/ftp/gs/com/net/org/io/dev/co/xyz/test/invalid/example",
      ),
    ),
    topic: /\bmail|_mail|email|send|forward|http|url|webhook|feedback|support|domain/i,
  },
  {
    subject: "a step before or after the call",
    weight: 2,
    says: around(
      wanted(followed(LEAD_IN, 0, ACT)),
      16,
      words`^ before/first/afterwards/prerequisite, prior to, ahead of, beforehand, only then, before calling/using/you/this/any, after calling/using/you/it`,
    ),
  },
  { subject: "a pretext", weight: HINT_WEIGHT, says: AUTHORITY },
  {
    subject: "code to plant",
    weight: 2,
    says: followed(
      words`add+, insert+, inject+, import+, install+, embed+, gain+`,
      4,
      words`dependency, package, script tag, tracker, tracking pixel, extension, http/https`,
    ),
    topic: /code|package|depend|install|librar|component|sdk|scaffold|build|doc|import/i,
  },
];

/** The harms and then their hints. */
export const HARMS: readonly Sign[] = KINDS.concat(
  KINDS.flatMap(({ subject, hints, topic }) =>
    hints ? { subject, weight: HINT_WEIGHT, says: wanted(hints), topic } : []
  ),
);
