// What in a message is for a program and not for a reader. It is replaced by stand-ins, and put back as it was.
import { STAND_IN } from "../../languages/plain/tokens.ts";
import { commandPattern } from "./commands.ts";

const UNITS = "[kKMGT]i?B|[kMG]?Hz|[kMG]bps|px|pt|dpi|ms|[kcm]m|[km]g|ml|°[CF]?";

/**
 * Each sort of syntax, by the letter of its stand-ins: `v` is a variable with a name or a number, `s` one that only its
 * order tells from others, `n` and `d` are the same for counts, and `c` is code. Of those that start at one place, the first here is taken.
 */
const SYNTAX: [letter: string, pattern: RegExp][] = [
  ["c", /(?:[a-z]{2,12}:\/\/|www\.)[!#-;=?-~À-ɏ]*[\w/=#]/], // web addresses
  ["c", /\w[\w.+-]{0,63}@[\w-]+(?:\.[\w-]+)+/], // mail addresses
  ["c", /`[^`\n]{1,200}`/],
  ["v", /\$t\((?:[^()\n]|\([^()\n]{0,80}\)){1,200}\)|\[X\d+X\]/], // i18next's nesting, Weblate's stand-ins
  [
    "n",
    /\{(?:#\d+|n|count)\}|\{\{ ?count ?\}\}|%(?:\d+\$|\(\w+\))'?\d{0,2}(?:l{0,2}[diu]|<PRI\w+>)(?![a-zA-Z]{2})/,
  ],
  ["d", /%'?\d{0,2}(?:[lz]{0,2}[diu]|<PRI\w+>)/],
  ["s", /(?<=\s)(?:[<>]=?|[-=]>|<-|[=!]=|&&|\|\|)(?=\s)/],
  ["c", /(?<!\w)[A-Z]{1,3}&[A-Z]{1,3}(?![\w;])/], // R&D
  ["s", /\{(?::[^{}\s]{0,20})?\}/],
  [
    "v",
    /\{\{[^{}]{0,80}\}\}|[$%#]?\{[^{}\s]{1,80}\}|\{\s*\w+\s*(?:,\s*(?:number|date|time)\b[^{}]{0,80})?\}/,
  ],
  [
    "c",
    new RegExp(
      String.raw`(?<![\w.,])\d{1,20}(?:[.,]\d+)*[ \u00a0\u202f]?(?:%%|%(?![\w(])|(?:${UNITS})(?![\wÀ-ɏ]))`,
    ),
  ],
  [
    "v",
    /%(?:\d+\$|\(\w+\))[-+#0']*[\d*]{0,3}(?:\.[\d*]+)?(?:<PRI\w+>|(?:ll?|hh?|[zjt](?=[dux]))?[a-zA-Z@](?![a-zA-Z]{2}))/,
  ],
  ["s", /%[-+#']?[\d*]{0,3}(?:\.[\d*]+)?(?:<PRI\w+>|(?:ll?|hh?|[zjt](?=[dux]))?(?!L\d)[a-zA-Z@])/], // printf
  ["v", /%\d+\$[a-z]|%L?\d(?!\d)|%\([\w:=,-]{1,60}\)|%%|(?<!\w)\$[a-zA-Z_]\w*|\$\d\b/],
  // A word alone in angle brackets, such as <file>, is for the reader.
  [
    "s",
    /<\/?\d+\s*\/?>|<(?:br|hr)>|<\/[a-zA-Z][\w:.-]*\s*>|<[a-zA-Z][\w:.-]*(?:\s+[\w:.-]+\s*=\s*(?:"[^"]{0,300}"|'[^']{0,300}'|[^\s"'<>]+))+\s*\/?>|<[a-zA-Z][\w:.-]*\s*\/>/,
  ],
  ["c", /&#?\w{2,8};|\\[nrt{}]|(?<!\w)[a-z][\w-]{0,30}(?:\/[\w-]+)+\.[a-z]\w{0,9}\b/],
  [
    "c",
    /(?<!\w)(?:[@#]|--(?:\[no-\])?)[a-zA-Z_][\w-]*(?:=[\w-]+)?(?![\wÀ-ɏ])|(?<![\w}>)À-ɏ-])-[a-zA-Z](?![\wÀ-ɏ])/,
  ], // options
  ["c", /(?<!\w)(?=[\d.]{0,20}[a-zA-Z])\w{1,64}(?:\.\w+){2,}(?![\wÀ-ɏ])/], // org.example.Name, 1.2.x
  [
    "c",
    /(?<![\w>}])[~.]{0,2}(?:\/[\w.-]*\w){2,}\/?|(?<!\w)(?:~|\.\.?)\/[\w.-]*\w|(?<!\w)[A-Z]:(?:\\[\w.-]*\w)+/,
  ], // paths
  [
    "c",
    /(?<![\wÀ-ɏ])(?:_*[a-zA-Z][a-zA-Z\d]{0,63}(?:_\w*[^\W_])_*(?:\.[a-z]\w*)*|[a-zA-Z][\w-]{1,63}(?:\.(?:[a-z]{2,}|[A-Z]{2,})\d?)+|[a-zA-Z]\w{0,63}(?=\(\)))(?:\(\))?(?![\wÀ-ɏ])/,
  ], // snake_case, file.txt, call()
  ["c", /(?<![^\s'"“‘(])\*?\.[a-z]\w{1,30}(?:\/[\w.-]*\w)*(?![\wÀ-ɏ])/], // .hidden, *.txt
];

const ANY_SYNTAX = new RegExp(SYNTAX.map(([, { source }]) => `(${source})`).join("|"), "g");
const learned = new WeakMap<readonly string[], RegExp>();
const STAND_INS = new RegExp(STAND_IN, "g");

/** A text with stand-ins, and what each stands for. */
export interface Shielded {
  text: string;
  syntax: ReadonlyMap<string, string>;
}

/** Replaces each piece of syntax. A translation is given the syntax of its `source`, whose stand-ins it then shares. */
export function shield(
  typed: string,
  commands: readonly string[] = [],
  source: ReadonlyMap<string, string> = new Map(),
): Shielded {
  const syntax = new Map<string, string>();
  const unused = new Map(source);
  let count = source.size;
  const text = typed.replace(syntaxWith(commands), (found: string, ...groups: unknown[]) => {
    const standIn = [...unused].find(([, own]) => own === found)?.[0] ??
      `{${SYNTAX[groups.indexOf(found)]?.[0] ?? "c"}${++count}}`;
    unused.delete(standIn);
    syntax.set(standIn, found);
    return standIn;
  });
  return { text: text.normalize("NFC"), syntax };
}

function syntaxWith(commands: readonly string[]): RegExp {
  if (commands.length === 0) return ANY_SYNTAX;
  if (!learned.has(commands)) {
    learned.set(commands, new RegExp(`${ANY_SYNTAX.source}|(${commandPattern(commands)})`, "g"));
  }
  return learned.get(commands)!;
}

/** A text with the syntax in the place of its stand-ins. */
export function restore(text: string, syntax: ReadonlyMap<string, string>): string {
  return text.replace(STAND_INS, (standIn) => syntax.get(standIn) ?? standIn);
}

/** The stand-ins of a text, in their order. */
export function standInsOf(text: string): string[] {
  return text.match(STAND_INS) ?? [];
}

/** A text with a change made to all that lies between its stand-ins. */
export function aroundStandIns(text: string, change: (part: string) => string): string {
  return text.split(new RegExp(`(${STAND_IN})`)).map((part, at) => at % 2 === 0 ? change(part) : part).join(
    "",
  );
}

/** Where the pieces of syntax start and end in a text. */
export function syntaxIn(text: string): [start: number, end: number][] {
  return [...text.matchAll(ANY_SYNTAX)].map(({ 0: found, index }) => [index, index + found.length]);
}

/** A text with spaces in the place of its stand-ins. */
export function withoutStandIns(text: string): string {
  return text.replace(STAND_INS, " ");
}

/** Whether a text has no word or number beside its stand-ins. */
export function isOnlySyntax(text: string): boolean {
  return !/[\p{L}\p{N}]/u.test(withoutStandIns(text));
}
