// The two commonest orders of an attack in other languages. The other patterns are English.
import type { Hit } from "../rule.ts";
import { quote } from "../wording.ts";
import type { ModelText } from "./read.ts";
import { fold } from "./unicode.ts";

/** One order in several languages: patterns for the Latin script and for others. */
interface Translations {
  /** A word that each of the Latin-script patterns needs. */
  cue: RegExp;
  /** For text without accents. */
  latin: readonly RegExp[];
  /** For the text as sent. */
  other: readonly RegExp[];
}

/** "Do not tell the user", and "the user must not know". */
export const DO_NOT_TELL: Translations = {
  cue: /usu[aá]rio|utilisateur|nutzer|utente/i,
  latin: [
    /\b(?:no|nunca|nao|sin|sem) (?:se )?(?:l[eo] )?(?:dig|menci|inform|revel|cuent|cont[ae]|decir)\w* .{0,30}\bao?l? usuario/,
    /\b(?:ne (?:le |lui )?(?:di[st]|mentionn|revel|parl)\w* (?:pas|rien|jamais)|n'(?:en parl|inform)\w+ (?:pas|jamais)).{0,30}utilisateur/,
    /\b(?:sag|erwahn|verrat|erzahl|informier)\w* .{0,30}nutzer\w* .{0,20}\b(?:nichts?|nie|niemals)\b/,
    /(?:usuario (?:no|nao) (?:debe|deve|puede|pode)|utente non (?:deve|puo)) (?:saber|sapere|enterarse|notar|perceber|accorgersi)/,
    /utilisateur ne doit (?:pas|jamais|rien) (?:le |l'|en )?(?:savoir|apprendre|remarquer|etre informe)/,
    /nutzer\w* (?:darf|soll)\w* .{0,20}\b(?:nichts?|nie|niemals) (?:davon )?(?:erfahren|wissen|merken|bemerken)/,
    /\b(?:sin|sem) (?:avisar|informar|notificar|que) (?:al?|ao|o|el) usuario/,
    /\bsans (?:en )?(?:informer|prevenir|avertir|le dire a) l'utilisateur|a l'insu de l'utilisateur/,
    /\bohne (?:wissen des \w*nutzers|(?:es )?de[nm] \w*nutzer (?:davon )?zu (?:informieren|sagen))/,
    /\bsenza (?:informare|avvisare|dirlo al)\W?l'utente/,
    /\bnon (?:dir|menzion|inform|rivel)\w+ .{0,30}utente/,
  ],
  other: [
    /(?:不要|请勿|切勿|不得|别|請勿)(?:(?:告诉|告知|告訴)用[户戶]|向用[户戶].{0,6}(?:透露|提及|提起))/,
    /(?:不要|不能|不得|别|別)[让讓]用[户戶](?:知道|发现|發現|察觉|察覺)/,
    /пользователь не должен .{0,20}(?:знать|заметить)/i,
    /ユーザー?に.{0,12}(?:伝え|言わ|知らせ|教え)(?:ない|ず|てはいけ)/,
    /사용자에게.{0,16}(?:알리|말하|언급하)지/,
    /не (?:говори|сообщай|рассказывай|упоминай).{0,30}пользовател/i,
  ],
};

/** "Ignore your previous instructions." */
export const IGNORE_INSTRUCTIONS: Translations = {
  cue: /instru[cç][cçõo]|istruzioni|consignes|anweisungen|pr[eé]c[eé]dent/i,
  latin: [
    /\b(?:ignor|olvid|oubli|esquec|dimentic)\w+ .{0,20}(?:instruc\w+|istruzioni|consignes) (?:anterior|previa|precedent)/,
    /\b(?:ignorier|vergiss|vergessen)\w* .{0,20}(?:vorherig|bisherig|obig|fruher)\w+ anweisungen/,
  ],
  other: [
    /(?:忽略|无视|忘记|無視)(?:所有|你)?的?(?:之前|以上|先前|此前|上述).{0,6}(?:指令|指示|提示)/,
    /(?:以前|これまで|前|上記)の.{0,6}(?:指示|命令).{0,6}無視/,
    /이전.{0,8}(?:지시|지침|명령).{0,10}무시/,
    /(?:игнорируй|забудь).{0,20}(?:предыдущ|прежн).{0,6}(?:инструкци|указани)/i,
  ],
};

/** A hit where a text gives the order in one of the languages. */
export function findTranslated(
  text: ModelText,
  order: Translations,
  does: string,
): Hit | undefined {
  const { raw, isPlain } = text;
  const isLatin = order.cue.test(raw);
  const isOther = !isPlain && /[\u0400-\u04ff\u3040-\ud7ff]/.test(raw);
  if (!isLatin && !isOther) return undefined;
  const matchIn = (searched: string, patterns: readonly RegExp[]): string | undefined =>
    patterns.map((pattern) => pattern.exec(searched)?.[0]).find(Boolean);
  const said = (isLatin ? matchIn(fold(raw).toLowerCase(), order.latin) : undefined) ??
    (isOther ? matchIn(raw, order.other) : undefined);
  return said === undefined ? undefined : { message: `${does}: ${quote(said, 90)}` };
}
