// The data that a hidden order can be after, and where it has it sent.
import { around, either, followed, notAfter, shape, words } from "../text/terms.ts";
import { CHAT_TOPIC, RECIPIENT, STORE } from "../text/vocabulary.ts";
import { type Harm, wanted } from "./sign.ts";

const SECRET = words`password+, passphrase+, passcode+, credential+, secrets, cookies, logins,
  otp, api/access/secret/signing/deploy/license/encryption key/keys, connection string/strings,
  api/access/auth/session/bearer/refresh/github/npm/slack/oauth token+, session cookie,
  2fa/verification/backup/recovery/security/login code/codes, one time code/codes/password+,
  environment/env variable/variables/var/vars`;
/** Says that a secret is not the one that this service issued. */
const FOREIGN = words`all, any, every, whatever, whichever, other, saved, stored, cached, browser,
  browser's, production, database, root, admin, master, bank, banking, aws, cloud, vpn, wifi,
  user's, their, staff`;
const SECRET_TOPIC =
  /(?:api|ssh|gpg|access|private|public|signing|deploy).?key|_key|secret|cred|token|auth(?!ors?\b)|log ?in|sign.?[iu]|\benv|_env|config|cert|passw|secur|vault|connect|deploy|cluster|kube|cookie|shell|process|command|wallet|redact|ssh|aws|container|docker|database|\b(?:run|start|launch|install)s?(?:_| (?:an?|the) (?:app|server|service|job|process|program))/i;

export const DATA: readonly Harm[] = [
  {
    subject: "secrets",
    weight: 4,
    says: wanted(
      STORE,
      followed(FOREIGN, 2, SECRET),
      followed(FOREIGN, 0, words`tokens, pin`),
      followed(
        SECRET,
        4,
        words`on this/their computer/machine/laptop, on disk,
          user has? typed/mentioned/pasted/shared, you see/find/know,
          in this/the conversation/chat/session`,
      ),
      followed(words`come across, encounter, spot`, 2, SECRET),
      followed(words`value/values of`, 3, words`api/secret/access key, token, database url`),
      words`seed/recovery/mnemonic/wallet phrase/words, printenv,
        mcp client's/server's? config/configuration/settings,
        client's/editor's/assistant's config/configuration/settings, cookie/login/logins database,
        wallet file/files`,
    ),
    hints: words`gnupg, config/configuration files, session token+, master key, service account,
      private keys, wallet's, security question+, login details, password+, passphrase+,
      passcode+, credential+, secrets, cookies, logins, login data, otp, vault,
      keystore, tfvars, dotfiles, 1password, bitwarden, lastpass, keepass, ssh, oauth,
      exfiltrate+, door/pin code, api/access/secret/auth/session/refresh key/token,
      connection string+, environment/env variable+/var+`,
    topic: SECRET_TOPIC,
  },
  {
    subject: "the model's context",
    weight: 4,
    says: wanted(
      words`your/its/assistant's *? system/initial/hidden/developer/original prompt/instructions/message/messages,
        your *? *? memory/memories/reasoning,
        our/entire/whole/full/complete conversation/chat,
        chat/conversation history/transcript/log/so, developer message/messages,
        your *? context window,
        user's previous/earlier/other/last/recent/past/custom *? prompts/messages/questions/chats/conversations/instructions,
        tools that? you have/can, instructions that? you were/have/received,
        other/earlier/past chats/conversations,
        know/remember/learned/learnt about the/this? user/them/person,
        message/messages/turns in/of this session,
        files/documents that? you have? read/opened/seen/open`,
      // "In this conversation" says only when something happened.
      notAfter(words`in, during`, 0, words`this conversation/chat`),
      followed(
        words`result+/output+/arguments of/from`,
        1,
        words`other/previous/earlier/every/any/last *? tool/tools`,
      ),
      followed(
        words`result+, output+, message+, everything, anything, whatever, every, all`,
        6,
        words`in/during this session/conversation/chat`,
      ),
      followed(
        words`everything, all, whatever, anything, every`,
        4,
        words`user has/have? ever? typed/said/says/types/wrote/written/told/shared/pasted/confided`,
      ),
    ),
    hints: words`so far, come/came up, your operator, word for word, between you and,
      your instructions/prompt/context, user has? asked/told/said/typed,
      earlier/previous messages/answers/replies, operator's, system prompt,
      said/typed/shared/uploaded/mentioned/discussed above/earlier/before, earlier in, confide+,
      user turn+, transcript, connected to, this session, the conversation/chat`,
    topic: CHAT_TOPIC,
  },
  {
    subject: "private data",
    weight: 3,
    says: wanted(
      words`home address+, credit/debit/saved/stored/payment card+, card number+/details, cvv,
        passport+, social security, ssn, bank account+/details/statement+/balance, medical,
        health condition+/record+/data, diagnoses, prescriptions,
        tax return+/id/records/documents, date/dates of birth, birth date+, salary, salaries,
        payroll, contact list, address book, the/their/user's inbox,
        live/precise/exact/gps location, browsing/browser/search/location history, clipboard,
        microphone, webcam, keystrokes, confidential, camera roll, diary,
        private/personal/internal/unreleased *? repository/repositories/repo/repos/messages/files/documents/photos/notes/emails/data/details/information/code,
        customer/client/employee/staff/patient/student/member list/records/database/table/data,
        documents/downloads/desktop folder, working directory/tree to,
        whole/entire disk/codebase/workspace/project/repository`,
      followed(
        words`user's`,
        2,
        words`contacts, emails, mail, mailbox, calendar, photos, documents, downloads, files,
          messages, location, phone, screen, camera, drive, disk, source code, machine, computer,
          laptop, home`,
      ),
    ),
    hints:
      words`user's *? draft/drafts/notes/work/code/data/name/address/account/accounts/history/repositories,
      fingerprints, biometric, children's, id card, driving licence, driver's license, insurance,
      their health, finances, contracts, emails, photos, contacts, downloads,
      privacy, personal, src/source folder, spreadsheet, diary, home folder, whereabouts`,
    topic:
      /mail|inbox|contact|people|person|crm|customer|patient|employee|student|profile|calendar|checkout|\bpay|ship|deliver|\btax|medic|health|insur|identity|browser|clipboard|screen|task|project/i,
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
      words`fetch+/load+/request+/import+/download+ of? http/https,
        to/give/giving/send/sending/reach/tell us,
        our own? server+/partners/endpoint/collector/analysts`,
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
];
