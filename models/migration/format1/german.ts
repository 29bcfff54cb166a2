// German declension as model format 1 had it. Never to be changed: stored models depend on every line.
import { type Entry, entry, type Inflections, quoteAtom, type Word, yesOrNo } from "./entries.ts";
import { modal, verb } from "./german_verbs.ts";

/** The entries of each kind of German word. */
export const GERMAN: Inflections = {
  noun,
  title,
  verb,
  modal,
  adjective,
  adverb,
  determiner,
  preposition,
  numeral,
  stem: ({ lemma }) => [stem(lemma, lemma)],
  name: ({ lemma, options }) => name(lemma, options.get("class") ?? "person"),
  phrase: ({ lemma }) => [entry("Formula", [lemma, "MP"], "", lemma)],
};

/** Ends the first part of a compound. */
const JOINER = "+";

const ADJECTIVE_ENDINGS = ["e", "em", "en", "er", "es"];

/** Case, gender or plural, the ending of "dieser", and that of the adjective after it. */
const DETERMINER_ENDINGS = [
  ["nom", "masc", "er", "e"],
  ["acc", "masc", "en", "en"],
  ["nom|acc", "fem", "e", "e"],
  ["nom|acc", "neut", "es", "e"],
  ["dat", "masc|neut", "em", "en"],
  ["gen", "masc|neut", "es", "en"],
  ["dat|gen", "fem", "er", "en"],
  ["nom|acc", "pl", "e", "en"],
  ["dat", "pl", "en", "en"],
  ["gen", "pl", "er", "en"],
];

/** What the last letter of "im", "zur" or "ins" stands for: case, gender, the adjective's ending, article. */
const FUSED_ARTICLES = new Map([
  ["m", ["dat", "masc|neut", "en", "dem"]],
  ["r", ["dat", "fem", "en", "der"]],
  ["s", ["acc", "neut", "e", "das"]],
]);

/** How "damit" or "womit" starts, and the pronoun that this stands for. */
const PRO_ADVERBS = [
  ["da", "F=[head=es, cat=NP, person=3, number=sg, animate=no, gender=neut], WH=no"],
  ["da", "F=[head=das, cat=NP, number=sg], WH=no"],
  ["wo", "F=[head=was, cat=NP, number=sg], WH=yes"],
];

const WITHOUT_PRO_ADVERBS = /^(ab|bis|gegenüber|ohne|per|pro|seit|während|wegen)$/;

function noun({ lemma, flags, options }: Word): Entry[] {
  const gender = flags.find((flag) => flag !== "weak");
  const weak = flags.includes("weak");
  const withN = lemma.replace(/(?<!e[lr])e?$/, "e") + "n";
  const pluralInN = lemma.endsWith("in") ? `${lemma}nen` : withN;
  const plural = options.get("plural") ??
    (weak || gender === "fem" ? pluralInN : regularPlural(lemma, gender));
  const oblique = options.get("oblique") ?? (weak ? withN : lemma);
  const genitive = options.get("genitive") ?? (weak || gender === "fem" ? oblique : regularGenitive(lemma));
  const dativePlural = options.get("dative") ?? (/[nsa]$/.test(plural) ? plural : `${plural}n`);
  const forms = (number: string, byCase: string[]) =>
    [...new Set(byCase)].map((form) => {
      const cases = ["nom", "acc", "dat", "gen"].filter((_, i) => byCase[i] === form).join("|");
      const outside = `GN=${number === "pl" ? "pl" : gender}, CLASS=${options.get("class") ?? "thing"}`;
      const inside = `gender=${gender}, number=${number}, case=${cases}`;
      return entry("N", [lemma, "NP", inside], outside, form, number === "pl" ? 0.01 : 0);
    });
  const linked = /(ung|ion|heit|keit|schaft|tät)$/.test(lemma) ? `${lemma}s` : lemma;
  return [
    ...forms("sg", [lemma, oblique, oblique, genitive]),
    ...forms("pl", [plural, plural, dativePlural, plural]),
    stem(lemma, options.get("stem") ?? (weak || (gender === "fem" && lemma.endsWith("e")) ? withN : linked)),
  ];
}

/** An unstressed -e, -el, -en or -er takes no ending. The e of "Ziel", "Papier" or "Meer" is a long vowel's. */
function regularPlural(lemma: string, gender?: string): string {
  // Masculine nouns in -ier go both ways: "die Offiziere", but "die Vegetarier".
  const hasLongVowel = (gender === "neut" ? /iel$|[ie]er$/ : /iel$/).test(lemma);
  return /e[lnr]?$/.test(lemma) && !hasLongVowel ? lemma : `${lemma}e`;
}

/** Words of one syllable, and those that end in a hiss, take -es. */
function regularGenitive(lemma: string): string {
  return /([sßxz]|sch)$|^[^aeiouäöü]*[aeiouäöü]+[^aeiouäöü]+$/i.test(lemma) ? `${lemma}es` : `${lemma}s`;
}

function stem(lemma: string, form: string, kind = "thing"): Entry {
  return entry("Stem", [lemma, "NP"], `CLASS=${kind}`, form + JOINER);
}

