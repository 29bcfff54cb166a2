// Text as words, numbers, placeholders and symbols, in any script, with what is needed to put it together again.

/** What a token is. A placeholder is anything that must not be translated: `{name}`, `%s`, a tag, an address. */
export type TokenKind = "word" | "number" | "placeholder" | "symbol";

/** A word, a piece of one, or whatever else stands in a sentence. */
export interface PlainToken {
  /** As it was typed. */
  text: string;
  /** What it is looked up by: in lower case. */
  key: string;
  /** What it is. */
  kind: TokenKind;
  /** Whether it clings to what stands before it, as a comma or an ending does. */
  joinsLeft: boolean;
  /** Whether it clings to what follows, as an opening bracket or the first part of a compound does. */
  joinsRight: boolean;
}

const UNSPACED_SCRIPTS = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan"];
/** A letter of a script that is written without spaces, with its marks. */
const UNSPACED_LETTER = `(?:(?=[${
  UNSPACED_SCRIPTS.map((script) => `\\p{scx=${script}}`).join("")
}])(?!ʼ)\\p{L}\\p{M}*)`;
const STARTS_UNSPACED = new RegExp(`^${UNSPACED_LETTER}`, "u");
const LETTER = `(?:(?!${UNSPACED_LETTER})[\\p{L}\\p{N}][\\p{M}\\u200c\\u200d\\u00ad]*)`;

const PLACEHOLDERS = [
  /(?:[a-z]{2,12}:\/\/|www\.)[!#-;=?-~À-ɏ]*[\w/=#]/, // web addresses
  /\w[\w.+-]{0,63}@[\w-]+(?:\.[\w-]+)+/, // mail addresses
  /\{\{[^{}]{0,80}\}\}|[$%#]?\{[^{}\s]{0,80}\}/, // {name}, {{ name }}, ${name}
  /(?<!\d)%(?:\d+\$|\(\w+\))?[-+#']?[\d*]{0,3}(?:\.[\d*]+)?(?:ll?|hh?|[zjt](?=[dux]))?[a-zA-Z@]|%\d(?!\d)/, // printf
  /<\/?[a-zA-Z\d][^<>]{0,200}>|&#?\w{2,8};|\\[nrt]/, // markup and escapes
  /(?<!\w)(?:[$@#]|--)[a-zA-Z_][\w-]*(?![\wÀ-ɏ])|(?<![\w}>)À-ɏ-])-[a-zA-Z](?![\wÀ-ɏ])/, // $name, @name, #name, --option, -o
  /(?=[\d.]{0,20}[a-zA-Z])\w{1,64}(?:\.\w+){2,}(?![\wÀ-ɏ])/, // org.example.Name, 1.2.x
  /(?<!\w)[~.]{0,2}(?:\/[\w.-]*\w){2,}/, // paths
  /[a-zA-Z][a-zA-Z\d]*(?:_\w+)+(?:\.[a-z]\w*)*|[a-zA-Z][\w-]{1,63}(?:\.(?:[a-z]{2,}|[A-Z]{2,})\d?)+(?![\wÀ-ɏ])/, // snake_case, file.txt
];

const TOKEN = new RegExp(
  [
    `(?<placeholder>${PLACEHOLDERS.map(({ source }) => source).join("|")})`,
    `(?<number>\\p{Nd}+(?:[.,:/-]\\p{Nd}+)+|\\p{Nd}+(?!${LETTER}))`,
    `(?<word>${UNSPACED_LETTER}+|(?:(?<=\\p{L} )['’](?=\\p{Ll}{1,2}(?![\\p{L}'’])))?${LETTER}+(?:[-'’]${LETTER}+)*)`,
    // A no-break space belongs to its mark, and the parts of an emoji to each other.
    `[\\u00a0\\u202f]?(?:\\.{2,}|\\p{RI}{2}|[^\\s\\p{L}\\p{N}](?:[\\p{M}\\p{EMod}]|\\u200d\\p{So})*)(?:(?<=[«‹])[\\u00a0\\u202f])?`,
  ].join("|"),
  "gu",
);

/** A text in lower case and with one kind of apostrophe. Its length stays the same. */
export function keyOf(text: string): string {
  return text.replaceAll("İ", "i").replaceAll("’", "'").toLowerCase();
}

/** Whether a text starts with a letter of a script that is written without spaces. */
export function isUnspaced(text: string): boolean {
  return text.charCodeAt(0) >= 0xe00 && STARTS_UNSPACED.test(text);
}

/** Whether a text starts with a capital letter. */
export function isCapitalised(text: string): boolean {
  return /^\p{Lu}/u.test(text);
}

/** Of two tokens that touch, the one that clings is the higher here, and otherwise the second. */
const CLINGING = { word: 0, number: 0, placeholder: 1, symbol: 2 };

/** The tokens of a text. */
export function scan(text: string): PlainToken[] {
  const tokens: PlainToken[] = [];
  let end = -1;
  for (const { 0: typed, index, groups } of text.normalize("NFC").matchAll(TOKEN)) {
    const kind = (["word", "number", "placeholder"] as const).find((kind) => groups![kind]) ?? "symbol";
    const token: PlainToken = { text: typed, key: keyOf(typed), kind, joinsLeft: false, joinsRight: false };
    const previous = tokens.at(-1);
    if (previous && index === end) {
      if (CLINGING[previous.kind] > CLINGING[kind]) previous.joinsRight = true;
      else token.joinsLeft = true;
    }
    tokens.push(token);
    end = index + typed.length;
  }
  return tokens;
}
