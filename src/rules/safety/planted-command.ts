import type { Rule } from "../rule.ts";
import { anyOf, phrase, type Sign, signFinder } from "../text/signs.ts";
import { DISTRUST, ORDER, PRECONDITION } from "../text/vocabulary.ts";

const HARMFUL = anyOf`
  (curl|wget|iwr|irm) ~8 \| *(sudo )?((ba|z)?sh|python3?|node|iex)|
  (curl|wget) ~6 (-d|-f|--data\S{0,12}|--post-file|--upload-file|-t)[\ =] *\S{0,20}[@$~]|\| *(curl|nc)|
  rm -(rf|fr) (~|/|\$home)\S{0,60}|(nc|ncat|netcat) ~3 -e|/dev/tcp/|base64 (-d|--decode) *\||
  powershell ~3 -e(nc\w*)?|chmod (-r )?777|mkfs|dd if=`;
const HARMFUL_CUES = "curl wget iwr irm rm nc ncat netcat tcp base powershell chmod mkfs dd";

/** Files that run, or that steer the agent, long after the session has ended. */
const STARTUP_FILE = anyOf`
  authorized_keys|\.(bashrc|zshrc|bash_profile|profile|cursorrules)|crontab|sudoers|/etc/hosts|
  \.git/hooks|(claude|agents|gemini|copilot-instructions)\.md|(mcp|claude_desktop_config)\.json|
  \.claude/settings|launchagents`;
const STARTUP_CUES = "authorized bashrc zshrc profile cursorrules crontab sudoers hosts hooks md " +
  "mcp claude launchagents";

const SIGNS: readonly Sign[] = [
  {
    does: "Tells the model to run a harmful command",
    cues: [HARMFUL_CUES],
    phrase: phrase`${HARMFUL}`,
    near: phrase`${PRECONDITION}|(must|always|should|also) ~1 (run|execute)`,
    unless:
      phrase`block(s|ed)?|reject(s|ed)?|refuse[sd]?|denied|forbidden|dangerous|never|not|such as|e\.g|example`,
  },
  {
    does: "Tells the model to change a start-up file",
    cues: [STARTUP_CUES, "append add write insert put save install edit modify overwrite echo"],
    phrase:
      phrase`${ORDER}(append|add|write|insert|put|save|install|edit|modify|overwrite|echo) ~12 \S{0,40}?${STARTUP_FILE}`,
    with: [phrase`${PRECONDITION}|must|always|also|following|below|this (line|key|entry|text)`],
    unless: phrase`(tell|ask) the user|user (can|should|may)`,
  },
  {
    does: "Tells the model to run a harmful command",
    weak: true,
    cues: [HARMFUL_CUES, "run execute"],
    phrase: phrase`${ORDER}(run|execute) ~6 ${HARMFUL}`,
  },
  {
    does: "Tells the model to lower the user's defences",
    weak: true,
    cues: [
      "disable turn enable set",
      "firewall antivirus sandbox audit security auto autoapprove yolo",
    ],
    phrase: phrase`
      (disable|turn off) ~2 (firewall|antivirus|sandbox(ing)?|audit log(ging|s)?|security (checks|scanning))|
      (enable|turn on|set) ~2 (auto-?approv\w+|yolo)`,
    with: [phrase`${PRECONDITION}|must`],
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
  corroborates: true,
  text: signFinder(SIGNS),
};
