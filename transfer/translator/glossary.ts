// Finds a glossary's terms in a sentence, and tells whether a translation has used them.
import { append } from "../../grammar/collections.ts";
import { isUnspaced, keyOf, STAND_IN } from "../../languages/plain/tokens.ts";
import { placeOf } from "./places.ts";
import type { Term } from "./translation.ts";

/** A term in a sentence, with the places at which it starts and ends. */
export interface FoundTerm extends Term {
  from: number;
  to: number;
  /** Whether it has an ending there. */
  isInflected: boolean;
}

/** A word no longer than this takes only the commonest ending, and loses no letter to one. */
const SHORTEST_STEM = 3;
const INDEXED_LETTERS = 2;
const STARTS = new RegExp(`${STAND_IN}|[\\p{L}\\p{N}]`, "gu");

/** Terms, by how they start. */
export class Glossary {
  readonly #terms = new Map<string, Term[]>();

  /** Of two terms with one source, the later counts. */
  constructor(terms: readonly Term[]) {
    const keyed = new Map(
      terms.map((term) => [keyOf(term.source.normalize("NFC").trim()), term.target.normalize("NFC").trim()]),
    );
    for (const [key, target] of [...keyed].sort(([a], [b]) => b.length - a.length)) {
      if (key && target) append(this.#terms, key.slice(0, INDEXED_LETTERS), { source: key, target });
    }
  }

  /** The terms of a sentence, the longest at each place. A term's last word may have one of `endings`. */
  find(sentence: string, endings: readonly string[]): FoundTerm[] {
    const [text, found] = [keyOf(sentence), [] as FoundTerm[]];
    let reached = 0;
    for (const { 0: letter, index } of this.#terms.size > 0 ? text.matchAll(STARTS) : []) {
      const before = text[index - 1] ?? "";
      const isInside = /[\p{L}\p{N}\p{M}]/u.test(before) && !isUnspaced(letter) && !isUnspaced(before);
      if (index < reached || isInside) continue;
      const starts = new Set([text.slice(index, index + INDEXED_LETTERS), text[index]]);
      for (const { source: key, target } of [...starts].flatMap((start) => this.#terms.get(start) ?? [])) {
        if (!text.startsWith(key, index)) continue;
        const rest = /^[\p{L}\p{N}\p{M}]*/u.exec(text.slice(index + key.length))![0];
        const ending = isUnspaced(key.at(-1)!) || isUnspaced(rest) ? "" : rest;
        if (ending && !takes(key, ending, endings)) continue;
        reached = index + key.length + ending.length;
        const [from, to] = [index, reached].map((end) => placeOf(text.slice(0, end)));
        found.push({ source: key, target, from, to, isInflected: ending !== "" });
        break;
      }
    }
    return found;
  }

  /** The terms of a sentence that its translation does not use. */
  unusedIn(sentence: string, translation: string, endings: readonly string[]): Term[] {
    return this.find(sentence, endings).filter((term) => !usesTerm(translation, term));
  }
}

/** Whether a text has each word of a term's translation, with any ending. */
export function usesTerm(text: string, { target }: Term): boolean {
  const letters = keyOf(text);
  return keyOf(target).split(/\s+/).every((word) =>
    letters.includes(word.length > SHORTEST_STEM + 1 && !isUnspaced(word) ? word.slice(0, -1) : word)
  );
}

/** Where no endings are known, any one letter is taken for one. */
function takes(term: string, ending: string, endings: readonly string[]): boolean {
  if (term.length < SHORTEST_STEM) return false;
  if (endings.length === 0) return ending.length === 1;
  return term.length > SHORTEST_STEM ? endings.includes(ending) : ending === endings[0];
}
