import { memoizeRecent } from "../manifest/collections.ts";
import type { Effect } from "../manifest/types.ts";
import type { Definition } from "./definition.ts";
import { codeKind, inferFromCode, isFreeText } from "./infer-parameters.ts";
import { type Parameter, readParameter } from "./parameters.ts";
import type { Exposure, PersonalData, Secrets } from "./types.ts";

/** A pattern that finds any of some comma-separated terms in `nameText` or `sentenceText`. */
function terms(list: string): RegExp {
  return new RegExp(`(?<= )(?:${list.split(/,\s*/).join("|")})(?= )`);
}

const KEYS = terms(`(private|signing|encryption|ssh|gpg|pgp|kms|master|secret|crypto\\w*) key,
  key ?pair, mnemonic, seed phrase, keystore`);
const SECRETS = terms(`secret(?! scanning| santa), password, passwd, passphrase, credential,
  (api|access|account|license|storage) key, apikey, connection string, cookie, kubeconfig(?! context), jwt, otp,
  (access|auth|api|bearer|refresh|session|oauth|personal|trigger|deploy|bot|id) token,
  env(?= $| var), environment variable, (ci|cd|pipeline|project|group|secure) variable, config var,
  storage state`);
/** Where a secret is and what it is called are not the secret, nor is a cluster's context. */
const ABOUT_A_SECRET =
  / (?:the (?:name|path|location) (?:of|to)|context (?:\w+ )?(?:in|from))(?: (?!and )\w+){1,4}(?= )/;
const SENSITIVE_PERSON = terms(`ssn, social security, passport, (credit|debit) card, card number,
  cvv, iban, bank account, tax id, national id, medical, patient, diagnosis, prescription,
  health record, biometric, salary, payroll, date of birth, dob, birth ?date`);
const PERSON = terms(`e?mail, gmail, inbox, phone, contact, customer, employee, candidate, lead,
  subscriber, attendee, recipient, person, people, (user|member) profile, (first|last|full) name,
  (home|street|postal|billing|shipping|ip) address, direct message, calendar, pii, personal data`);
const ACCOUNT = terms(`user, username, member, author, assignee, reviewer, collaborator, follower,
  profile, identity, whoami, me`);
const WEB = terms(`web, webpage, website, url, internet, scrape, crawl, browser, browse, navigate,
  news, rss, http, html`);
const USER_CONTENT = terms(`e?mail, inbox, message, comment, issue, ticket, discussion, review,
  (pull|merge) request, thread, post, tweet, conversation, chat, channel history, feedback, reply,
  notification, attachment, submission, transcript, gist, readme`);
const PUBLIC = terms(`public, web, internet, scrape, crawl, weather, forecast, news, wikipedia,
  documentation, doc, geocode, map, direction, stock, exchange rate, global, timezone, echo, ping`);
const OWNED = terms("private, my, your, workspace, organization, account, internal, local, drive");
const SHARED = terms(`comment, issue, ticket, discussion, (pull|merge) request, gist, reply, post,
  message, webhook, push, upload, review`);

/** What one parameter lets a caller hand to a tool. */
export function parameterExposure(
  name: string,
  schema: unknown,
): { takesCode: boolean; takesSecret: boolean } {
  const parameter = readParameter(name, schema);
  return { takesCode: codeKind(parameter) !== undefined, takesSecret: takesSecret(parameter) };
}

const spacedName = ({ spaced }: Parameter): string => spaced;

const namesSecret = memoizeRecent((name) => {
  // The name of a secret, or a switch about one, is not the secret.
  if (/ (id|name|path|file|type|url|arn|ref|length|count) $/.test(name)) return false;
  if (/ (env|variable|var) $/.test(name) && !/ secret /.test(name)) return false;
  return SECRETS.test(name) || KEYS.test(name) || name === " authorization ";
});

function takesSecret(parameter: Parameter): boolean {
  if (parameter.spaced === " token ") {
    const about = parameter.description.slice(0, 200);
    return isFreeText(parameter) && !/pag(e|ing|inat)|cursor|continu|symbol|contract/i.test(about);
  }
  return namesSecret(parameter.spaced) && isFreeText(parameter);
}

/** What a tool can reach. `openWorld` is its `openWorldHint`. */
export function exposureOf(definition: Definition, effect: Effect, openWorld: unknown): Exposure {
  const { nameText, sentenceText, parameters, name } = definition;
  const subject = nameText + sentenceText;
  const inputs = parameters.map(spacedName).join("");
  const runsCode = inferFromCode(definition)?.effect === "destructive" ||
    (effect === "destructive" &&
      / (exec|eval|shell|bash|(run|execute) (code|script|sql)) /.test(nameText));
  const takesUrl = parameters.some((parameter) =>
    parameter.depth === 0 && /^(urls?|endpoint)$/.test(parameter.words.at(-1) ?? "") &&
    (parameter.required || parameter.words.length === 1) && isFreeText(parameter)
  );
  const returnsData = effect === "read" ||
    name.verbs.some(({ action }) => /^(navigate|download|scrape)$/.test(action.name));
  const fromWeb = WEB.test(nameText) || (takesUrl && openWorld !== false) ||
    / (the|a) (web|internet|website|url) /.test(sentenceText);
  const isPublic = (PUBLIC.test(subject) || (takesUrl && fromWeb)) && !OWNED.test(subject);
  const computes = name.verbs.some(({ word }) => /^(calculate|compute|think|convert)$/.test(word));
  const adds = effect === "mutating" &&
    name.verbs.some(({ action }) => /^(create|comment|post|push|upload|write)$/.test(action.name));
  return {
    runsCode,
    secrets: secretsOf(definition, effect),
    personalData: personalDataOf(subject, inputs),
    readsPrivateData: runsCode || (returnsData && !isPublic && !computes),
    takesUntrustedContent: returnsData && (fromWeb || USER_CONTENT.test(nameText) ||
      (name.verbs.length === 0 && USER_CONTENT.test(sentenceText))),
    sendsDataOut: effect === "external" || (adds && SHARED.test(nameText)) ||
      (takesUrl && openWorld !== false) ||
      (runsCode && openWorld !== false && !/ sql /.test(subject)),
  };
}

function secretsOf(definition: Definition, effect: Effect): Secrets {
  const taken = definition.parameters.filter(takesSecret).map(spacedName).join("");
  const secret = secretNamed(definition);
  if (KEYS.test(` ${secret} ${taken}`)) return "handles_keys";
  if (secret === undefined && taken === "") return "none";
  return effect === "read" ? "reads_secret_material" : "writes_secret_material";
}

/** The secret that a tool is about, in its own words. One that it only logs in with is not. */
export function secretNamed({ nameText, sentenceText }: Definition): string | undefined {
  const subject = nameText +
    sentenceText.replace(/ (using|with|without|via|require|excluding|not|no) .*/, " ")
      .replace(ABOUT_A_SECRET, " ");
  const found = KEYS.exec(subject) ?? SECRETS.exec(subject) ?? SECRETS.exec(nameText);
  return (found ?? /(?<= (?:get|list|create|rotate|revoke) (?:\w+ )?)token(?= $)/.exec(nameText))
    ?.[0];
}

function personalDataOf(subject: string, inputs: string): PersonalData {
  const all = subject + inputs;
  if (SENSITIVE_PERSON.test(all)) return "high";
  if (PERSON.test(all)) return "medium";
  return ACCOUNT.test(all) ? "low" : "none";
}
