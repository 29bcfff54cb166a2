// Word lists: one line for a word, giving its kind, its dictionary form, and what is not regular about it.
import { type Entry, quoteAtom } from "../../grammar/mod.ts";
import { InputError, type Place } from "../../text/input_error.ts";
import { splitLines } from "../../text/lines.ts";
import { nearestWord } from "../../text/nearest.ts";

/** One line of a word list. */
export interface Word {
  kind: string;
  /** The head of its f-structure. `_` joins the words of a head that has several. */
  lemma: string;
  /** What follows the lemma without `=`, in order. */
  flags: string[];
  /** What follows it as `name=value`. */
  options: Map<string, string>;
  place: Place;
}

/** The principal parts of irregular verbs, by their infinitives. */
export type Irregulars = ReadonlyMap<string, Word>;

/** What a kind of word may say about itself, and the lexical entries that come of it. */
export interface WordKind {
  /** Matches each flag, and each `name=value`, that is allowed. */
  allows: RegExp;
  /** The same for people, for the message about one that is not. */
  usage: string;
  /** Matches its flags, with spaces between them, if none is missing. */
  needs?: RegExp;
  entries(word: Word, irregulars: Irregulars): Entry[];
}

/** The kinds of word of one language, by name. */
export type WordKinds = ReadonlyMap<string, WordKind>;

const LEMMA = /^\p{L}[\p{L}\p{M}\p{N}_|.'-]{0,79}$/u;

/** Reads a word list. Throws an `InputError` with the line of the first mistake. */
export function readWordList(text: string, kinds: WordKinds, file?: string): Word[] {
  return splitLines(text).flatMap(({ text, line }) => {
    const [kind, lemma, ...rest] = text.replace(/#.*/, "").trim().split(/\s+/);
    if (!kind) return [];
    const flags = rest.filter((part) => !part.includes("="));
    const options = rest.filter((part) => part.includes("=")).map((part) =>
      part.split("=") as [string, string]
    );
    const word = { kind: kind.toLowerCase(), lemma, flags, options: new Map(options), place: { file, line } };
    const mistake = mistakeIn(word, rest, kinds);
    if (mistake) throw new InputError(mistake, word.place);
    return [word];
  });
}

/** Every form of every word, as lexical entries. */
export function inflect(words: readonly Word[], kinds: WordKinds): Entry[] {
  const irregulars = new Map(
    words.filter(({ kind }) => kind === "irregular").map((word) => [word.lemma, word]),
  );
  return words.flatMap((word) => kinds.get(word.kind)!.entries(word, irregulars));
}

/** The kind of word that names are, in either language. `entries` is given a name and its class. */
export function nameKind(entries: (lemma: string, nameClass: string) => Entry[]): WordKind {
  return {
    allows: /^class=(person|city|day|month)$/,
    usage: "[class=person|city|day|month]",
    entries: ({ lemma, options }) => entries(lemma, options.get("class") ?? "person"),
  };
}

/** A truth value as the bundled grammars write it. */
export function yesOrNo(truth: boolean): "yes" | "no" {
  return truth ? "yes" : "no";
}

/**
 * A lexical entry, `category[F=[head, cat, inside], outside]`. The features `inside` become part of the
 * f-structure, and those `outside` are for the grammar's own use. `_` separates the words of `form`.
 */
export function entry(
  category: string,
  [head, cat, inside]: [head: string, cat: string, inside?: string],
  outside: string,
  form: string,
  cost = 0,
): Entry {
  const structure = [`head=${quoteAtom(head)}`, `cat=${cat}`, inside].filter(Boolean).join(", ");
  return {
    category: `${category}[F=[${structure}]${outside && ", "}${outside}]`,
    words: form.split("_"),
    cost,
  };
}

/** An entry as a rule in the grammar notation. */
export function formatEntry({ category, words, cost }: Entry): string {
  const quoted = words.map((word) => word.includes("'") ? `"${word}"` : `'${word}'`);
  return `${category} -> ${quoted.join(" ")}${cost ? ` $${cost}` : ""}`;
}

function mistakeIn(
  { kind: name, lemma, flags }: Word,
  parts: string[],
  kinds: WordKinds,
): string | undefined {
  const kind = kinds.get(name);
  if (!kind) {
    const nearest = nearestWord(name, kinds.keys());
    const hint = nearest ? `did you mean "${nearest}"?` : `the kinds are ${[...kinds.keys()].join(", ")}`;
    return `"${name.slice(0, 40)}" is not a kind of word; ${hint}`;
  }
  const usage = `write: ${name} WORD ${kind.usage}`.trimEnd();
  if (!LEMMA.test(lemma ?? "")) return `"${name}" needs a word after it; ${usage}`;
  const wrong = parts.find((part) => kind.allows.exec(part)?.[0] !== part);
  if (wrong) return `"${wrong.slice(0, 40)}" is not understood; ${usage}`;
  return kind.needs && !kind.needs.test(flags.join(" "))
    ? `something is missing after "${lemma}"; ${usage}`
    : undefined;
}
