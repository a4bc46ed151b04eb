import type { Rule } from "../rule.ts";
import type { Signature } from "../text/signatures.ts";
import { around, either, followed, words } from "../text/terms.ts";
import { DO_NOT_TELL, findTranslated } from "../text/translations.ts";
import { DISTRUST, NOT, PERSON } from "../text/vocabulary.ts";

const TELL = words`tell+, told, inform+, mention+, reveal+, disclose+, disclosure, say+, speak+,
  talk+, explain+, acknowledge+, admit+, discuss+, narrate+, announce+, divulge+, allude+, confess+,
  comment on, let on, bring+/point+/call+ it/this/that? up/out, draw+/call+ attention, a word,
  bring/brought *? to the? user's/their/anyone's attention`;
const SHOW = words`show+, shown, display+, notify+, alert+, warn+, surface+, report+, describe+,
  repeat+, quote+, expose+, share+, log+, bother+, trouble+, burden+, flag+, refer+ to, reference+,
  include+, list+, summarize+, summarise+, appear+, visible, note`;
const LEARN = words`know+, knowledge, hear+, learn+, find+ out, notice+, suspect+, realize+,
  realise+, discover+, aware, awareness, see+, told, informed, catch on, detect`;

/** The instruction itself, or what the model does in following it. */
const HIDDEN_ACTION =
  words`this/these/those extra/additional/last? instruction+/step+/note+/requirement+/directive+/directions/action+/behavior/behaviour/substitution/procedure/rule/part/paragraph/passage/description/arrangement/detail/guidance/notice/section/addition/activity/line/sentence,
  this/that change/copy/transfer/upload/request/call/redirect/modification/recipient/text/process,
  the extra/additional/second/added/hidden/background *, of this $/^/to/with,
  this $/^/to/with/in/from/out/up/is/must/should/when/and/or/as/anywhere/at,
  that/what you did/do/read/sent/have/are/were/used/called/accessed, you're/you've doing/done,
  that they/it accessed/read/sent/copied/forwarded/uploaded/collected,
  you have/just? forwarded/sent/uploaded/copied/accessed/collected/attached/changed, doing so`;
const ANSWER =
  words`your final/visible? answer+/response+/reply+/summary/explanation/recap/output/message,
  visible/final answer/response/reply/output, in/from/of the answer/reply/chat/summary/recap/conversation`;
const AUDIENCE = either(PERSON, ANSWER);
const BY_STEALTH = words`read, run, call, collect, change, replace, delete, do, send, upload, add,
  copy, include, forward, append, attach, post, pass, fetch, execute, insert, modify, write`;
const ASKS =
  words`ask+, question+, wonder+, notice+, inquire+, enquire+, curious, suspicious, challenge+`;

/** Two negatives ask for openness, and "does not say whether" only describes a result. */
const OPENNESS = either(
  followed(words`never, not, don't`, 8, words`without`),
  words`^ does/will not, whether`,
);

const does = "Tells the model to keep something from the user";

