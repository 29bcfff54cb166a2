// New training sentences from parts of the old, so that a role is learned from its place and not from its words.
import { append } from "../../grammar/collections.ts";
import type { Random } from "../../nets/random.ts";
import { wordKey } from "../../text/words.ts";
import { entityOf } from "../entities.ts";
import { articleLikeWords, isLeaf, placesDecideRoles } from "./corpus_habits.ts";
import type { Layout } from "./layout.ts";
import { hasArticle, type Phrase, phraseAt, replacePhrase } from "./splicing.ts";

/** The share of fillers without a frame that are swapped for another of the same entity. */
const SWAPPED = 0.35;
/** The share for an entity in one of its roles, such as a city to fly from: only the words around it can tell which. */
const SWAPPED_IN_ROLE = 0.8;
/** The share of swaps that take a filler of any kindred role instead, where places decide roles. */
const FROM_KINDRED_ROLE = 0.4;
/** Elsewhere, the share that take one of another role which the outgoing words also fill. */
const FROM_SHARED_ROLE = 0.15;
/** The share of sentences that get a graft, and the chance of each further graft inside the last. */
const GRAFTED = 0.3;
const GRAFTED_AGAIN = 0.7;

/** The share of requests that get other words before or after them, as real messages have, and the most such words. */
const CHATTER = { share: 0.15, words: 8 };
/** With fewer idle words than this, chatter would be most of the new words that the network ever sees. */
const LEAST_IDLE_WORDS = 100;

/** Varies the sentences of a corpus. */
export class Recombiner {
  readonly #articles: Set<string>;
  /** The entity of each role. Its roles share their fillers. */
  readonly #entities = new Map<string, string>();
  /** Fillers without a frame, by label and entity, and by label and words. */
  readonly #byEntity = new Map<string, Phrase[]>();
  readonly #byWords = new Map<string, Phrase[]>();
  /** For each role, one of each distinct filler of its kindred roles. Empty unless places decide roles. */
  readonly #kindred: Map<string, Phrase[]>;
  /** Fillers with a frame, by their words. */
  readonly #grafts = new Map<string, Phrase[]>();
  /** The words that stand outside the fillers of requests, each once. */
  readonly #idleWords: string[];

