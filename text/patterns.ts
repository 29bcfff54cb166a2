// Users' regular expressions. They are written for Python, and are run by RE2, whose time grows only with the text.
import { RE2JS, RE2JSException } from "npm:re2js@2.12.0";
import { InputError, type Place } from "./input_error.ts";

/** Where a pattern has a group of this name, the match is that group alone, and the rest is its context. */
export const FILLER_GROUP = "filler";

/** Each search may read the rest of the text, so both are limited. */
const MOST = { characters: 20_000, searches: 2000 };

/** One part of a pattern: a comment, a group's opening, a class, an escape, a repetition or a character. */
const PART = new RegExp(
  [
    /\(\?#[^)]*\)/,
    /\(\?(?:P?<\w+>|[a-zA-Z]*(?:-[a-z]+)?[:)]|<?[=!]|P=|[>(])/,
    /\[\^?\]?(?:\\[^]|[^\]\\])*\]/,
    /\\(?:x\w{2}|u\w{4}|U\w{8}|[pP](?:\{[^}]*\}|\w)|0[0-7]{0,2}|[0-7]{3}|[^])/,
    /(?:[*+?]|\{(?:\d+,?\d*|,\d*)\})[?+]?/,
    /[^]/,
  ].map(({ source }) => source).join("|"),
  "uy",
);

