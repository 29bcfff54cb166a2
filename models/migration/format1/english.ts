// English inflection as model format 1 had it. Never to be changed: stored models depend on every line.
import {
  type Entry,
  entry,
  type Inflections,
  type Irregulars,
  quoteAtom,
  type Word,
  yesOrNo,
} from "./entries.ts";

/** Lets the grammar's idioms, such as "thank you", come before the plain verb. */
const VERB_COST = 0.05;

/** The entries of each kind of English word. */
export const ENGLISH: Inflections = {
  noun,
  verb,
  adjective,
  adverb,
  name: ({ lemma, options }) => name(lemma, options.get("class") ?? "person"),
  numeral: ({ lemma, flags, options }) => [numeral(lemma, options.get("size") ?? "teen", flags.length > 0)],
  phrase: ({ lemma, flags }) => [entry("Formula", [lemma, "MP"], `TAKES=${flags[0] ?? "none"}`, lemma)],
  preposition: ({ lemma }) => [entry("P", [lemma, "PP"], "FREE=yes", lemma)],
  title: ({ lemma }) => [entry("Title", [lemma, "NP"], "", lemma)],
  classifier: ({ lemma }) => [entry("Classifier", [lemma, "NP"], "", lemma)],
};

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
    form(past, "tense=past, form=simple", "FORM=fin"),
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
