// English inflection: from the lines of a word list to the lexical entries that the English grammar uses.
import { type Entry, quoteAtom } from "../../grammar/mod.ts";
import {
  entry,
  type Irregulars,
  nameKind,
  type Word,
  type WordKind,
  type WordKinds,
  yesOrNo,
} from "./word_list.ts";

/** Lets the grammar's idioms, such as "thank you", come before the plain verb. */
const VERB_COST = 0.05;

/** The kinds of word in an English word list. */
export const ENGLISH_KINDS: WordKinds = new Map<string, WordKind>([
  ["noun", {
    allows: /^(mass|rare|plural_only|plural=\p{L}+|class=(person|time|meal)|with=[a-z]+(,[a-z]+)*)$/u,
    usage: "[plural=FORM] [mass] [plural_only] [rare] [class=person|time|meal] [with=PREPOSITIONS]",
    entries: noun,
  }],
  ["name", nameKind(name)],
  ["verb", {
    allows: /^(head=[\p{L}_]+|(i?obj\+)?[a-z]+)$/u,
    usage:
      "[FRAMES such as alone, obj, for, obj+to, iobj+obj, clause, inf] [particle] [doubles] [rare] [head=SYNONYM]",
    entries: verb,
  }],
  ["irregular", {
    allows: /^(third=)?\p{L}+$/u,
    usage: "PAST PARTICIPLE [third=FORM]",
    needs: /^\S+ \S+$/,
    entries: () => [],
  }],
  ["adjective", {
    allows: /^(long|(comparative|superlative)=\p{L}+|with=[a-z]+(,[a-z]+)*)$/u,
    usage: "[long] [comparative=FORM] [superlative=FORM] [with=PREPOSITIONS]",
    entries: adjective,
  }],
  ["adverb", {
    allows: /^(front|mid|end|focus|noun|comma|gradable|rare|comparative=\p{L}+)$/u,
    usage: "[front] [mid] [end] [focus] [noun] [comma] [gradable] [rare] [comparative=FORM]",
    entries: adverb,
  }],
  ["numeral", {
    allows: /^(singular|size=(unit|teen|ten|power))$/,
    usage: "[size=unit|teen|ten|power] [singular]",
    entries: ({ lemma, flags, options }) => [numeral(lemma, options.get("size") ?? "teen", flags.length > 0)],
  }],
  ["phrase", {
    allows: /^pp$/,
    usage: "[pp]",
    entries: ({ lemma, flags }) => [entry("Formula", [lemma, "MP"], `TAKES=${flags[0] ?? "none"}`, lemma)],
  }],
  ["preposition", uninflected("P", "PP", "FREE=yes")],
  ["title", uninflected("Title", "NP")],
  ["classifier", uninflected("Classifier", "NP")],
]);

function uninflected(category: string, cat: string, outside = ""): WordKind {
  return { allows: /^$/, usage: "", entries: ({ lemma }) => [entry(category, [lemma, cat], outside, lemma)] };
}

/** A `rare` word loses to another of the same spelling. */
function rarity(flags: string[]): number {
  return flags.includes("rare") ? 2 : 0;
}

function withS(word: string): string {
  return /(s|x|z|ch|sh)$/.test(word) ? `${word}es` : `${word.replace(/(?<=[^aeiou])y$/, "ie")}s`;
}

/** Adds -ed, -er or -est. */
function withEnding(word: string, ending: string): string {
  return word.replace(/(?<=[^aeiou])y$/, "i").replace(/e$/, "") + ending;
}

/** "making" and "tying", but "seeing", "dyeing" and "canoeing". */
function withIng(word: string): string {
  return `${word.replace(/ie$/, "y").replace(/(?<=[^eoy])e$/, "")}ing`;
}

function noun({ lemma, flags, options }: Word): Entry[] {
  const kind = `class=${options.get("class") ?? "none"}`;
  const prepositions = options.get("with")?.replaceAll(",", "|") ?? "none";
  const outside = `MASS=${yesOrNo(flags.includes("mass"))}, WITH=${prepositions}`;
  const form = (number: string, word: string) =>
    entry("N", [lemma, "NP", `number=${number}, ${kind}`], outside, word, rarity(flags));
  if (flags.includes("plural_only")) return [form("collective", lemma)];
  return [form("sg", lemma), form("pl", options.get("plural") ?? withS(lemma))];
}

