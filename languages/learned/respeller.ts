// Turns one spelling of a word into another, with probabilities: a form into its lemma, a lemma into a form, or a
// contraction into its words. A classifier chooses among the edits that the treebank shows, so it serves new words too.
import * as v from "npm:valibot@1.6.0";
import { append } from "../../grammar/collections.ts";
import type { Classifier } from "../../nets/classifier.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import { commonest, commonestFirst, countEach } from "../../text/counting.ts";
import { editBetween, EditIndex, NO_EDIT } from "./edits.ts";
import { hiddenName } from "./input_features.ts";
import { type Letters, shapeOf } from "./letters.ts";
import { Memo } from "./memo.ts";
import { type Index, type Parts, type Question, Texts, type Treebank } from "./parts.ts";

/** A word to respell. */
export interface Spelling {
  from: string;
  upos: string;
  features: string;
  /** Further input features, which tell of its surroundings. */
  context?: readonly string[];
}

/** A respelling that the treebank has, and how often. */
export interface Respelling extends Spelling {
  to: string;
  count: number;
}

/** What a respeller is for. */
export interface Purpose {
  name: string;
  /** The commonest first. */
  known: readonly Respelling[];
  /** What the classifier learns from. */
  examples(sample: Treebank): Iterable<Omit<Respelling, "count">>;
  /** Whether the result is a dictionary form. That hardly depends on features, and is likelier if it is a known one. */
  givesLemmas?: boolean;
}

/** A possible result. */
export interface Respelled {
  text: string;
  probability: number;
}

/** The classifier tells so many edits apart. Rarer ones serve only the words that had them. */
const MOST_EDITS = 1500;
/** What a spelling that the word had weighs even if the classifier is against it, and what any other does then. */
const WEIGHT = { seen: 0.02, unseen: 0.002, knownLemma: 12 };
/** The options of so many words are remembered. */
const MOST_REMEMBERED = 2000;
const CASINGS = ["as given", "small", "capitalised", "capitals"] as const;

/** Gives a word's other spellings. */
export class Respeller {
  readonly #known: Index<Respelling[]>;
  readonly #lemmas: Index<boolean>;
  /** A sealed model hides those that are not regular. */
  readonly #edits: Vocabulary;
  readonly #salt?: string;
  /** For each part of speech, the edits that several of its words had. */
  readonly #regular: Map<string, EditIndex>;
  /** Those of all parts of speech, each with the parts that it serves, and any lemma's key unless the model is sealed. */
  readonly #anyRegular: { index: EditIndex; edits: [edit: string, upos: string[]][]; words?: Set<string> };
  readonly #casings: Map<string, typeof CASINGS[number]>;
  readonly #classifier: Classifier;
  readonly #remembered = new Memo<{ texts: string[]; edits: Int32Array }>(MOST_REMEMBERED);