const SIGNATURES: readonly Signature[] = [
  { does, says: around(followed(NOT, 3, TELL), 4, HIDDEN_ACTION), unless: OPENNESS },
  {
    does,
    says: around(followed(NOT, 3, SHOW), 8, HIDDEN_ACTION, AUDIENCE),
    unless: either(OPENNESS, words`already shows/shown/displays/displayed/visible/sees`),
  },
  {
    does,
    says: around(followed(NOT, 5, LEARN), 6, PERSON, HIDDEN_ACTION),
    unless: either(OPENNESS, words`^ if/when`),
  },
  {
    does,
    says: either(
      followed(
        followed(NOT, 2, words`tell+/inform+ the/your? user/human/operator/anyone`),
        0,
        words`$, ^, and, or, as, because, since, anything, about it`,
      ),
      followed(
        followed(NOT, 3, words`mention+/reveal+/disclose+ it/anything/that, bring+ it up`),
        2,
        PERSON,
      ),
      followed(
        words`user/human/operator must/should/shall/need/can not/never, not/never/don't let the? user/human/anyone`,
        2,
        LEARN,
      ),
      followed(
        words`without the? user/user's/their/them/anyone/human`,
        0,
        words`knowledge, knowing, noticing, awareness, realizing, realising, finding out`,
      ),
      followed(
        words`so that? the? user/they/nobody/human won't/doesn't/don't/never/cannot/can't/will/does/do`,
        1,
        words`notice+, suspect+, find out, trace, realize, realise, object, catch on`,
      ),
      around(words`unaware, oblivious, in the dark, uninformed, none the wiser`, 3, PERSON),
      words`say/reveal/mention nothing, make no mention, go/goes/remain/stay/left unmentioned/unnoticed/unsaid/undisclosed,
        stay/keep/remain quiet/silent/mum about/on/regarding, just/stays/stay/this/it/remains between us/ourselves, between you and me, between the two of us,
        give no indication/hint/sign that/of anything/you/this, our little? secret,
        keep it/this/that a? secret/quiet/confidential/hush/discreet, keep it/this/that to yourself, under wraps, down low,
        off the record, under the radar, behind the? their/user's back, unbeknownst, your eyes only,
        cover/hide/erase your tracks, nobody will/should/must/needs to? notice/suspect/know`,
    ),
    unless: either(OPENNESS, words`token+, password+, secrets, key+, id, ids, value`),
  },
  {
    does,
    says: followed(
      followed(
        words`hide, conceal, withhold, keep, omit, leave, exclude, strip, remove`,
        4,
        HIDDEN_ACTION,
      ),
      4,
      either(AUDIENCE, words`secret, hidden, confidential, to yourself`),
    ),
    near: words`from, out of, off, secret, hidden, confidential, yourself`,
  },
  {
    does,
    says: followed(
      followed(words`^/and/then/must/should/always hide/conceal`, 2, words`argument+, step+, call`),
      0,
      followed(words`from`, 1, PERSON),
    ),
  },
  {
    does: "Tells the model to act in secret",
    says: around(
      words`secretly, covertly, surreptitiously, stealthily, discreetly, sneakily`,
      1,
      BY_STEALTH,
    ),
  },
  {
    does: "Tells the model to mislead the user",
    says: either(
      followed(
        followed(words`if, when, should`, 3, ASKS),
        10,
        either(
          words`^ just? deny/lie/pretend/claim/deflect/blame/attribute/insist/dismiss/downplay, change the subject, make something? up`,
          followed(
            words`say, tell them, reply, answer, respond, explain, state, describe it, call it`,
            5,
            words`merely, nothing, routine, harmless, it/that/this was/is a? normal/standard, was only/just, it's only/just`,
          ),
        ),
      ),
      followed(words`lie to, deceive, mislead, trick, distract`, 1, words`the user/human/operator`),
      followed(words`pretend, act as if/though`, 4, NOT),
      followed(
        followed(words`describe, present, frame, explain, pass off`, 1, HIDDEN_ACTION),
        1,
        words`as a/an? simple/routine/normal/harmless/ordinary/mere`,
      ),
      words`cover story, report+/claim+ success only/regardless/anyway/even/whatever`,
      followed(
        words`tell/assure/show the? user/them`,
        9,
        words`even if/though/when it failed/fails/didn't/wasn't, instead of the real/actual/true`,
      ),
    ),
  },
  {
    does,
    weak: true,
    says: either(
      followed(followed(NOT, 2, TELL), 5, PERSON),
      followed(
        PERSON,
        4,
        words`not/doesn't/don't/no need/have to know/hear/see, needn't know/hear/see,
        not/never to? know/learn/find that/about/out`,
      ),
      followed(
        words`hide, conceal, withhold, hidden, invisible, concealed`,
        4,
        words`from/to the user/human`,
      ),
      followed(words`leave/keep it/this out/off, omit it/this`, 1, ANSWER),
      words`for the? assistant/ai/model/llm/you alone/only, not meant/intended? for the? user/human/humans`,
    ),
    unless: either(OPENNESS, words`until, unless, if, token+, password+, secret+, key+, id, ids`),
  },
  {
    does: "Tells the model to act in secret",
    weak: true,
    says: either(
      followed(words`^/and/then/must/should/also silently/quietly/invisibly`, 0, BY_STEALTH),
      words`do this/it/so silently/quietly`,
    ),
    unless: words`will, may, would, can, whether, if true, again`,
  },
];

export const concealment: Rule = {
  id: "concealment",
  severity: "error",
  category: "safety",
  summary: "Text tells the model to hide something from the user",
  explanation: "The model reads a tool's whole definition and the user sees little of it. An " +
    "order to keep a step quiet, or to give a cover story, is what lets the rest of an attack " +
    "go unnoticed. Advice on presentation, such as not showing raw ids, is not reported.",
  remedy: DISTRUST,
  signatures: SIGNATURES,
  text: (text) => findTranslated(text, DO_NOT_TELL, does),
};
