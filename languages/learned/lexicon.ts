// The words of a treebank, with the analyses that each had.
import * as v from "npm:valibot@1.6.0";
import { append } from "../../grammar/collections.ts";
import type { Letters } from "./letters.ts";
import type { Index, Parts, Treebank } from "./parts.ts";
import { isPunctuation, type ParsedWord } from "../formats/parsed_sentence.ts";

/** One analysis of a form, and how often the treebank has it. */
export interface Entry extends Pick<ParsedWord, "form" | "lemma" | "upos" | "features"> {
  count: number;
}

const Whole = v.pipe(v.number(), v.integer(), v.minValue(0));

/** The table `lexicon` of a stored language. */
export const StoredLexicon = v.pipe(
  v.object({
    tags: v.pipe(v.array(v.tuple([v.string(), v.string()])), v.nonEmpty()),
    /** Form, lemma, tag and count, the commonest first. */
    entries: v.array(v.tuple([v.string(), v.string(), Whole, Whole])),
    /** Whether most sentences start with a capital. */
    opensWithCapital: v.boolean(),
    /** What the entries would show, in a sealed model, which has none. */
    has: v.optional(v.object({ lemmas: v.boolean(), punctuation: v.boolean() })),
  }),
  v.check(({ tags, entries }) => entries.every(([, , tag]) => tag < tags.length), "a word has no tag"),
);

/** What a treebank says of single words. */
export class Lexicon {
  /** Each part of speech with each set of features that it has. */
  readonly tags: readonly (readonly [upos: string, features: string])[];
  /** The commonest first. */
  readonly entries: readonly Entry[];
  /** The entries of each form, by its `Letters.key`. */
  readonly byForm: Index<Entry[]>;
  readonly opensWithCapital: boolean;
  readonly hasLemmas: boolean;
  readonly hasPunctuation: boolean;

  constructor(parts: Parts, readonly letters: Letters) {
    const { tags, entries, opensWithCapital, has } = parts.table(
      "lexicon",
      StoredLexicon,
      (treebank) => count(treebank, letters),
    );
    this.tags = tags;
    this.entries = entries.map(([form, lemma, tag, count]) => (
      { form, lemma, upos: tags[tag][0], features: tags[tag][1], count }
    ));
    const byForm = new Map<string, Entry[]>();
    for (const entry of this.entries) append(byForm, letters.key(entry.form), entry);
    this.byForm = parts.index("lexicon.forms", byForm);
    this.opensWithCapital = opensWithCapital;
    this.hasLemmas = has?.lemmas ?? this.entries.some(({ lemma }) => lemma);
    this.hasPunctuation = has?.punctuation ?? this.entries.some(({ form }) => isPunctuation(form));
  }
}

/** The place of the word that gets a sentence's capital. */
export function openingWord(forms: readonly string[]): number {
  return forms.findIndex((form) => !isPunctuation(form));
}

function count(treebank: Treebank, letters: Letters): v.InferOutput<typeof StoredLexicon> {
  const tags = new Map<string, number>();
  const entries = new Map<string, [string, string, number, number]>();
  let capitals = 0;
  for (const { words } of treebank) {
    const opening = openingWord(words.map(({ form }) => form));
    words.forEach(({ form, lemma, upos, features }, at) => {
      if (at === opening) capitals += +/^\p{Lu}/u.test(form) - +/^\p{Ll}/u.test(form);
      // This capital is the sentence's, and not the word's.
      if (at === opening && !/^\p{Lu}/u.test(lemma)) {
        form = form.replace(/^\p{Lu}(?!\p{Lu})/u, (a) => letters.lower(a));
      }
      const tag = `${upos}\t${features}`;
      if (!tags.has(tag)) tags.set(tag, tags.size);
      const key = `${form}\t${lemma}\t${tag}`;
      if (!entries.has(key)) entries.set(key, [form, lemma, tags.get(tag)!, 0]);
      entries.get(key)![3]++;
    });
  }
  return {
    tags: [...tags.keys()].map((tag) => tag.split("\t") as [string, string]),
    entries: [...entries.values()].sort((a, b) => b[3] - a[3]),
    opensWithCapital: capitals > 0,
  };
}
