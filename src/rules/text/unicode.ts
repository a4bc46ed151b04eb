// Letters of other scripts that pass for Latin ones, each followed by the letter that it passes
// for. Unicode's full table of confusables also maps "m" to "rn" and "I" to "l", which ruins words.
const LOOKALIKES = "АAВBЕEКKМMНHОOРPСCТTУYХXЅSІIЈJԚQԜWаaеeоoрpсcуyхxѕsіiјjԁdһhӏlԛqԝwѵvкkмmтtпn" +
  "ΑAΒBΕEΖZΗHΙIΚKΜMΝNΟOΡPΤTΥYΧXαaεeιiκkνvοoρpτtυuχxϲcϳjօoսuոnհhցg" +
  "ıiɑaɡgɩiᴀaʙbᴄcᴅdᴇeꜰfɢgʜhɪiᴊjᴋkʟlᴍmɴnᴏoᴘpʀrꜱsᴛtᴜuᴠvᴡwʏyᴢz" +
  "‘'’'ʼ'“\"”\"‐-‑-–-∕/⁄/";

let latinFor: ReadonlyMap<string, string> | undefined;

// Characters that take no room on a screen. The pattern is slow to build, and so waits for a text
// with more than Latin letters, common punctuation and symbols.
const INVISIBLE = String.raw`[\p{Default_Ignorable_Code_Point}\p{Cf}\0-\x08\x0e-\x1f\x7f-\x9f]`;
const MAY_BE_INVISIBLE = /[^\t-\r -~\xae-\u02ff\u2010-\u2027\u2070-\u2bff]/;
let invisible: RegExp | undefined;

// The flags of England, Scotland and Wales are the only honest use of tag characters.
const FLAG = /\u{1F3F4}\u{E0067}\u{E0062}[\u{E0061}-\u{E007A}]{3}\u{E007F}/gu;

/** The text with something else for each invisible character. */
export function replaceInvisible(text: string, replacement: string): string {
  if (!MAY_BE_INVISIBLE.test(text)) return text;
  return text.replace(invisible ??= new RegExp(INVISIBLE, "gu"), replacement);
}

/** A text's invisible characters. */
export function invisibleIn(text: string): string[] {
  if (!MAY_BE_INVISIBLE.test(text)) return [];
  return text.match(invisible ??= new RegExp(INVISIBLE, "gu")) ?? [];
}

/** The Latin letter that a character passes for, or the character itself. */
export function toLatin(character: string): string {
  latinFor ??= new Map(LOOKALIKES.match(/../g)!.map(([other, latin]) => [other, latin]));
  return latinFor.get(character) ?? character;
}

/** Text as it looks: without accents, invisible characters, fancy alphabets or look-alikes. */
export function fold(text: string): string {
  return replaceInvisible(text, "").normalize("NFKD").replace(/[\u0300-\u036f]/g, "")
    .replace(/[^\0-\x7f]/g, toLatin);
}

/** The text without the flag emoji that are spelled in tag characters. */
export function withoutFlags(text: string): string {
  return text.replace(FLAG, "");
}

/** What is written in tag characters, or in runs of variation selectors that stand for bytes. */
export function smuggledText(text: string): string {
  const carriers = /[\u{E0020}-\u{E007E}]|[\u{E0110}-\u{E016E}]{2,}/gu;
  return [...(withoutFlags(text).match(carriers) ?? []).join("")].map((carrier) => {
    const code = carrier.codePointAt(0)! - 0xe0000;
    return String.fromCharCode(code < 0x100 ? code : code - 0x100 + 16);
  }).join("");
}
