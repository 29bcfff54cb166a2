// The labels of Universal Dependencies, in plain words.
import type { ParsedWord } from "../../languages/formats/parsed_sentence.ts";
import { type Content, facts, markup, shorten } from "../html.ts";

const MEANINGS = new Map(Object.entries({
  ADJ: "adjective",
  ADP: "preposition or postposition",
  ADV: "adverb",
  AUX: "auxiliary verb",
  CCONJ: "conjunction that joins equals",
  DET: "determiner, such as an article",
  INTJ: "interjection",
  NOUN: "noun",
  NUM: "numeral",
  PART: "particle",
  PRON: "pronoun",
  PROPN: "name",
  PUNCT: "punctuation",
  SCONJ: "conjunction that opens a lower clause",
  SYM: "symbol",
  VERB: "verb",
  X: "none of the usual kinds",
  acl: "a clause that describes a noun",
  advcl: "a clause that says when, why or how",
  advmod: "an adverb that modifies its head",
  amod: "an adjective that describes a noun",
  appos: "another name for the same thing",
  aux: "an auxiliary of the verb",
  case: "a preposition or the like, which marks its noun",
  cc: "a joining word, such as “and”",
  ccomp: "a clause as the object, with its own subject",
  clf: "a classifier that goes with counting",
  compound: "a part of a compound",
  conj: "a further member of a list",
  cop: "a linking verb, such as “is”",
  csubj: "a clause as the subject",
  dep: "a dependent of no clearer kind",
  det: "the determiner of a noun",
  discourse: "an interjection or filler",
  dislocated: "a phrase that is moved to the edge of its clause",
  expl: "a pronoun that only fills a place",
  fixed: "a part of a set phrase",
  flat: "a further part of a name or date",
  goeswith: "a part of a word that was written apart",
  iobj: "the indirect object",
  list: "a further item of a listing",
  mark: "the word that opens a lower clause",
  nmod: "a noun that describes another",
  nsubj: "the subject",
  nummod: "a number that counts a noun",
  obj: "the object",
  obl: "a noun phrase that says where, when, with what or the like",
  orphan: "what is left of a clause whose verb is omitted",
  parataxis: "a clause that stands beside another",
  punct: "punctuation",
  reparandum: "a slip that the speaker corrects",
  root: "the word on which all others depend",
  vocative: "the one who is addressed",
  xcomp: "a complement that takes its subject from the higher clause",
}));

/** The commonest values of features. Others stay as they are. */
const VALUES = new Map(
  Object.entries({
    Number: "Sing singular, Plur plural",
    Gender: "Masc masculine, Fem feminine, Neut neuter",
    Case:
      "Nom nominative, Acc accusative, Dat dative, Gen genitive, Loc locative, Abl ablative, Ins instrumental",
    Tense: "Pres present, Fut future, Imp imperfect",
    Mood: "Ind indicative, Imp imperative, Sub subjunctive, Cnd conditional",
    VerbForm: "Fin finite, Inf infinitive, Part participle, Ger gerund",
    Definite: "Def definite, Ind indefinite",
    Degree: "Pos plain, Cmp comparative, Sup superlative",
    PronType: "Prs personal, Art article, Dem demonstrative, Int interrogative, Rel relative",
    Polarity: "Pos affirmative, Neg negative",
    Voice: "Act active, Pass passive",
  }).flatMap(([name, values]) =>
    values.split(", ").map((entry) => entry.split(" ")).map((
      [value, meaning],
    ) => [`${name}=${value}`, meaning])
  ),
);

/** What a part of speech or a relation means, if it is one of UD's. A subtype means what its relation does. */
export function meaningOf(label: string): string | undefined {
  return MEANINGS.get(label.split(":")[0]);
}

/** Features as CoNLL-U writes them, with their abbreviations spelled out. */
export function explainedFeatures(features: string): string {
  return features.split("|").map((one) => VALUES.has(one) ? `${one} (${VALUES.get(one)})` : one).join(", ");
}

/** The meaning of each label in a tree. */
export function glossary(words: readonly ParsedWord[]): Content {
  const labels = new Set([...words.map(({ relation }) => relation), ...words.map(({ upos }) => upos)]);
  const entries = [...labels].filter(meaningOf).map((label) => [shorten(label), meaningOf(label)] as const);
  return entries.length > 0 &&
    markup`<details class="labels"><summary>What the labels mean</summary>${facts(entries)}</details>`;
}