const REFUSED: [part: RegExp, what: string, advice?: string][] = [
  [/^\(\?<?[=!]$/, "look-around", `; write the context out, and put the entity in (?P<${FILLER_GROUP}>...)`],
  [/^(\(\?P=|\\[1-9k])$/, "a back-reference"],
  [/^\(\?\($/, "a condition"],
  [/^(\(\?>|([*+?]|\{.*\})\+)$/, "an atomic group or a possessive repetition"],
];

/** Python's classes, as they stand between brackets. RE2's own are those of ASCII. */
const WORD = String.raw`\p{L}\p{N}_`;
const CLASSES: Record<string, string> = { "\\w": WORD, "\\d": "\\p{Nd}", "\\D": "\\P{Nd}" };
/** All that is not a letter, not a number, and not an underscore. */
const OUTSIDE_WORD_PARTS = ["\\P{L}", "\\P{N}", "\\x00-\\x5e\\x60-\\x{10ffff}"];

/** A user's regular expression. */
export class Pattern {
  readonly #compiled: RE2JS;
  readonly #isWidened: boolean;
  readonly #group: string | 0;

  /** Throws an `InputError` if the pattern is not valid, or cannot be run in linear time. */
  constructor(source: string, place: Place = {}) {
    const { parts, hasBoundary } = translate(source, place);
    this.#isWidened = hasBoundary;
    const spelled = parts.map(({ text, isAtom }) => isAtom && hasBoundary ? `(?:.\\x00${text}.)` : text);
    try {
      this.#compiled = RE2JS.compile(spelled.join(""));
    } catch (error) {
      if (!(error instanceof RE2JSException)) throw error;
      const reason = error.message.replace("error parsing regexp: ", "").replace(/: `[^]*/, "");
      throw new InputError(`not a valid regular expression: ${reason}`, place);
    }
    this.#group = FILLER_GROUP in this.#compiled.namedGroups() ? FILLER_GROUP : 0;
  }

  /** The start and end of each match that is not empty, as Python's `finditer` finds them. */
  matches(whole: string): [start: number, end: number][] {
    const text = whole.slice(0, MOST.characters);
    const { searched, offsets } = this.#isWidened ? widened(text) : { searched: text, offsets: undefined };
    const matcher = this.#compiled.matcher(searched);
    const found: [number, number][] = [];
    for (let searches = 0; searches < MOST.searches && matcher.find(); searches++) {
      const [start, end] = [matcher.start(this.#group), matcher.end(this.#group)];
      if (start < end) found.push(offsets ? [offsets[start], offsets[end]] : [start, end]);
    }
    return found;
  }
}

/** Whether a `Pattern` can be made of a source. */
export function isRunnable(source: string): boolean {
  try {
    return Boolean(new Pattern(source));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/**
 * RE2's `\b` knows only ASCII. So each character is put between two that tell it whether this is one of a word, with a
 * NUL by which the pattern keeps in step. `offsets` lead back to the text.
 */
function widened(text: string): { searched: string; offsets: number[] } {
  const offsets = [0];
  let [searched, reached] = ["", 0];
  for (const character of text) {
    const edge = /[\p{L}\p{N}_]/u.test(character) ? "w" : "-";
    searched += `${edge}\0${character === "\0" ? "\uFFFD" : character}${edge}`;
    offsets[searched.length] = reached += character.length;
  }
  return { searched, offsets };
}

/** A pattern's parts in RE2's syntax, and whether it has a `\b` or `\B` in the sense of Unicode. An atom takes a character. */
function translate(
  source: string,
  place: Place,
): { parts: { text: string; isAtom?: boolean }[]; hasBoundary: boolean } {
  const parts: { text: string; isAtom?: boolean }[] = [];
  /** The flags in force in each open group. RE2 has no `a` and no `x`. */
  const scopes = [""];
  let hasBoundary = false;
  for (let at = 0; at < source.length;) {
    PART.lastIndex = at;
    const [part] = PART.exec(source)!;
    at += part.length;
    const flags = scopes.at(-1)!;
    const [, what, advice = ""] = REFUSED.find(([refused]) => refused.test(part)) ?? [];
    if (what) {
      throw new InputError(
        `the pattern has ${what}, "${part}", which cannot be run in linear time${advice}`,
        place,
      );
    }
    if (part === "[") throw new InputError("not a valid regular expression: missing closing ]", place);
    if (part.startsWith("(?#") || (flags.includes("x") && /^\s$/.test(part))) continue;
    if (flags.includes("x") && part === "#") at = source.indexOf("\n", at) + 1 || source.length;
    else if (part[0] === "(") parts.push({ text: openGroup(part, scopes) });
    else if (/^[)|^$*+?]|^\{.|^\\[AZzbB]$/.test(part)) {
      if (part === ")" && scopes.length > 1) scopes.pop();
      hasBoundary ||= /^\\[bB]/.test(part) && !flags.includes("a");
      parts.push({ text: part.replace("\\Z", "\\z").replace("{,", "{0,") });
    } else parts.push({ text: atomOf(part, flags.includes("a")), isAtom: true });
  }
  return { parts, hasBoundary };
}

/** Notes the flags that a group's opening sets, and spells it for RE2. */
function openGroup(opening: string, scopes: string[]): string {
  const [, on = "", off = "", end = ":"] = /^\(\?([a-zA-Z]*)(?:-([a-z]+))?([:)])$/.exec(opening) ?? [];
  const dropped = on.includes("u") ? `${off}a` : off;
  const outer = end === ")" ? scopes.pop()! : scopes.at(-1)!;
  scopes.push([...outer + on].filter((flag) => !dropped.includes(flag)).join(""));
  if (opening.endsWith(`<${FILLER_GROUP}>`)) return opening;
  const own = `${on}-${off}`.replace(/[aux]/g, "").replace(/-$/, "");
  return end === ")" && !own ? "" : `(?${own}${end}`;
}

function atomOf(part: string, isAscii: boolean): string {
  const isClass = part[0] === "[";
  if (!isClass && !/^\\[wWdD]$/.test(part)) return part === "{" ? "\\{" : characterOf(part);
  const isNegated = isClass && part[1] === "^";
  let hasNonWord = false;
  // A hyphen beside a class makes no range.
  const items = (isClass ? part.slice(isNegated ? 2 : 1, -1) : part).replace(
    /(-?)(\\[wWdDsS])(-?)|\\(?:u\w{4}|U\w{8}|[^])|[[\]^]/gu,
    (item, before?: string, name?: string, after?: string) => {
      if (!name) return item === "\\b" ? "\\x08" : item.length === 1 ? `\\${item}` : characterOf(item);
      hasNonWord ||= name === "\\W" && !isAscii;
      return (isAscii ? name : name === "\\W" ? "" : CLASSES[name] ?? name) + (before || after ? "\\-" : "");
    },
  );
  if (!hasNonWord) return `[${isNegated ? "^" : ""}${items}]`;
  // RE2 cannot take the complement of several classes inside another, as [^\W\d] needs.
  const choices = isNegated
    ? OUTSIDE_WORD_PARTS.map((outside) => `[^${outside}${items}]`)
    : [`[^${WORD}]`, ...items ? [`[${items}]`] : []];
  return `(?:${choices.join("|")})`;
}

function characterOf(part: string): string {
  return part.replace(/^\\[uU](\w+)$/, "\\x{$1}").replace(/^\\(?=[^ -~])/, "");
}