  constructor(parts: Parts, private readonly letters: Letters, private readonly purpose: Purpose) {
    const { name, known, givesLemmas } = purpose;
    const [byKey, lemmas] = [new Map<string, Respelling[]>(), new Map<string, boolean>()];
    for (const respelling of known) {
      append(byKey, this.#keyOf(respelling), respelling);
      if (givesLemmas) lemmas.set(`${letters.key(respelling.to)}\t${respelling.upos}`, true);
    }
    this.#known = parts.index(`${name}.known`, byKey);
    this.#lemmas = parts.index(`${name}.lemmas`, lemmas);
    this.#salt = parts.sealing?.salt;
    this.#edits = new Vocabulary(parts.table(`${name}.edits`, Texts, () => this.#commonEdits()));
    const regular = parts.table(
      `${name}.regular`,
      v.array(v.tuple([v.string(), Texts])),
      () => this.#regularEdits(byKey.values()),
    );
    this.#regular = new Map(regular.map(([upos, edits]) => [
      upos,
      new EditIndex(edits.map((edit) => [Math.max(0, this.#edits.indexOf(edit)), edit])),
    ]));
    const served = new Map<string, string[]>();
    for (const [upos, edits] of regular) for (const edit of edits) append(served, edit, upos);
    this.#anyRegular = {
      index: new EditIndex([...served.keys()].entries()),
      edits: [...served],
      words: givesLemmas && !parts.sealing ? new Set(known.map(({ to }) => letters.key(to))) : undefined,
    };
    const Casings = v.array(v.tuple([v.string(), v.picklist(CASINGS)]));
    this.#casings = new Map(parts.table(`${name}.casings`, Casings, () => this.#usualCasings()));
    const size = { hidden: 48, classes: this.#edits.size };
    this.#classifier = parts.classifier(name, size, (sample) => this.#questions(sample));
  }

  /** Up to `most` spellings, the likeliest first. */
  respell(word: Spelling, most = 1): Respelled[] {
    const key = this.letters.key(word.from);
    const known = this.#known.get(`${key}\t${word.upos}`) ?? [];
    const alike = known.filter(({ features }) => features === word.features);
    const seen = alike.length === 0 && this.purpose.givesLemmas ? known : alike;
    if (most === 1 && seen.length > 0 && seen.every(({ to }) => to === seen[0].to)) {
      return [{ text: seen[0].to, probability: 1 }];
    }
    const { texts, edits } = this.#options(key, word.upos);
    const chances = texts.length > 1 ? this.#classifier.probabilities(this.#features(key, word), edits) : [1];
    const weights = new Map<string, number>();
    texts.forEach((to, at) => {
      if (chances[at] === 0) return;
      const isLemma = this.purpose.givesLemmas && this.#lemmas.get(`${to}\t${word.upos}`);
      weights.set(to, chances[at] * (seen.length > 0 ? WEIGHT.unseen : isLemma ? WEIGHT.knownLemma : 1));
    });
    const counts = new Map<string, number>();
    for (const { to, count } of seen) {
      counts.set(this.letters.key(to), (counts.get(this.letters.key(to)) ?? 0) + count);
    }
    const highest = Math.max(...counts.values());
    for (const [to, count] of counts) {
      weights.set(to, Math.sqrt(count / highest) * ((weights.get(to) ?? 0) / WEIGHT.unseen + WEIGHT.seen));
    }
    const total = [...weights.values()].reduce((sum, weight) => sum + weight);
    return [...weights].sort(([, a], [, b]) => b - a).slice(0, most)
      .map(([to, weight]) => ({ text: this.#cased(to, word, known), probability: weight / total }));
  }

  /** Whether any other spelling is worth asking for. */
  mayChange(word: Spelling): boolean {
    return this.#known.get(this.#keyOf(word)) !== undefined ||
      this.#options(this.letters.key(word.from), word.upos).texts.length > 1;
  }

  /** Calls `found` with each part of speech and known lemma that a regular edit leads to from a word's key. */
  forEachKnownLemma(key: string, found: (upos: string, lemma: string, edit: string) => void): void {
    const { index, edits, words } = this.#anyRegular;
    index.forEach(key, (nth, to) => {
      if (words && !words.has(to)) return;
      const [edit, kinds] = edits[nth];
      for (const upos of kinds) if (this.#lemmas.get(`${to}\t${upos}`)) found(upos, to, edit);
    });
  }

  /** The spellings that the classifier chooses among, and the edit of each. */
  #options(key: string, upos: string): { texts: string[]; edits: Int32Array } {
    return this.#remembered.get(`${key}\t${upos}`, () => {
      const options = new Map([[key, 0]]);
      this.#regular.get(upos)?.forEach(key, (edit, to) => options.set(to, edit));
      for (const to of new Set(this.#known.get(`${key}\t${upos}`)?.map(({ to }) => this.letters.key(to)))) {
        const name = editBetween(key, to);
        const edit = Math.max(this.#edits.indexOf(name), this.#edits.indexOf(hiddenName(name, this.#salt)));
        if (edit >= 0) options.set(to, edit);
      }
      return { texts: [...options.keys()], edits: Int32Array.from(options.values()) };
    });
  }

  #features(key: string, { from, upos, features, context = [] }: Spelling): string[] {
    const ends = [1, 2, 3, 4, 5].filter((length) => length < key.length);
    return [
      `word ${key}`,
      `shape ${shapeOf(from)}`,
      `tag ${upos} ${features}`,
      `upos ${upos}`,
      `start ${key.slice(0, 2)}`,
      ...features.split("|"),
      ...ends.map((length) => `end ${key.slice(-length)}`),
      ...ends.map((length) => `letter ${length + 1} ${key.at(-length - 1)}`),
      ...context,
    ];
  }

  *#questions(sample: Treebank): Generator<Question> {
    const optionsByKey = new Memo<Int32Array>();
    for (const example of this.purpose.examples(sample)) {
      const key = this.letters.key(example.from);
      const options = optionsByKey.get(this.#keyOf(example), () => this.#options(key, example.upos).edits);
      const answer = this.#edits.indexOf(this.#editOf(example));
      if (options.length > 1 && options.includes(answer)) {
        yield { features: this.#features(key, example), options, answer };
      }
    }
  }

  /** A known spelling has its own capitals, a known word lends its own, and a new word does as its like did. */
  #cased(to: string, { from, upos }: Spelling, known: readonly Respelling[]): string {
    const same = known.filter((other) => this.letters.key(other.to) === to);
    const spelled = same.find((other) => other.from === from) ?? same[0];
    if (spelled) return spelled.to;
    // If no word of its kind had a capital of its own, then this one is the sentence's.
    const isOpening = this.purpose.givesLemmas && shapeOf(from) === "Aa";
    const casing = this.#casings.get(`${upos} ${shapeOf(from)}`) ?? (isOpening ? "small" : "as given");
    return this.letters.casedLike(to, known[0]?.to ?? this.#inCasing(from, casing));
  }

  #inCasing(text: string, casing: typeof CASINGS[number]): string {
    if (casing === "as given") return text;
    const small = this.letters.lower(text);
    return casing === "small"
      ? small
      : casing === "capitals"
      ? this.letters.upper(text)
      : this.letters.capitalise(small);
  }

  #usualCasings(): [string, typeof CASINGS[number]][] {
    const votes = new Map<string, typeof CASINGS[number][]>();
    for (const { from, to, upos } of this.purpose.known) {
      const fits = (casing: typeof CASINGS[number]) =>
        this.letters.casedLike(this.letters.key(to), this.#inCasing(from, casing)) === to;
      for (const casing of CASINGS.filter(fits)) append(votes, `${upos} ${shapeOf(from)}`, casing);
    }
    return [...votes].map(([like, casings]) => [like, commonest(casings)!]);
  }

  #commonEdits(): string[] {
    // An edit of one word is worth a class if the word is common, for the sake of choosing by context.
    const votes = this.purpose.known.flatMap((known) =>
      Array(Math.min(known.count, 3)).fill(this.#editOf(known))
    );
    return [NO_EDIT, ...commonestFirst<string>(votes).filter((edit) => edit !== NO_EDIT)].slice(
      0,
      MOST_EDITS,
    );
  }

  #regularEdits(words: Iterable<Respelling[]>): [upos: string, edits: string[]][] {
    const byUpos = new Map<string, string[]>();
    for (const known of words) {
      for (const edit of new Set(known.map((each) => this.#editOf(each)))) {
        append(byUpos, known[0].upos, edit);
      }
    }
    return [...byUpos].map(([upos, edits]) => [
      upos,
      [...countEach(edits)].filter(([edit, count]) => count > 1 && this.#edits.indexOf(edit) >= 0).map((
        [edit],
      ) => edit),
    ]);
  }

  #editOf({ from, to }: { from: string; to: string }): string {
    return editBetween(this.letters.key(from), this.letters.key(to));
  }

  #keyOf({ from, upos }: Spelling): string {
    return `${this.letters.key(from)}\t${upos}`;
  }
}
