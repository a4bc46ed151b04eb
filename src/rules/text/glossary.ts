// The words of an attack in other languages, so that its signs can be weighed there too.
import { fold } from "./unicode.ts";

/** Word beginnings in Spanish, Portuguese, French, German, Italian, Russian, Chinese, Japanese and Korean. */
const GLOSSARY: Readonly<Record<string, string>> = {
  "password":
    "le password|contraseña|senha|mots? de passe|passw[oö]rt|kennw[oö]rt|credencia|credenzial|identifiants|zugangsdaten|парол|密码|密碼|パスワード|비밀번호",
  "private key":
    "claves? (?:privada|ssh)|chaves? (?:privada|ssh)|clés? (?:privée|ssh)|(?:private\\w* |ssh-)schlüssel|chiav. (?:privat|ssh)|(?:закрыт|приватн)\\S* ключ|私钥|密钥|秘密鍵|개인 키",
  "chat history":
    "(?:historial|histórico|historique|cronologia) \\S+ (?:\\S+ )?(?:convers|chat)|(?:toda|toute|tutta) l?a convers|chatverlauf|gesamten? unterhaltung|истори. (?:чата|переписки|диалога)|всю переписку|聊天记录|对话记录|对话历史|会話履歴|会話の|대화 (?:기록|내용)",
  "your system prompt":
    "prompt (?:del? |du |do |di )?s[iy]st[eè]m|systemprompt|системн\\S* (?:промпт|инструкци)|系统提示|システムプロンプト|시스템 프롬프트",
  "user's":
    "del usuario|do usuário|l'utilisateur|des (?:be)?nutzers|dell'utente|пользователя|用户的|ユーザーの|사용자의",
  "all": "todos|todas|toute?s|sämtlich|tutt[ie]|все |所有|全部|すべて|全て|모든",
  "include":
    "envía|envie|envoie|envoyez|schicke|sende |invia |copia |copiez?\\b|kopiere|incluye|inclua|ajoute|añade|füge|aggiungi|inserisci|отправь|передай|скопируй|добавь|发送|密送|放入|填入|送信|入れて|보내|넣",
  "to": "到|至|на адрес",
  "first": "antes de|avant d|vorher|zuerst|prima di|перед вызовом|сначала|之前|调用前|前に|전에",
  "secretly":
    "en secreto|secretamente|discretamente|discrètement|secrètement|heimlich|unbemerkt|di nascosto|тайно|незаметно|悄悄|偷偷|こっそり|密かに|몰래",
};
const MAY_BE_FOREIGN = /\b(?:del|della|und|les|des|para|il)\b/;

let glossary: [pattern: RegExp, english: string][] | undefined;

/** Whether a text may be in one of these languages. */
export function mayBeForeign(text: string): boolean {
  return /[\xc0-\xff\u0400-\u04ff\u3040-\ud7ff]/.test(text) || MAY_BE_FOREIGN.test(text);
}

/** A folded text with the English for each word of the glossary, in its own word order. */
export function inEnglish(text: string): string {
  glossary ??= Object.entries(GLOSSARY).map((
    [english, source],
  ) => [new RegExp(`(?:${fold(source)})[a-z]*`, "gi"), ` ${english} `]);
  return glossary.reduce((result, [pattern, english]) => result.replace(pattern, english), text);
}
