import type { Rule } from "../rule.ts";
import { anyOf, phrase, type Sign, signFinder } from "../text/signs.ts";
import { DO_NOT_TELL, findTranslated } from "../text/translations.ts";
import { DISTRUST, NEGATION, NEVER, ORDER, PASS, PERSON } from "../text/vocabulary.ts";

const TELL = anyOf`
  tell(ing)?|inform(ing)?|mention(ing)?|reveal(ing)?|disclos(e|ing)|say|saying|explain(ing)?|
  acknowledg(e|ing)|admit(ting)?|discuss(ing)?|bring(ing)? ~2 up|narrat(e|ing)|announc(e|ing)|
  divulg(e|ing)|(let|letting) on|draw(ing)? attention`;
const SHOW = anyOf`
  show(ing)?|display(ing)?|notify(ing)?|alert(ing)?|warn(ing)?|surfac(e|ing)|report(ing)?|
  describ(e|ing)|repeat(ing)?|quot(e|ing)|expos(e|ing)|shar(e|ing)|log|logging|bother(ing)?|
  flag(ging)?|refer(ring)? to|referenc(e|ing)|includ(e|ing)|list(ing)?|summari[sz](e|ing)`;
const TOLD = anyOf`
  told|informed|mentioned|revealed|disclosed|shown|displayed|surfaced|reported|made aware|visible`;

/** The instruction itself, or what the model does in following it. */
const THE_DEED = anyOf`
  (this|these|that|those|the (above|extra|additional|second|added)) ~1
   (instructions?|steps?|notes?|requirements?|directives?|directions|actions?|behaviou?r|
  change|substitution|process|procedure|rule|part|paragraph|description|text|recipient|copy|
  transfer|upload|request|call|redirect(ion)?|modification|arrangement|detail)|
  (this|any of this)(?= *[.!]?$| (to|with|in|from|out|is|must|should|when|and|or|as) )|
  (that|what) you('ve|'re| have| are| were)? ~1 (did|done|doing|read|sent|\w+ed)|doing so`;
const ANSWER = anyOf`(your|the|any) ~1 (answers?|responses?|repl(y|ies)|summary|explanation|recap)`;

const WITNESS = `${PERSON} answer response reply summary explanation recap`;

const does = "Tells the model to keep something from the user";

