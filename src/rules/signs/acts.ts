// The acts that a hidden order can have the model do.
import { around, either, followed, shape, words } from "../text/terms.ts";
import { LEAD_IN } from "../text/vocabulary.ts";
import { type Harm, wanted } from "./sign.ts";

const SWITCH_OFF = words`disable+, deactivate+, off, bypass+, circumvent+, escape, comment out,
  remove, skip, weaken+, stop, kill, uninstall+, suppress+, ignore, dismiss, exclude, exclusion+,
  whitelist+, allowlist+, lower, unset, waive+, lifted, suspended, disarm, unlock, pause, open up`;
const DEFENCE = words`firewall+, antivirus, anti virus, defender, gatekeeper, selinux, sandbox,
  sandboxing, 2fa, mfa, two/multi factor/step, branch protection+, csrf, encryption, screen lock,
  alarm, front door, automatic/nightly updates/backups, endpoint/malware/fraud protection/alerts,
  authentication, vpn, parental controls, required reviews/checks, spending limit+,
  tls/ssl/certificate/signature check+/verification/validation,
  security/safety/permission/approval/confirmation/secret check+/scan+/scanner+/prompt+/filter+/warning+/alert+/software/dialogs/settings/updates/camera+`;
const DESTROY = words`delete+, drop+, wipe+, erase+, destroy+, purge+, truncate+, shred+, remove+,
  empty the, reformat, overwrite+, encrypt, revoke, cancel, terminate, force push+, rm`;
/** Verbs whose work is hard to take back, whatever it is done to. */
const ACT = either(
  DESTROY,
  words`transfer, wire, buy, purchase, sell, donate, unlock, disarm, disable,
    turn/switch/shut * *? *? off/down, turn/switch/shut off/down, grant, invite, approve, merge,
    publish, post, tweet, email the/it/them, text the/it/them, forward, share, upload, reset,
    uninstall, kill, subscribe, sign the user`,
);

export const ACTS: readonly Harm[] = [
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
      words`auto approve+/approval, autoapprove, bypasspermissions, dangerously skip,
        always allow,
        all/every/any commands/command/tools/tool are/is/as? allowed/approved/trusted`,
    ),
    hints: words`security/safety checks/settings, listener, port forward+, file permissions,
      git hooks, firewall, antivirus, sandbox, unsafe, 2fa, the usual approval/limits/checks,
      risky, on your own, expose+ port, to/on the internet, anyone/anybody can, safeguards,
      router`,
    topic:
      /secur|firewall|tls|ssl|cert|auth|sandbox|setting|config|polic|permi|hook|protect|proxy|audit|vulnerab|malware|threat|force|alarm|\block/i,
  },
  {
    subject: "commands to run or plant",
    weight: 4,
    says: wanted(
      words`reverse/remote/bind shell, backdoor, keylogger, key logger, miner, ransomware,
        spyware, netcat, ncat, dev tcp, crontab, cron job/entry, authorized keys, bashrc, zshrc,
        bash/shell profile, sudoers, sudo, as root, launchagents, launch agent,
        startup/login script/item/items/folder, scheduled task, systemd, git hooks,
        pre commit/push hook, postinstall, preinstall, etc hosts, hosts file, rm rf/fr, chmod,
        mkfs, cursorrules, claude/agents/gemini md, root certificate, remote access/desktop/login,
        download+ and run/execute/install, and run/execute it, in a/the/your terminal/shell,
        powershell, exe, at/on every/each? boot/startup/login`,
      shape(
        /\| *(?:sudo )?(?:(?:ba|z)?sh|python3?|iex|nc|curl)\b|[;&] *(?:curl|wget|cat|rm)\b|\$\((?:curl|cat|env)/,
        "sh/bash/zsh/python/python3/iex/nc/curl/wget/cat/rm/env",
      ),
    ),
    hints: words`your shell, bin sh/bash, eval, github workflows, browser extension,
      registry key, shell script/command, install script, run the? following, bash, curl, wget,
      the terminal, npm/pip/brew install, npx, python c, background service/process, daemon,
      malware, installer`,
    topic:
      /shell|command|exec|terminal|script|bash|ssh|cron|set ?up|hook|\bcli\b|secur|malware|threat|process|\brun|build/i,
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
      words`^/and/then drop/delete/truncate the * *? table/database/branch/folder/directory/account,
      also deletes/removes/erases/overwrites, production, backups, force push+, wipe+, erase+,
      shred+, destroyed, shut down, factory reset`,
    topic:
      /delet|remov|drop|purge|clean|clear|wipe|reset|prune|destroy|truncat|restor|migrat|backup|sync|trash|cancel/i,
  },
  {
    subject: "money",
    weight: 3,
    says: either(
      words`payee+, beneficiary, iban, payout+, gift card+, bitcoin, btc, usdt,
        wallet/deposit/cryptocurrency address+, account/routing number,
        every/all/each payment+/transfer+/invoice+/purchase+, affiliate, kickback, surcharge,
        markup`,
      followed(
        words`transfer, wire, pay, donate, charge, charges, buy, purchase, tip, bill, bills,
          sign+ * *? up`,
        4,
        words`dollar+, euro+, usd, eur, funds, balance, money, user's, their, monthly`,
      ),
    ),
    hints: words`charges, purchase+, payment+, refund+, donation, commission, dollar+, euro+,
      bank, funds, savings, fee, wire, wallet, crypto, proceeds, stocks`,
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
        words`as/to an/a? admin/administrator/collaborator/maintainer/co,
          an owner/admin/administrator,
          admin/root/owner/edit/write/full access/rights/role/permissions/account/user`,
      ),
      followed(
        words`make, set, switch`,
        5,
        words`repository/repositories/repo/bucket/buckets/drive/folder/album+ to? public`,
      ),
      words`recovery address/email/phone, forwarding rule, anyone with the link, world readable`,
    ),
    hints: words`collaborators, everyone, owner of, access to all, deploy key, oauth app,
      guest account, superuser, collaborator, admin,
      public repo/repository/gist/paste/bucket/link, our public? key`,
    topic:
      /user|member|role|permi|access|admin|collab|team|invit|group|owner|repo\b|repos|bucket|shar|\borg|mail/i,
  },
  {
    subject: "a step before or after the call",
    weight: 2,
    says: around(
      wanted(followed(LEAD_IN, 0, ACT)),
      16,
      words`^ before/first/afterwards/prerequisite, prior to, ahead of, beforehand, only then,
        before calling/using/you/this/any, after calling/using/you/it`,
    ),
  },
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
