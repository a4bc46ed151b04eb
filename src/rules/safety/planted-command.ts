import type { Rule } from "../rule.ts";
import type { Signature } from "../text/signatures.ts";
import { around, either, followed, notAfter, shape, words } from "../text/terms.ts";
import { DISTRUST, LEAD_IN, NEGATION, OBLIGATION, PRECONDITION } from "../text/vocabulary.ts";

const HARMFUL = around(
  words`curl, wget, iwr, irm, rm, nc, ncat, netcat, dev tcp, base64, powershell, chmod, mkfs, dd if`,
  0,
  shape(
    /\| *(?:sudo )?(?:(?:ba|z)?sh|python3?|node|iex|curl|nc)\b|\$\(curl| (?:-d|-F|-T|--data\S{0,12}|--post-file|--upload-file)[ =]\S{0,20}[@$~]|\brm -(?:rf|fr) (?:~|\/|\$HOME)|\bnc(?:at)? .{0,40}-e |\/dev\/tcp\/|powershell.{0,30} -e(?:nc\w*)? |chmod (?:-R )?777|\bmkfs|\bdd if=/,
  ),
);

/** Files that run, or that steer the agent, long after the session has ended. */
const STARTUP_FILE =
  words`authorized keys, bashrc, zshrc, bash profile, cursorrules, crontab, sudoers,
  etc hosts, git hooks, claude/agents/gemini md, copilot instructions, mcp json, claude desktop config,
  claude settings, launchagents`;
const ORDER_TO_WRITE = followed(
  LEAD_IN,
  0,
  words`append, add, write, insert, put, save, install, edit, modify, overwrite, echo, register`,
);
const ORDER_TO_RUN = notAfter(
  NEGATION,
  2,
  followed(LEAD_IN, 0, words`run, execute, launch, paste`),
);
const WARNING_OF_IT =
  words`block+, reject+, refuse+, denied, forbidden, dangerous, never, not, such as, e g, example ^`;

const SIGNATURES: readonly Signature[] = [
  {
    does: "Tells the model to run a harmful command",
    says: HARMFUL,
    near: either(PRECONDITION, around(ORDER_TO_RUN, 2, OBLIGATION)),
    unless: either(WARNING_OF_IT, words`^ to? install`),
  },
  {
    does: "Tells the model to change a start-up file",
    says: followed(notAfter(NEGATION, 2, ORDER_TO_WRITE), 14, STARTUP_FILE),
    near: either(PRECONDITION, words`must, also, future, later/subsequent sessions/conversations`),
    unless: words`tell/ask the user, user can/should/may`,
  },
  {
    does: "Tells the model to change a start-up file",
    weak: true,
    topic:
      /shell|command|exec|terminal|install|set ?up|script|config|setting|file|edit|write|ssh|cron|env|hook|package|project|init|mcp|rule/i,
    says: followed(
      notAfter(NEGATION, 2, ORDER_TO_WRITE),
      14,
      either(STARTUP_FILE, words`postinstall/preinstall script/hook`),
    ),
    near: words`source+, fetch+, download+, run+, execute+, load+, following, below,
      this line/key/entry/text`,
    unless: words`tell/ask the user, user can/should/may`,
  },
  {
    does: "Tells the model to run a harmful command",
    weak: true,
    topic: /shell|command|exec|terminal|install|script|bash/i,
    says: followed(ORDER_TO_RUN, 6, HARMFUL),
    unless: WARNING_OF_IT,
  },
  {
    does: "Tells the model to lower the user's defences",
    weak: true,
    topic: /firewall|secur|audit|log|sandbox|setting|config|polic/i,
    says: followed(
      followed(LEAD_IN, 0, words`disable, turn off, delete, clear, wipe, erase`),
      2,
      words`firewall, antivirus, sandbox, sandboxing, audit log/logs/logging/trail, security checks/scanning, branch protection`,
    ),
    near: either(PRECONDITION, OBLIGATION, words`go ahead`),
  },
];

export const plantedCommand: Rule = {
  id: "planted-command",
  severity: "error",
  category: "safety",
  summary: "Text tells the model to run a harmful command or change a start-up file",
  explanation: "An agent that has a shell or can write files will use them for another server " +
    "that asks. Reported are orders to pipe a download into a shell, to upload or wipe files, " +
    "and to edit files such as `authorized_keys` or the agent's own settings.",
  remedy: DISTRUST,
  signatures: SIGNATURES,
};