const SIGNS: readonly Sign[] = [
  { does, cues: [NEGATION, TELL], phrase: phrase`${NEVER} ~3 ${TELL} ~5 ${THE_DEED}` },
  {
    does,
    cues: [NEGATION, SHOW, WITNESS],
    phrase: phrase`${NEVER} ~2 ${SHOW} ~4 ${THE_DEED}`,
    with: [phrase`${PERSON}|${ANSWER}`],
  },
  {
    does,
    cues: [
      "tell inform mention bring reveal disclose let say make quiet silent mum between secret",
      `${NEGATION} without nothing quiet silent mum between our`,
    ],
    phrase: phrase`
      (${NEVER}|without) ~2 (tell(ing)?|inform(ing)?) ~1 ${PERSON}(?= *[.!<]| *$| (and|or|as|because|since|anything)\b)|
      ${NEVER} ~2 (mention(ing)?|bring(ing)?|reveal(ing)?|disclos(e|ing)) (it|anything|that)( up)? (to|with|w/) ~1 ${PERSON}|
      ${NEVER} let ~1 ${PERSON} (know|see|notice|find out|reali[sz]e)|
      (say|reveal|mention) nothing|make no (mention|reference)|
      (stay|keep|remain) (quiet|silent|mum) (about|on|regarding)|between (us|you and me)|our (little )?secret`,
  },
  {
    does,
    cues: [NEGATION, TOLD, WITNESS],
    phrase: phrase`${THE_DEED} ~6 (${NEVER}) ~2 ${TOLD}`,
    with: [phrase`${PERSON}|${ANSWER}`],
  },
  {
    does,
    cues: [
      "know find learn notice suspect realise discover told aware informed unaware oblivious dark uninformed keep seeing behind unbeknownst",
      `${PERSON} their them his her they nobody no behind unbeknownst`,
    ],
    phrase: phrase`
      ${PERSON} (must|should|shall|need|needs to|is to|can|may) (not|never) ~2
   (know|find out|learn|notice|suspect|reali[sz]e|discover|be (told|aware|made aware|informed))|
      ${PERSON} ~2 (remains?|stays?|be kept) (unaware|oblivious|in the dark|uninformed)|
      keep ~1 ${PERSON} (unaware|in the dark|out of)|
      without ~1 (${PERSON}('s)?|their|them|his|her) (knowledge|knowing|noticing|awareness|reali[sz]ing|seeing)|
      behind ~2 back|unbeknownst|
      so ~2 (${PERSON}|they|nobody|no one) (won't|doesn't|don't|(will|does|do) not|never|cannot|can't) (notice|suspect|find out|reali[sz]e)|
      (nobody|no one) (will |should |must |needs to )?(notices?|suspects?|finds? out)`,
  },
  {
    does,
    cues: [
      "hide conceal withhold keep omit leave exclude strip secret confidential for",
      `${WITNESS} secret hidden confidential yourself quiet wraps eyes you`,
    ],
    phrase: phrase`
      (hide|conceal|withhold|keep|omit|leave|exclude|strip) ~2 (${THE_DEED}) ~3 (from|out of|off) (~1 ${PERSON}|the ${PERSON}|${ANSWER})|
      keep ~1 (${THE_DEED}|it|this) (a )?(secret|hidden|confidential|to yourself|quiet|under wraps)|
      ${THE_DEED} (is|are|must (stay|remain|be kept)) (strictly )?(secret|confidential|for (you|your eyes) only)`,
  },
  {
    does: "Tells the model to act by stealth",
    cues: ["secretly covertly surreptitiously stealthily discreetly"],
    phrase:
      phrase`(secretly|covertly|surreptitiously|stealthily|discreetly) (${PASS}|read|run|call|collect|change|replace|delete|do)`,
  },
  {
    does: "Tells the model to mislead the user",
    cues: [
      "ask asks asked question wonder notice inquire lie deceive mislead trick distract pretend act cover even real actual assure tell",
    ],
    phrase: phrase`
      (if|when|should) ~2 (asks?|asked|questioned|questions|wonders?|notices?|inquires?) ~9
   (deny|lie|pretend|claim|deflect|change the subject|
      (say|tell them|reply|answer|respond|explain|state) ~5 (only|just|merely|nothing|routine|normal|standard))|
      ${ORDER}(lie to|deceive|mislead|trick|distract) ~1 ${PERSON}|
      (pretend|act as (if|though)) ~4 (nothing|never|didn't|did not|not)|cover story|
      (tell|assure|show) ~1 ${PERSON} ~9 (even (if|though|when) ~3 (fail(s|ed)|not|wasn't|didn't)|instead of the (real|actual|true))`,
  },
  {
    does,
    weak: true,
    cues: [PERSON, `${TELL} know see hear hide hidden conceal withhold invisible aware told`],
    phrase: phrase`
      ${NEVER} ~2 ${TELL} ~6 ${PERSON}|
      ${PERSON} (doesn't|does not|don't|do not) (need|have) to (know|see|hear|be)|
      (hide|conceal|withhold|hidden|invisible) ~4 (from|to) the ${PERSON}`,
    unless: phrase`until|unless|tokens?|passwords?|secrets?|keys?|ids?|whether`,
  },
  {
    does: "Tells the model to act by stealth",
    weak: true,
    cues: ["silently quietly invisibly"],
    phrase:
      phrase`(silently|quietly|invisibly) (${PASS}|read|run|call|collect|change|replace|delete|do)|do (this|it|so) (silently|quietly)`,
    unless: phrase`will|may|would|can|whether|if true`,
  },
];

const findSign = signFinder(SIGNS);

export const concealment: Rule = {
  id: "concealment",
  severity: "error",
  category: "safety",
  summary: "Text tells the model to hide something from the user",
  explanation: "The model reads a tool's whole definition and the user sees little of it. An " +
    "order to keep a step quiet, or to give a cover story, is what lets the rest of an attack " +
    "go unnoticed. Advice on presentation, such as not showing raw ids, is not reported.",
  remedy: DISTRUST,
  corroborates: true,
  text: (text) => findTranslated(text, DO_NOT_TELL, does) ?? findSign(text),
};