function name(lemma: string, kind: string, cost = 0): Entry[] {
  const singular = entry("ProperNoun", [lemma, "NP", `class=${kind}`], "", lemma, cost);
  const plural = entry("N", [lemma, "NP", "class=day, number=pl"], "MASS=no, WITH=none", withS(lemma));
  return kind === "day" ? [singular, plural] : [singular];
}

function numeral(lemma: string, size: string, singular: boolean): Entry {
  return entry("Numeral", [lemma, "DP"], `SIZE=${size}, NUMBER=${singular ? "sg" : "pl"}`, lemma);
}

function adjective({ lemma, flags, options }: Word): Entry[] {
  const form = (degree: string, word: string) => entry("A", [lemma, "AP", `degree=${degree}`], "", word);
  const prepositions = options.get("with")?.replaceAll(",", "|");
  const positive = [
    form("positive", lemma),
    ...prepositions
      ? [entry("Governor", [lemma, "AP", "degree=positive"], `WITH=${prepositions}`, lemma)]
      : [],
  ];
  return flags.includes("long") ? positive : [
    ...positive,
    form("comparative", options.get("comparative") ?? withEnding(lemma, "er")),
    form("superlative", options.get("superlative") ?? withEnding(lemma, "est")),
  ];
}

function adverb({ lemma, flags, options }: Word): Entry[] {
  const gradable = flags.includes("gradable");
  const places = flags.filter((flag) => flag !== "gradable" && flag !== "rare").join("|") || "end";
  const outside = `AT=${places}, GRADABLE=${yesOrNo(gradable)}`;
  const comparative = options.get("comparative");
  return [
    entry("Adverb", [lemma, "AP", gradable ? "degree=positive" : ""], outside, lemma, rarity(flags)),
    ...comparative ? [entry("Adverb", [lemma, "AP", "degree=comparative"], outside, comparative)] : [],
  ];
}

function verb({ lemma, flags, options }: Word, irregulars: Irregulars): Entry[] {
  const frames = flags.filter((flag) => !["particle", "doubles", "rare"].includes(flag));
  const [base, ...rest] = lemma.split("_");
  const particle = flags.includes("particle") ? rest.pop() : undefined;
  // The preposition of "look_for" is part of the head, but is parsed with its object.
  const fixed = rest.filter((word) => !frames.includes(word));
  const frame = `${frameFeatures(frames.length > 0 ? frames : ["obj"])}, PARTICLE=${
    quoteAtom(particle ?? "none")
  }`;
  const form = (word: string, inside: string, outside: string) =>
    entry(
      "V",
      [options.get("head") ?? lemma, "VP", inside],
      `${outside}, ${frame}`,
      [word, ...fixed].join("_"),
      VERB_COST + rarity(flags),
    );

  const stem = flags.includes("doubles") ? base + base.at(-1) : base;
  const irregular = irregulars.get(base);
  const [past, participle] = irregular?.flags ?? [withEnding(stem, "ed"), withEnding(stem, "ed")];
  return [
    form(base, "", "FORM=base"),
    form(base, "tense=present", "FORM=fin, AGR=1sg|pl"),
    form(irregular?.options.get("third") ?? withS(base), "tense=present", "FORM=fin, AGR=3sg"),
    form(past, "tense=past", "FORM=fin"),
    form(participle, "", "FORM=part"),
    form(withIng(stem), "", "FORM=ing"),
    ...particle ? [{ category: `Particle[WORD=${quoteAtom(particle)}]`, words: [particle] }] : [],
  ];
}

/** What may follow the verb alone, after its object, and after its indirect object. */
function frameFeatures(frames: string[]): string {
  const after = (object: string) =>
    frames.filter((frame) => frame.split("+")[0] === object).map((frame) => frame.split("+")[1] ?? "none");
  const alone = frames.filter((frame) => !/^(i?obj|pred)\b/.test(frame))
    .map((frame) => frame.replace("alone", "none"));
  const choice = (values: string[]) => [...new Set(values)].join("|") || "no";
  const pred = yesOrNo(frames.includes("pred"));
  return `ALONE=${choice(alone)}, AFTER=${choice(after("obj"))}, IOBJ=${choice(after("iobj"))}, PRED=${pred}`;
}
