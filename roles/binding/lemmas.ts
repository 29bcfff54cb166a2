// From a filler's words to its text: "took" is `take` as the corpus had it, and "zoomed" is `zoom` by analogy.
import { allBindings, type LabelledSentence } from "../frame.ts";
import { wordKey } from "../words.ts";

/** A role, the keys of the words that filled it, and the filler as the corpus wrote it. */
export type Lemma = [role: string, words: string, filler: string];

/** How many letters of a word's end are compared with those of known words. */
const LONGEST_ENDING = 5;
/** A regular form starts with at least this many letters of its lemma. */
const LEAST_STEM = 2;

/** The commonest filler for each role and phrase. Tagged sentences are left out: their fillers are copies. */
export function collectLemmas(sentences: readonly LabelledSentence[]): Lemma[] {
  const votes = new Votes();
  for (const { words, frame, tagged, entry } of sentences) {
    for (const { role, filler, span } of tagged || entry ? [] : allBindings(frame)) {
      if (span) {
        votes.add(JSON.stringify([role, wordKey(words.slice(span.start, span.end).join(" "))]), filler);
      }
    }
  }
  return [...votes.winners()].map(([key, filler]) => [...JSON.parse(key) as [string, string], filler]);
}

/** Gives the text of fillers. */
export class Lemmas {
  readonly #known: Map<string, string>;
  /** By role and ending: the letters to take off and, after a tab, those to add. */
  readonly #rewrites: Map<string, string>;
  readonly #fillers: Set<string>;
  /** The roles in which some filler differs from its words. */
  readonly #rewritten = new Set<string>();

  /** `entries` are words known to be lemmas although no sentence has them. */
  constructor(lemmas: readonly Lemma[], entries: Iterable<string>) {
    const [known, rewrites] = [new Votes(), new Votes()];
    for (const [role, words, filler] of lemmas) {
      for (const key of [`${role}\t${words}`, words]) known.add(key, filler);
      const key = wordKey(filler);
      if (key !== words) this.#rewritten.add(role);
      let shared = 0;
      while (shared < words.length && words[shared] === key[shared]) shared++;
      // An irregular form says nothing about other words.
      if (shared < Math.min(LEAST_STEM, words.length) || words.includes(" ")) continue;
      for (
        let length = words.length - shared;
        length <= Math.min(LONGEST_ENDING, words.length - 1);
        length++
      ) {
        rewrites.add(
          `${role}\t${words.slice(words.length - length)}`,
          `${words.slice(shared)}\t${key.slice(shared)}`,
        );
      }
    }
    this.#known = known.winners();
    this.#rewrites = rewrites.winners();
    this.#fillers = new Set([...lemmas.map(([, , filler]) => wordKey(filler)), ...entries]);
  }

  /** The filler that `text` stands for in `role`. */
  of(role: string, text: string): string {
    const key = wordKey(text);
    const [inRole, inAny] = [this.#known.get(`${role}\t${key}`), this.#known.get(key)];
    if (inRole !== undefined) return inRole;
    // "saw" is `see` as an Action, but not in a role whose fillers have always been their words.
    if (inAny !== undefined && (this.#rewritten.has(role) || wordKey(inAny) === key)) return inAny;
    if (key.includes(" ") || this.#fillers.has(key)) return text;
    const guesses: string[] = [];
    for (let length = Math.min(LONGEST_ENDING, key.length - 1); length >= 0; length--) {
      const [off, on] = this.#rewrites.get(`${role}\t${key.slice(key.length - length)}`)?.split("\t") ?? [];
      if (off !== undefined) guesses.push(text.slice(0, text.length - off.length) + on);
    }
    return guesses.find((guess) => this.#fillers.has(wordKey(guess))) ?? guesses[0] ?? text;
  }
}

/** For each question, how often each answer was given. */
class Votes {
  readonly #counts = new Map<string, Map<string, number>>();

  add(question: string, answer: string): void {
    const answers = this.#counts.get(question) ?? new Map<string, number>();
    this.#counts.set(question, answers.set(answer, (answers.get(answer) ?? 0) + 1));
  }

  winners(): Map<string, string> {
    return new Map([...this.#counts].map(([question, answers]) => [
      question,
      [...answers].reduce((best, other) => other[1] > best[1] ? other : best)[0],
    ]));
  }
}
