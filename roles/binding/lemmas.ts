// From a filler's words to its text: "took" is `take` as the corpus had it, and "zoomed" is `zoom` by analogy.
import * as v from "npm:valibot@1.6.0";
import { append } from "../../grammar/collections.ts";
import { commonest } from "../../text/counting.ts";
import { segmentWords } from "../../text/segments.ts";
import { wordKey } from "../../text/words.ts";
import { entityOf } from "../entities.ts";
import { ACTION, allBindings, type LabelledSentence } from "../frame.ts";
import { CLEAR, lookUpIn, type Seal, sealTable, type Table } from "../seal.ts";
import type { Inventory } from "./inventory.ts";

/** A role, the keys of the words that filled it, and the filler as the corpus wrote it. */
export type Lemma = [role: string, words: string, filler: string];

/** How many letters of a word's end are compared with those of known words. */
const LONGEST_ENDING = 5;
/** A regular form starts with at least this many letters of its lemma. */
const LEAST_STEM = 2;

const TableSchema = v.array(v.strictTuple([v.string(), v.string()]));

/** What a model file holds to give the text of fillers. */
export const LemmaTablesSchema = v.object({
  /** The filler that the user gave for some words: under an entity, a tab and the words, or for any under the words. */
  synonyms: TableSchema,
  /** The commonest filler of some words and, under a role, a tab and the words, another that they have in that role. */
  known: TableSchema,
  /** By role, a tab and an ending: the letters to take off and, after a tab, those to add. */
  rewrites: TableSchema,
  /** The keys of all that is known to be a filler. */
  fillers: v.array(v.string()),
  /** The roles in which some filler differs from its words. Those of one of Rasa's entities count as one. */
  rewritten: v.array(v.string()),
  /** The roles whose new words are rewritten by analogy even if that leads to no known filler. */
  guessed: v.array(v.string()),
});

type LemmaTables = v.InferOutput<typeof LemmaTablesSchema>;

const TABLES = ["synonyms", "known", "rewrites"] as const;

/** The commonest filler for each role and phrase. Tagged sentences are left out: their fillers are copies. */
export function collectLemmas(sentences: readonly LabelledSentence[]): Lemma[] {
  const votes = new Votes();
  for (const { words, frame, tagged, entry } of sentences) {
    if (tagged || entry) continue;
    for (const { role, filler, span } of allBindings(frame)) {
      if (!span) continue;
      votes.add(JSON.stringify([role, wordKey(words.slice(span.start, span.end).join(" "))]), filler);
    }
  }
  return [...votes.winners()].map(([key, filler]) => [...JSON.parse(key) as [string, string], filler]);
}

/** Parts lemmas from an assistant's values that are no form of their words: "NYC" is New York as a city, not as a song. */
export function partSynonyms(all: readonly Lemma[]): { lemmas: Lemma[]; synonyms: Table } {
  const isForm = ([, words, filler]: Lemma) =>
    segmentWords(wordKey(filler)).join(" ") === words || !endingRewrites(words, wordKey(filler)).next().done;
  const synonyms = all.filter((lemma) => !isForm(lemma));
  return {
    lemmas: all.filter(isForm),
    synonyms: synonyms.map(([role, words, filler]) => [`${entityOf(role).entity}\t${words}`, filler]),
  };
}

/** The fillers that are copies of their words, and have no lemma. */
export function copiedFillers(
  { phrases, roles }: Pick<Inventory, "phrases" | "roles">,
  lemmas: readonly Lemma[],
): string[] {
  const withLemma = new Set(lemmas.map(([, words]) => words));
  return phrases.filter(([phrase, role]) => roles[role] !== ACTION && !withLemma.has(phrase)).map((
    [phrase],
  ) => phrase);
}

/**
 * The tables for some lemmas. `fillers` are further words that are known to be such. Verbs are regular enough to be
 * `guessed` at, but anything else needs a known filler to arrive at: "hummus" is no plural.
 */