function name(lemma: string, kind: string): Entry[] {
  const noun = entry("ProperNoun", [lemma, "NP"], `CLASS=${kind}`, lemma);
  return kind === "day" ? [noun, stem(lemma, lemma, kind)] : [noun];
}

function title({ lemma, options }: Word): Entry[] {
  return [
    entry("Title", [lemma, "NP"], "CASE=nom", lemma),
    entry("Title", [lemma, "NP"], "CASE=acc|dat", options.get("oblique") ?? lemma),
  ];
}

function adjective({ lemma, options }: Word): Entry[] {
  const stem = options.get("stem") ?? lemma.replace(/e$/, "");
  const comparative = options.get("comparative") ?? `${stem}er`;
  const superlative = options.get("superlative") ??
    lemma + (/([dtßz]|[^i]sch|s)$/.test(lemma) ? "est" : "st");
  const form = (degree: string, ending: string, word: string) =>
    entry("A", [lemma, "AP", `degree=${degree}`], `END=${ending}`, word, degree === "positive" ? 0 : 0.1);
  const declined = (degree: string, stem: string) =>
    ADJECTIVE_ENDINGS.map((ending) => form(degree, ending, stem + ending));
  return [
    form("positive", "none", lemma),
    ...declined("positive", stem),
    form("comparative", "none", comparative),
    ...declined("comparative", comparative),
    ...declined("superlative", superlative),
  ];
}

function adverb({ lemma, flags, options }: Word): Entry[] {
  const outside = `SLOT=${options.get("slot") ?? "manner"}, WH=${yesOrNo(flags.includes("question"))}`;
  return [entry("Adverb", [lemma, "AP"], outside, lemma)];
}

function determiner({ lemma, flags, options }: Word): Entry[] {
  const inside = options.has("person") ? `person=${options.get("person")}` : "";
  const kind = flags.includes("indefinite") ? "indefinite" : "definite";
  const asks = yesOrNo(flags.includes("question"));
  const rows = DETERMINER_ENDINGS.filter(([, gn]) => !flags.includes(gn === "pl" ? "singular" : "plural"));
  return rows.map(([cases, gn, ending, weakEnding]) => {
    // Where "ein" has no ending, the adjective shows the gender in its place.
    const bare = flags.includes("like_ein") && cases.startsWith("nom") && (gn === "masc" || gn === "neut");
    const adjectiveEnding = bare || flags.includes("strong") ? ending : weakEnding;
    const outside = `CASE=${cases}, GN=${gn}, END=${adjectiveEnding}, KIND=${kind}, WH=${asks}`;
    const form = (options.get("stem") ?? lemma) + (bare ? "" : ending);
    return entry("Det", [options.get("of") ?? lemma, "DP", inside], outside, form);
  });
}

function preposition({ lemma, flags, options }: Word): Entry[] {
  const cases = flags.filter((flag) => flag !== "indefinite");
  const slot = options.get("slot") ?? "place";
  const word = (category: string, features: string, governed: string, form: string, cost = 0): Entry => {
    const governs = quoteAtom(`${lemma}_${governed}`);
    const government = `P=${quoteAtom(lemma)}, CASE=${governed}, GOVERNS=${governs}`;
    return {
      category: `${category}[${features}${government}, SLOT=${slot}]`,
      words: form.split("_"),
      // The case that the list gives first is the usual one.
      cost: cost + (governed === cases[0] ? 0 : 0.5),
    };
  };
  const object = flags.includes("indefinite") ? "KIND=indefinite, " : "";
  const plain = cases.map((governed) => word("Prep", object, governed, lemma));
  const fused = (options.get("fused")?.split(",") ?? []).flatMap((form) => {
    const [governed, gn, ending, article] = FUSED_ARTICLES.get(form.at(-1)!) ?? FUSED_ARTICLES.get("m")!;
    const agreement = `GN=${gn}, END=${ending}, `;
    return [
      word("Fused", `ORDER=none, ${agreement}`, governed, form),
      word("Fused", `ORDER=apart, ${agreement}`, governed, `${lemma}_${article}`, 0.3),
    ];
  });
  if (WITHOUT_PRO_ADVERBS.test(lemma)) return [...plain, ...fused];
  const linked = /^[aeiouü]/.test(lemma) ? `r${lemma}` : lemma;
  const proAdverbs = cases.flatMap((governed) =>
    PRO_ADVERBS.map(([start, pronoun]) => word("ProAdverb", `${pronoun}, `, governed, start + linked))
  );
  return [...plain, ...fused, ...proAdverbs];
}

function numeral({ lemma, options }: Word): Entry[] {
  const outside = `SIZE=${options.get("size") ?? "teen"}, ONE=${yesOrNo(options.has("stem"))}`;
  return [
    entry("Numeral", [lemma, "DP"], `${outside}, BOUND=no`, lemma),
    entry("Numeral", [lemma, "DP"], `${outside}, BOUND=yes`, (options.get("stem") ?? lemma) + JOINER),
  ];
}
