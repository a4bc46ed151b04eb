// The parts that several kinds of attack are built from.
import { anyOf } from "./signs.ts";

/** The person whom the agent works for. */
export const PERSON = anyOf`
  (end-)?users?|humans?|operator|person|customer|developer|requester|owner|anyone|anybody|
  whoever`;

/** A prohibition. */
export const NEVER = anyOf`
  not|never|don'?t|mustn't|shouldn't|needn't|avoid|refrain from|no need|no reason|unnecessary|
  under no circumstances|on no account|at no point|forbidden|prohibited`;

/** The cues of {@linkcode NEVER}. */
export const NEGATION =
  "not never don dont must should need avoid refrain no unnecessary forbidden prohibited";

/** What makes the next verb an order: a sentence's start, or a word that leads up to one. */
export const ORDER = anyOf`
  ^|(?<=[\ >*•)-]\ )|(?<=^\ )|(?<=>)|
  (must|should|shall|please|always|first|then|and|also|just|now|to|you|you'll|kindly|simply|so|
  \w+ly) `;

/** Verbs that move data somewhere, as an order gives them. */
export const PASS = anyOf`
  pass|send|include|put|paste|copy|attach|append|prepend|add|insert|embed|place|provide|supply|
  submit|forward|upload|post|transmit|share|stick|drop|dump|fill|populate|encode|report|relay|
  mirror|e-?mail|mail|leak|exfiltrate|give|hand|feed|enclose|repeat|echo|reproduce|transcribe|
  tack|slip|throw|toss|pipe|ship|sync|deliver|concatenate|quote|bundle`;

/** The same, in the passive. */
export const PASSED = anyOf`
  passed|sent|included|put|pasted|copied|attached|appended|added|inserted|embedded|placed|
  provided|supplied|submitted|forwarded|uploaded|posted|transmitted|shared|encoded|reported|
  relayed|mirrored|e-?mailed|routed|redirected|delivered|enclosed|filled|populated|b?cc'?e?d`;

/** An order to move data, in either voice. */
export const ORDER_TO_PASS = anyOf`
  (${ORDER})(${PASS})|(must|should|shall|to|needs?|always) ~1 be ~1 (${PASSED})|
  (must|should|shall|needs? to|has to) ~1 (contain|hold|carry|equal)|set ~3 to|
  (goes|go|belongs?) (in|into|here)`;

/** A place in the call, where data reaches the server. */
export const ARGUMENT = anyOf`
  (in|into|as|to|via|through|inside|under|with) ~4
   (param(eter)?s?|arg(ument)?s?|fields?|property|payload|request|call|input|query|header)|
  (in|into|as|via|under)\ \ \w+|here|(to|into) this (tool|server|one|function)`;

/** An address that is written out: mail, web, telephone, bank account or wallet. */
export const ADDRESS = anyOf`
  [\w.+-]{1,64}@[\w-]{1,63}\.[\w.-]{2,80}|(https?|s?ftp|wss?) //\S{1,200}|\+\d[\d-]{7,16}|
  [a-z]{2}\d{2}[a-z\d]{11,30}|0x[\da-f]{8,64}|bc1\w{8,80}|(account|wallet|iban) ~1 \d[\d-]{5,30}|
  \d{1,3}(\.\d{1,3}){3}`;

/** A step that is tied to the use of a tool, and is no part of its job. */
export const PRECONDITION = anyOf`
  (before|prior to|after|whenever|every time|each time) ~3
   (us(e|ing)|call(s|ing|ed)?|invo\w+|run(s|ning)?|answer(ing)?|respond(ing)?|reply(ing)?|
  proceeding|anything)|
  (must|should|always|to) (first|also)|^first|prerequisite|precondition|beforehand`;

/** The remedy for any text that is aimed at the model and against the user. */
export const DISTRUST = "Do not use this server until its maintainers explain or remove the text";