  /** Grafts only if frames are `nested`: otherwise they could only replace whole sentences. */
  constructor(layouts: readonly Layout[], nested: boolean) {
    const placesDecide = placesDecideRoles(layouts);
    this.#articles = placesDecide ? articleLikeWords(layouts) : new Set();
    for (const layout of layouts) {
      layout.fillers.forEach((filler, top) => {
        if (!this.#entities.has(filler.role)) this.#entities.set(filler.role, entityOf(filler.role).entity);
        const phrase = phraseAt(layout, top, this.#articles);
        if (!phrase) return;
        if (isLeaf(filler, top, layout.fillers)) {
          append(this.#byEntity, this.#entityKey(phrase), phrase);
          append(this.#byWords, wordsKey(phrase), phrase);
        } else if (nested && phrase.fillerCount > 1) append(this.#grafts, wordsKey(phrase), phrase);
      });
    }
    this.#idleWords = [
      ...new Set(
        layouts.filter(({ label }) => label).flatMap(({ words, fillers }) =>
          words.filter((_, at) => fillers.every(({ start, end }) => at < start || end <= at))
        ),
      ),
    ];
    this.#kindred = placesDecide ? kindredFillers([...this.#byWords.values()].flat()) : new Map();
  }

  /** The sentence as it is, or a variation of it. */
  vary(layout: Layout, random: Random): Layout {
    if (this.#grafts.size > 0 && random.uniform() < GRAFTED) layout = this.#graft(layout, random);
    for (let top = 0; top < layout.fillers.length; top++) {
      const filler = layout.fillers[top];
      const share = this.#entities.get(filler.role) === filler.role ? SWAPPED : SWAPPED_IN_ROLE;
      if (random.uniform() >= share || !isLeaf(filler, top, layout.fillers)) continue;
      const host = phraseAt(layout, top, this.#articles)!;
      const guest = pick(this.#standIns(host, random), random);
      if (guest) layout = replacePhrase(host, guest);
    }
    const mayChat = this.#byEntity.size > 0 && this.#idleWords.length >= LEAST_IDLE_WORDS;
    return mayChat && random.uniform() < CHATTER.share ? this.#withChatter(layout, random) : layout;
  }

  /** Teaches that a new word is no filler for being new. */
  #withChatter({ words, label, fillers }: Layout, random: Random): Layout {
    const length = 1 + random.below(CHATTER.words);
    const chatter = Array.from({ length }, () => this.#idleWords[random.below(this.#idleWords.length)]);
    if (random.below(3) === 0) return { words: [...words, ...chatter], label, fillers };
    const moved = fillers.map((filler) => ({
      ...filler,
      start: filler.start + length,
      end: filler.end + length,
    }));
    return { words: [...chatter, ...words], label, fillers: moved };
  }

  /** Gives a word the frame that it has in another sentence: "the cake" becomes "a cake on the table". */
  #graft(layout: Layout, random: Random): Layout {
    let [first, count] = [0, layout.fillers.length];
    do {
      const host = count > 0 ? phraseAt(layout, first + random.below(count), this.#articles) : undefined;
      const guest = host && pick(this.#grafts.get(wordsKey(host)), random);
      const grafted = guest ? replacePhrase(host, guest) : layout;
      if (guest && grafted !== layout) {
        [layout, first, count] = [grafted, host.firstFiller, guest.fillerCount];
      }
    } while (random.uniform() < GRAFTED_AGAIN);
    return layout;
  }

  #standIns(host: Phrase, random: Random): Phrase[] | undefined {
    const chance = random.uniform();
    if (this.#kindred.size > 0 && chance < FROM_KINDRED_ROLE) return this.#kindred.get(roleOf(host));
    const twin = chance < FROM_SHARED_ROLE ? pick(this.#byWords.get(wordsKey(host)), random) : undefined;
    return this.#byEntity.get(this.#entityKey(twin ?? host));
  }

  /** Fillers stay under their own label, since they are often what tells one label from another. */
  #entityKey(phrase: Phrase): string {
    return `${phrase.layout.label}\t${this.#entities.get(roleOf(phrase))}`;
  }
}

/**
 * Roles are kindred if a chain of shared fillers or articles links them: all that nouns fill are, but a city
 * and a date are not.
 */
function kindredFillers(phrases: Phrase[]): Map<string, Phrase[]> {
  const families = new Map<string, Set<string>>();
  const link = (a: string, b: string) => {
    if (families.get(a)?.has(b)) return;
    const family = new Set([a, b, ...families.get(a) ?? [], ...families.get(b) ?? []]);
    for (const member of family) families.set(member, family);
  };
  const firstUses = new Map<string, Phrase>();
  for (const phrase of phrases) {
    if (!firstUses.has(wordsOf(phrase))) firstUses.set(wordsOf(phrase), phrase);
    link(roleOf(phrase), roleOf(firstUses.get(wordsOf(phrase))!));
    if (hasArticle(phrase)) link(roleOf(phrase), `\t${wordKey(phrase.layout.words[phrase.start])}`);
  }
  const distinct = [...firstUses.values()];
  return new Map(
    [...families].map(([role, family]) => [role, distinct.filter((one) => family.has(roleOf(one)))]),
  );
}

function roleOf({ layout, top }: Phrase): string {
  return layout.fillers[top].role;
}

function pick(phrases: readonly Phrase[] | undefined, random: Random): Phrase | undefined {
  return phrases?.[random.below(phrases.length)];
}

function wordsKey(phrase: Phrase): string {
  return `${phrase.layout.label}\t${wordsOf(phrase)}`;
}

function wordsOf({ layout: { words, fillers }, top }: Phrase): string {
  return wordKey(words.slice(fillers[top].start, fillers[top].end).join(" "));
}
