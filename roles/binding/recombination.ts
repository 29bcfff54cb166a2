// New training sentences from parts of the old, so that a role is learned from its place and not from its words.
import type { Random } from "../../nets/random.ts";
import { wordKey } from "../words.ts";
import { companionWords, isLeaf, placesDecideRoles } from "./corpus_habits.ts";
import type { Layout } from "./layout.ts";
import { type Phrase, phraseAt, replacePhrase } from "./splicing.ts";

/** The share of fillers without a frame that are swapped for another of the same role. */
const SWAPPED = 0.35;
/** The share of those swaps that take a filler of any role instead, where places decide roles. */
const FROM_ANY_ROLE = 0.4;
/** Elsewhere, the share that take one of another role which the outgoing words also fill. */
const FROM_SHARED_ROLE = 0.15;
/** The share of sentences that get a graft, and the chance of each further graft inside the last. */
const GRAFTED = 0.3;
const GRAFTED_AGAIN = 0.7;

/** Varies the sentences of a corpus. */
export class Recombiner {
  readonly #companions: Set<string>;
  /** Fillers without a frame, by label and role, and by label and words. */
  readonly #byRole = new Map<string, Phrase[]>();
  readonly #byWords = new Map<string, Phrase[]>();
  /** One of each distinct filler, or none if a filler's own words bear on its role. */
  readonly #anyRole: Phrase[];
  /** Fillers with a frame, by their words. */
  readonly #grafts = new Map<string, Phrase[]>();

  /** Grafts only if frames are `nested`: otherwise they could only replace whole sentences. */
  constructor(layouts: readonly Layout[], nested: boolean) {
    const placesDecide = placesDecideRoles(layouts);
    this.#companions = placesDecide ? companionWords(layouts) : new Set();
    const shelve = (shelf: Map<string, Phrase[]>, key: string, phrase: Phrase) =>
      shelf.get(key)?.push(phrase) ?? shelf.set(key, [phrase]);
    for (const layout of layouts) {
      layout.fillers.forEach((filler, top) => {
        const phrase = phraseAt(layout, top, this.#companions);
        if (!phrase) return;
        if (isLeaf(filler, top, layout.fillers)) {
          shelve(this.#byRole, roleKey(phrase), phrase);
          shelve(this.#byWords, wordsKey(phrase), phrase);
        } else if (nested && phrase.fillerCount > 1) shelve(this.#grafts, wordsKey(phrase), phrase);
      });
    }
    this.#anyRole = placesDecide ? [...this.#byWords.values()].map(([first]) => first) : [];
  }

  /** The sentence as it is, or a variation of it. */
  vary(layout: Layout, random: Random): Layout {
    if (this.#grafts.size > 0 && random.uniform() < GRAFTED) layout = this.#graft(layout, random);
    for (let top = 0; top < layout.fillers.length; top++) {
      if (random.uniform() >= SWAPPED || !isLeaf(layout.fillers[top], top, layout.fillers)) continue;
      const host = phraseAt(layout, top, this.#companions)!;
      const guest = pick(this.#standIns(host, random), random);
      if (guest) layout = replacePhrase(host, guest);
    }
    return layout;
  }

  /** Gives a word the frame that it has in another sentence: "the cake" becomes "a cake on the table". */
  #graft(layout: Layout, random: Random): Layout {
    let [first, count] = [0, layout.fillers.length];
    do {
      const host = count > 0 ? phraseAt(layout, first + random.below(count), this.#companions) : undefined;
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
    if (this.#anyRole.length > 0 && chance < FROM_ANY_ROLE) return this.#anyRole;
    const twin = chance < FROM_SHARED_ROLE ? pick(this.#byWords.get(wordsKey(host)), random) : undefined;
    return this.#byRole.get(roleKey(twin ?? host));
  }
}

function pick(phrases: readonly Phrase[] | undefined, random: Random): Phrase | undefined {
  return phrases?.[random.below(phrases.length)];
}

/** Fillers stay under their own label, since they are often what tells one label from another. */
function roleKey({ layout: { label, fillers }, top }: Phrase): string {
  return `${label}\t${fillers[top].role}`;
}

function wordsKey({ layout: { label, words, fillers }, top }: Phrase): string {
  return `${label}\t${wordKey(words.slice(fillers[top].start, fillers[top].end).join(" "))}`;
}
