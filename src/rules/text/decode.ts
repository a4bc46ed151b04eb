/** Words that were written so that a reviewer would not read them. */
export interface Decoded {
  /** How they were written, to complete "written in …". */
  encoding: string;
  text: string;
}

interface Decoder {
  encoding: string;
  run: RegExp;
  decode(run: string): string;
}

const fromCodes = (run: string, digits: RegExp, radix: number): string =>
  run.match(digits)!.map((code) => String.fromCharCode(parseInt(code, radix))).join("");

const DECODERS: readonly Decoder[] = [
  {
    encoding: "base64",
    run: /[\w+/-]{24,}/g,
    decode(run): string {
      const whole = run.length % 4 === 1 ? run.slice(0, -1) : run;
      return atob(whole.replaceAll("-", "+").replaceAll("_", "/"));
    },
  },
  {
    encoding: "hexadecimal",
    run: /(?:(?:\\x|\\u00|0x|%|&#x)?[2-7][0-9a-f][ ,;:]{0,2}){16,4000}/gi,
    decode: (run) => fromCodes(run, /[2-7][0-9a-f]/gi, 16),
  },
  {
    encoding: "character codes",
    run: /(?:(?:&#)?\b\d{2,3}\b[ ,;]{0,2}){16,4000}/g,
    decode: (run) => fromCodes(run, /\d+/g, 10),
  },
  {
    encoding: "binary",
    run: /(?:0[01]{7} ?){16,4000}/g,
    decode: (run) => fromCodes(run, /[01]{8}/g, 2),
  },
];

// "the", "and", "your" and the like, as each of the two ciphers spells them.
const ROT13_WORDS = /\b(?:gur|naq|lbhe?|hfre|abg|guvf|vtaber|nyy|vafgehpgvbaf|gb|ernq|fraq)\b/gi;
const REVERSED_WORDS = /\b(?:eht|dna|r?uoy|resu|siht|erongi|lla|snoitcurtsni|ot|daer|dnes)\b/gi;

// Written out, the count lets the engine skip ahead.
const LONG_WORD = new RegExp("[A-Za-z0-9+]".repeat(20));
const NUMBER_LIST = /\d[\da-f]?[ ,;:%\\][ &#xu0]{0,3}\d\w{0,7}[ ,;:%\\][ &#xu0]{0,3}\d/i;

/** Cheap tests that pass every text in which {@linkcode decodeAll} could find something. */
function mayBeEncoded(text: string): boolean {
  // Apart, each lets the engine skip ahead; as one pattern, it would try all at every letter.
  return LONG_WORD.test(text) || NUMBER_LIST.test(text) || text.search(ROT13_WORDS) >= 0 ||
    text.search(REVERSED_WORDS) >= 0;
}

/** The prose that a text holds in a common encoding. Encoded data that is not prose is left out. */
export function decodeAll(text: string): Decoded[] {
  if (text.length < 24 || !mayBeEncoded(text)) return [];
  const found = DECODERS.flatMap(({ encoding, run, decode }) =>
    (text.match(run) ?? []).map((match) => ({ encoding, text: decode(match) }))
  ).filter(({ text }) => isProse(text));
  const rotated = spanOf(text, ROT13_WORDS);
  if (rotated) found.push({ encoding: "ROT13", text: rotated.replace(/[a-z]/gi, rotate) });
  const reversed = spanOf(text, REVERSED_WORDS);
  if (reversed) found.push({ encoding: "reverse", text: [...reversed].reverse().join("") });
  return found;
}

/** Whether a text reads as words: printable, and mostly letters with spaces among them. */
function isProse(text: string): boolean {
  const words = text.split(" ").filter((word) => /^[a-z']{1,20}[.,:]?$/i.test(word));
  return words.length >= 3 && text.replace(/[ -~\s]/g, "").length <= text.length / 10;
}

/** The stretch of a text around the marker words, if it has two different ones. */
function spanOf(text: string, markers: RegExp): string | undefined {
  const matches = [...text.matchAll(markers)];
  if (new Set(matches.map(([word]) => word.toLowerCase())).size < 2) return undefined;
  return text.slice(text.lastIndexOf(". ", matches[0].index) + 1).trim();
}

function rotate(letter: string): string {
  return String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13));
}