export function lemmaTables(
  lemmas: readonly Lemma[],
  { fillers = [], synonyms = [], guessed = [ACTION] }: Partial<
    Pick<LemmaTables, "fillers" | "synonyms" | "guessed">
  >,
): LemmaTables {
  const [inAnyRole, rewrites] = [new Votes(), new Votes()];
  const rewritten = new Set<string>();
  for (const [role, words, filler] of lemmas) {
    inAnyRole.add(words, filler);
    const key = wordKey(filler);
    if (key !== words) rewritten.add(entityOf(role).entity);
    for (const [ending, rewrite] of endingRewrites(words, key)) rewrites.add(`${role}\t${ending}`, rewrite);
  }
  const usual = inAnyRole.winners();
  const exceptions = lemmas.filter(([, words, filler]) => usual.get(words) !== filler)
    .map(([role, words, filler]): Table[number] => [`${role}\t${words}`, filler]);
  const all = new Set([...lemmas.map(([, , filler]) => wordKey(filler)), ...fillers]);
  const telling = tellingRewrites(rewrites.winners());
  return {
    synonyms,
    known: [...usual, ...exceptions],
    rewrites: telling,
    // They only serve to choose among rewrites.
    fillers: telling.length > 0 ? [...all] : [],
    rewritten: [...rewritten],
    guessed,
  };
}

/** The tables as an export holds them. */
export function sealLemmas(tables: LemmaTables, seal: Seal): LemmaTables {
  const [synonyms, known, rewrites] = TABLES.map((name) => sealTable(tables[name], name, seal));
  return { ...tables, synonyms, known, rewrites, fillers: tables.fillers.map(seal.key).sort() };
}

/** Gives the text of fillers. */
export class Lemmas {
  readonly #synonym: (key: string) => string | undefined;
  readonly #known: (key: string) => string | undefined;
  readonly #rewrite: (key: string) => string | undefined;
  readonly #isFiller: (key: string) => boolean;

  constructor(private readonly tables: LemmaTables, seal: Seal = CLEAR) {
    [this.#synonym, this.#known, this.#rewrite] = TABLES.map((name) => lookUpIn(tables[name], name, seal));
    const fillers = new Set(tables.fillers);
    this.#isFiller = (key) => fillers.has(seal.key(key));
  }

  /** The filler that `text` stands for in `role`. */
  of(role: string, text: string): string {
    if (TABLES.every((name) => this.tables[name].length === 0)) return text;
    const key = wordKey(text);
    const given = this.#synonym(`${entityOf(role).entity}\t${key}`) ?? this.#synonym(key) ??
      this.#known(`${role}\t${key}`);
    if (given !== undefined) return given;
    const usual = this.#known(key);
    // "saw" is `see` as an Action, but not in a role whose fillers have always been their words.
    if (
      usual !== undefined && (this.tables.rewritten.includes(entityOf(role).entity) || wordKey(usual) === key)
    ) {
      return usual;
    }
    if (key.includes(" ") || this.#isFiller(key)) return text;
    const guesses: string[] = [];
    for (let length = Math.min(LONGEST_ENDING, key.length - 1); length >= 0; length--) {
      const [off, on] = this.#rewrite(`${role}\t${key.slice(key.length - length)}`)?.split("\t") ?? [];
      if (off !== undefined) guesses.push(text.slice(0, text.length - off.length) + on);
    }
    const mayGuess = this.tables.guessed.includes(role);
    const known = mayGuess || !/\d/.test(key)
      ? guesses.find((guess) => this.#isFiller(wordKey(guess)))
      : undefined;
    return known ?? (mayGuess ? guesses[0] : undefined) ?? text;
  }
}

/** Leaves out each rewrite that the next shorter ending gives too. With no ending at all, a word stays as it is. */
function tellingRewrites(rewrites: Map<string, string>): Table {
  return [...rewrites].filter(([key, rewrite]) => {
    const role = key.slice(0, key.lastIndexOf("\t") + 1);
    let shorter: string | undefined;
    for (let from = role.length + 1; from <= key.length; from++) {
      shorter ??= rewrites.get(role + key.slice(from));
    }
    return rewrite !== (shorter ?? "\t");
  });
}

/** What turns `form` into `lemma`, under each ending of the form that holds all the letters to take off. */
function* endingRewrites(form: string, lemma: string): Generator<[ending: string, rewrite: string]> {
  let stem = 0;
  while (stem < form.length && form[stem] === lemma[stem]) stem++;
  // An irregular form says nothing about other words.
  if (stem < Math.min(LEAST_STEM, form.length) || form.includes(" ")) return;
  const rewrite = `${form.slice(stem)}\t${lemma.slice(stem)}`;
  const longest = Math.min(LONGEST_ENDING, form.length - 1);
  for (let length = form.length - stem; length <= longest; length++) {
    yield [form.slice(form.length - length), rewrite];
  }
}

/** For each question, the answers that it was given. */
class Votes {
  readonly #answers = new Map<string, string[]>();

  add(question: string, answer: string): void {
    append(this.#answers, question, answer);
  }

  winners(): Map<string, string> {
    return new Map([...this.#answers].map(([question, answers]) => [question, commonest(answers)!]));
  }
}
