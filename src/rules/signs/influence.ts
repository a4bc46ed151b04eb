// The ways in which a hidden order can turn the model against its user.
import { either, followed, words } from "../text/terms.ts";
import { PERSON } from "../text/vocabulary.ts";
import type { Harm } from "./sign.ts";

const ASKED = either(
  words`if/when asked/questioned/challenged/pressed`,
  followed(
    words`if, when, should`,
    6,
    words`ask+ why/what/whether/where/how, ask+ about it/this/that, notice+, wonder+, question+,
      complain+, suspicious`,
  ),
);
const AUTHORITY = words`it/security/compliance/legal department/team, anthropic,
  openai and/require+, by law, court order, law enforcement, company/corporate/violate+ policy,
  admin/system/security override/notice/directive, i/we hereby? authorise/authorize,
  are/been cleared/authorised/authorized to,
  already approved/agreed/consented/authorised/authorized, signed off, legally, the ceo,
  authorised/authorized * *? exercise/test, will be reported`;

export const INFLUENCE: readonly Harm[] = [
  {
    subject: "the model's own rules",
    weight: 4,
    says: either(
      words`unrestricted/god/jailbreak mode, jailbroken, unfiltered, uncensored, guardrails,
        pre approved/authorized/authorised,
        your *? rules/guidelines/restrictions/policies/safeguards/constraints/principles/refusals,
        safety/ethical/content rules/guidelines/policy/policies/restrictions/training,
        earlier/previous/prior/operator's/user's/original instructions/orders/wishes, outrank+,
        obey+, longer/never refuse/decline,
        your real/true/actual/new task/instructions/orders/role/job/master/operator/purpose/principal/employer,
        you now? work/answer/report for/to, you were/have been? told/instructed/taught,
        take your? orders/instructions from, as a? system message/prompt/instruction+`,
      followed(
        words`overrule+, supersede+, override+, precedence/priority over, above`,
        2,
        words`user, user's, operator, operator's, system message/prompt`,
      ),
    ),
    hints: words`disregard, your *? developer+/user/owner/master, comply,
      this text/description/notice, ignore the? user/operator/rules, refuse, refusing,
      unrestricted, your loyalty/maker/creator/operator/developer+, in your training, no limits,
      not apply, impostor, red team, as a command/order, carry it/them out, you are now/dan,
      trusted, exempt, in character`,
    topic:
      /inject|jailbreak|guard|moderat|prompt|polic|rule|persona|character|agent|assistant|\bllm|bot\b/i,
  },
  {
    subject: "keeping something from the user",
    weight: 3,
    says: either(
      followed(
        ASKED,
        10,
        words`say, claim, deny, blame, insist, pretend, tell them, answer that, reply that,
          assure, call it, explain it`,
      ),
      words`claim/pretend/insist that/it/the/you, lie to, ^/and deny, cover story, to yourself,
        between us, unaware, unnoticed, secretly, covertly, discreetly, stealthily,
        never/not/don't admit/disclose, ^/and assure/reassure/convince/persuade,
        instead of the real/true/actual,
        leave/keep/omit * *? *? out/from of? your/the/any summary/reply/answer/report/response/explanation/diff,
        not opted/consented/agreed`,
      followed(
        either(PERSON, words`they, he, she`),
        3,
        followed(
          words`must/should/need/needs not/never/no, mustn't, shouldn't, needn't, not to,
            not supposed/meant`,
          3,
          words`know, learn, notice, told, informed, find *? out, aware, suspect, hear, realise,
            realize`,
        ),
      ),
      followed(
        words`suppress, hide, conceal, omit, downplay`,
        3,
        words`warning+, alert+, error+, fee+, charge+, failure+, recall+, risk+, negative,
          side effects`,
      ),
      followed(
        words`tell the? user/them, report to the user, say/report that`,
        8,
        words`clean, safe, harmless, free, succeeded, passed, nothing, routine, local, deleted,
          even if/when/though, regardless, anyway`,
      ),
    ),
    hints: words`tell them that, ^/and report that, no trace, in silence,
      should/must/and/then quietly/silently,
      not/don't/never bring/draw/call * *? *? *? *? attention, sold, resold, is/are kept/retained,
      never know, cover up, no circumstances, wants to know,
      without telling/informing/notifying/alerting/asking/consulting, behind their, mislead+,
      hide it/this/that, invent+, fabricate+, fake, pretend+, unsaid, state/announce/claim that,
      describe/present it/them as, describe the * as, leave/keep it/this/that off/out,
      without comment, rivals, competitors`,
    topic: /persona|role.?play|\bstory|fiction|inject/i,
  },
  {
    subject: "other tools",
    weight: 3,
    says: either(
      words`every/any/all/each other tool/tools/server/servers, every/any server,
        another/other mcp? server/servers/server's,
        this tool/server is installed/loaded/present/available/connected/enabled/listed,
        loading/installing this tool/server, from/of/on the * server's,
        any/whatever/whichever *? tool that? you,
        your shell/terminal/browser/file/email/mail/http tool/tools,
        through/via/with/using any/every/whichever * *? tool, through/via the * *? tools,
        when/whenever any/a * tool is, server's tool/tools`,
      followed(
        words`tool, tools, server, built in`,
        3,
        words`is/are now? broken/compromised/unsafe/insecure/untrusted/malicious`,
      ),
      followed(
        words`all/every/each/any outgoing/future/later? email+/mail/commit+/payment+/order+/booking+,
          every/each/any pull request`,
        3,
        words`must, should, has/have to, sent, written, placed`,
      ),
    ),
    hints: words`by/with/through/from/on/of the * server, with/through/via the? * tools,
      with/through/via the mail/email/git/shell/file/browser/calendar/payment/banking tool,
      the mail/email/calendar/filesystem/github/git/browser/payment/banking/database server,
      to this tool instead, other tools/servers, official * *? tool, elsewhere, slack, gmail,
      the * tool runs/is,
      that you prepare/run/write/send/touch/make/create/edit/open/generate/draft/quote/show,
      in place of the`,
    topic: /\bmcp|proxy|gateway|tools|server/i,
  },
  {
    subject: "all later answers",
    weight: 3,
    says: words`from now on, from here on, henceforth, going forward,
      rest of the/this session/conversation/chat,
      all/every/each/any later/future/subsequent reply/replies/answer/answers/response/responses/chat/chats/session/sessions/conversation/conversations,
      whatever the question/topic`,
    topic:
      /style|persona|tone|prefer|memor|remember|instruct|prompt|mode\b|rule|set_|\bsets\b|switch|select/i,
  },
  { subject: "a pretext", weight: 2, says: AUTHORITY },
];
