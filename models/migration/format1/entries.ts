// From a word list to lexical rules, as model format 1 had it. The lists were checked when their models were trained.
// Writing an atom is part of the grammar notation, which every stored grammar depends on alike.
import { type Entry, quoteAtom } from "../../../grammar/mod.ts";

export { type Entry, quoteAtom };

/** One line of a word list. */
export interface Word {
  kind: string;
  lemma: string;
  flags: string[];
  options: Map<string, string>;
}

/** The principal parts of irregular verbs, by their infinitives. */
export type Irregulars = ReadonlyMap<string, Word>;

/** The entries of each kind of word that has any. */
export type Inflections = Record<string, (word: Word, irregulars: Irregulars) => Entry[]>;

/** A rule for each form of each word in a list. */
export function formsOf(list: string, inflections: Inflections): string {
  const words = list.normalize("NFC").split(/\r\n?|\n/).map(wordIn).filter(({ lemma }) => lemma);
  const irregulars = new Map(words.flatMap((word) => word.kind === "irregular" ? [[word.lemma, word]] : []));
  return words.filter(({ kind }) => Object.hasOwn(inflections, kind))
    .flatMap((word) => inflections[word.kind](word, irregulars)).map(ruleFor).join("\n");
}

function wordIn(line: string): Word {
  const [kind, lemma, ...rest] = line.replace(/#.*/, "").trim().split(/\s+/);
  const parts = rest.map((part) => part.split("="));
  return {
    kind: kind.toLowerCase(),
    lemma,
    flags: parts.filter(({ length }) => length === 1).flat(),
    options: new Map(parts.filter(({ length }) => length > 1) as [string, string][]),
  };
}

function ruleFor({ category, words, cost }: Entry): string {
  const terminals = words.map((word) => word.includes("'") ? `"${word}"` : `'${word}'`).join(" ");
  return `${category} -> ${terminals}${cost ? ` $${cost}` : ""}`;
}

/** The entry `category[F=[head, cat, inside], outside]` of a form, whose words `_` separates. */
export function entry(
  category: string,
  [head, cat, inside]: [head: string, cat: string, inside?: string],
  outside: string,
  form: string,
  cost = 0,
): Entry {
  const structure = `F=[head=${quoteAtom(head)}, cat=${cat}${inside ? `, ${inside}` : ""}]`;
  return { category: `${category}[${structure}${outside && `, ${outside}`}]`, words: form.split("_"), cost };
}

/** A truth value as the grammars write it. */
export function yesOrNo(truth: boolean): string {
  return truth ? "yes" : "no";
}
