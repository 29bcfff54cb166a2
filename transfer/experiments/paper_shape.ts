// The bundled grammars' structures, reshaped as the paper's section 4 shows its own:
//
//   [sentence [subj I] WOULD [xcomp [subj I] LIKE [xcomp [subj I] REGISTER [pp-adj FOR [obj [det THE] CONFERENCE]]]]]
//   [sentence [subj PRONOUN] WERDE [xcomp [subj PRONOUN] [adj GERNE] ANMELDEN [obj PRONOUN] [pp-adj FUER [obj ...]]]]
//
// Auxiliaries and governed prepositions head phrases, an xcomp repeats its subject, a reflexive is an object, a German
// personal pronoun is PRONOUN, and only a sentence has a mood. Each side is reshaped without sight of the other.
import type { FStructure, StructurePair } from "../../languages/fstructure.ts";
import { BUNDLED } from "../../languages/grammars/bundled.ts";

/** What differs between the two languages. */
interface Shaping {
  /** The auxiliary that gives a clause its tense, if there is one. */
  tenseAuxiliary(clause: FStructure): string | undefined;
  /** The auxiliaries that come after that one and any modal. */
  laterAuxiliaries(clause: FStructure): string[];
  /** The head of all personal pronouns, if they share one. */
  pronoun?: string;
}

/** The features of a clause that its finite verb bears, and those that an auxiliary says in their place. */
const FINITE = ["mood", "tense", "preterite", "emphasis", "echo"];
const SAID_BY_AUXILIARY = ["perfect", "aspect"];
/** The roles that stay with the finite verb. */
const OUTER = ["intro", "topic", "coord", "conjunct", "address", "tag"];

const has = ({ features }: FStructure, name: string, value: string) => features.get(name) === value;
const only = (condition: boolean, head: string) => condition ? [head] : [];

const ENGLISH: Shaping = {
  tenseAuxiliary: ({ features }) =>
    ({ future: "will", conditional: "would", perfect: "have", pluperfect: "have" })[
      features.get("tense") ?? ""
    ],
  laterAuxiliaries: (clause) => [
    ...only(has(clause, "perfect", "yes"), "have"),
    ...only(has(clause, "aspect", "progressive"), "be"),
    ...only(has(clause, "voice", "passive"), "be"),
  ],
};

const WITH_SEIN = new Set(
  [...BUNDLED.german.words.matchAll(/^verb (\S+) .*\bsein\b/gm)].map(([, verb]) => verb.replace("|", "")),
);
/** The verbs whose conditional is one word, such as "hätte". */
const WITH_SUBJUNCTIVE = ["haben", "sein", "mögen"];

function perfectAuxiliary(clause: FStructure): string {
  return WITH_SEIN.has(clause.head) || has(clause, "voice", "passive") ? "sein" : "haben";
}

const GERMAN: Shaping = {
  tenseAuxiliary(clause) {
    const tense = clause.features.get("tense");
    if (tense === "future" || (tense === "conditional" && !WITH_SUBJUNCTIVE.includes(clause.head))) {
      return "werden";
    }
    const isPerfect = tense === "pluperfect" || (tense === "past" && !has(clause, "preterite", "yes"));
    return isPerfect ? perfectAuxiliary(clause) : undefined;
  },
  laterAuxiliaries: (clause) => [
    ...only(has(clause, "perfect", "yes"), perfectAuxiliary(clause)),
    ...only(has(clause, "voice", "passive"), "werden"),
  ],
  pronoun: "PRONOUN",
};

/** An English-German pair in the paper's shape. */
export function inPaperShape({ source, target }: StructurePair): StructurePair {
  return { source: reshape(source, ENGLISH, true), target: reshape(target, GERMAN, true) };
}

function node(
  role: string,
  head: string,
  category: string,
  features: Iterable<[string, string]> = [],
): FStructure {
  return { role, head, category, features: new Map(features), children: [] };
}

/** `controller` is the subject that an xcomp shares, already reshaped. */
function reshape(
  original: FStructure,
  shaping: Shaping,
  isSentence = false,
  controller?: FStructure,
): FStructure {
  const own = original.children.find(({ role }) => role === "subj");
  const subject = own
    ? reshape(own, shaping)
    : controller && { ...structuredClone(controller), role: "subj" };
  const object = original.children.find(({ role }) => role === "obj" || role === "iobj");
  const children = original.children.filter((child) => child !== own).map((child) =>
    child.role === "xcomp"
      ? reshape(
        child,
        shaping,
        false,
        object ? asSubject(reshape(withoutPreposition(object), shaping)) : subject,
      )
      : reshape(child, shaping)
  );
  const features = new Map(
    [...original.features].filter(([name]) => name !== "reflexive" && name !== "pform")
      .map(([name, value]) => [name === "mood" && !isSentence ? "type" : name, value]),
  );
  if (original.features.has("reflexive")) {
    children.push(reflexiveOf(subject, shaping, children.some(({ role }) => role === "obj")));
  }
  const isPronoun = original.category === "NP" && features.has("person");
  const head = isPronoun ? shaping.pronoun ?? original.head : original.head;
  const phrase = { ...original, head, features, children: subject ? [subject, ...children] : children };
  const preposition = original.features.get("pform");
  if (preposition) return { ...node("adjunct", preposition, "PP"), children: [{ ...phrase, role: "obj" }] };
  return original.category === "VP" ? underAuxiliaries(phrase, shaping, subject) : phrase;
}

function withoutPreposition(phrase: FStructure): FStructure {
  return { ...phrase, features: new Map([...phrase.features].filter(([name]) => name !== "pform")) };
}

function asSubject(phrase: FStructure): FStructure {
  if (phrase.features.has("case")) phrase.features.set("case", "nom");
  return phrase;
}

/** It agrees with its subject, and is the indirect object of a verb that has another. */
function reflexiveOf(
  subject: FStructure | undefined,
  { pronoun = "self" }: Shaping,
  hasObject: boolean,
): FStructure {
  const agreement = [...subject?.features ?? []].filter(([name]) => name === "person" || name === "number");
  return node(hasObject ? "iobj" : "obj", pronoun, "NP", [...agreement, ["reflexive", "yes"]]);
}

/** The clause as the xcomp of its last auxiliary, and that of the one before it. */
function underAuxiliaries(clause: FStructure, shaping: Shaping, subject?: FStructure): FStructure {
  const auxiliary = (head: string) => node("xcomp", head, "VP");
  const tense = shaping.tenseAuxiliary(clause);
  const chain = [
    ...tense ? [auxiliary(tense)] : [],
    ...clause.children.filter(({ role }) => role === "modal").map((modal) => ({ ...modal, role: "xcomp" })),
    ...shaping.laterAuxiliaries(clause).map(auxiliary),
  ];
  if (chain.length === 0) return clause;
  const isFinite = ([name]: [string, string]) => FINITE.includes(name) || name === "type";
  const verb = {
    ...clause,
    role: "xcomp",
    features: new Map(
      [...clause.features].filter((each) => !isFinite(each) && !SAID_BY_AUXILIARY.includes(each[0])),
    ),
    children: clause.children.filter(({ role }) => role !== "modal" && !OUTER.includes(role)),
  };
  const top = chain.reduceRight((below: FStructure, above) => ({
    ...above,
    children: subject ? [structuredClone(subject), below] : [below],
  }), verb);
  return {
    ...top,
    role: clause.role,
    features: new Map([...top.features, ...[...clause.features].filter(isFinite)]),
    children: [...top.children, ...clause.children.filter(({ role }) => OUTER.includes(role))],
  };
}
