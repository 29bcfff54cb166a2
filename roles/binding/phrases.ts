// A memory of the phrases that filled each role in training. Where one recurs, its words get a gazetteer feature to
// that role.
import { wordKey } from "../../text/words.ts";
import type { Span } from "../frame.ts";
import { CLEAR, type Seal } from "../seal.ts";
import type { Filler, Layout } from "./layout.ts";

/** A phrase as its model's seal has it, the index of a role, and how often it filled that role. */
export type PhraseCount = [phrase: string, role: number, count: number];

/** A phrase that seldom fills a role where it occurs, as "the" may once have been a title, is no gazetteer feature. */
const LEAST_SHARE = 0.1;

type RoleCounts = [role: number, count: number][];

/** The phrases that begin with some words. Most go on in one way only, which then takes no map. */
class Branch {
  /** How often those words themselves filled each role. */
  counts?: RoleCounts;
  #firstPart = "";
  #first?: Branch;
  #others?: Map<string, Branch>;

  get goesOn(): boolean {
    return this.#first !== undefined;
  }

  next(part: string): Branch | undefined {
    return part === this.#firstPart ? this.#first : this.#others?.get(part);
  }

  add(part: string): Branch {
    const branch = new Branch();
    if (this.#first) (this.#others ??= new Map()).set(part, branch);
    else {
      this.#firstPart = part;
      this.#first = branch;
    }
    return branch;
  }
}

/** Finds known phrases in sentences. */
export class Phrases {
  /** A trie of the phrases' parts. Of a sealed phrase, the parts between the first and the last are empty. */
  readonly #root = new Branch();

  constructor(counts: Iterable<PhraseCount>, private readonly seal: Seal = CLEAR) {
    for (const [phrase, role, count] of counts) {
      let branch = this.#root;
      for (const part of phrase.split(" ")) branch = branch.next(part) ?? branch.add(part);
      const same = branch.counts?.find(([own]) => own === role);
      if (same) same[1] += count;
      else branch.counts = branch.counts ? [...branch.counts, [role, count]] : [[role, count]];
    }
  }

  /** Calls `visit` for each known phrase among `keys`, with how often it filled each role. */
  find(keys: readonly string[], visit: (span: Span, counts: Readonly<RoleCounts>) => void): void {
    const { seal } = this;
    for (let start = 0; start < keys.length && this.#root.goesOn; start++) {
      let branch = this.#root.next(seal.key(keys[start]));
      if (branch?.counts) visit({ start, end: start + 1 }, branch.counts);
      for (let end = start + 2; branch?.goesOn && end <= keys.length; end++) {
        const last: Branch | undefined = branch.next(
          seal === CLEAR ? keys[end - 1] : seal.key(keys.slice(start, end).join(" ")),
        );
        if (last?.counts) visit({ start, end }, last.counts);
        branch = seal === CLEAR ? last : branch.next("");
      }
    }
  }
}

/** Counts the fillers of a corpus. */
export function countPhrases(layouts: readonly Layout[], roleOf: (filler: Filler) => number): PhraseCount[] {
  function* uses(): Generator<PhraseCount> {
    for (const { words, fillers } of layouts) {
      for (const filler of fillers) {
        yield [words.slice(filler.start, filler.end).map(wordKey).join(" "), roleOf(filler), 1];
      }
    }
  }
  const all = new Phrases(uses());
  // How often each phrase occurs at all, as a filler or not. Its list of counts identifies it.
  const seen = new Map<Readonly<RoleCounts>, { phrase: string; times: number }>();
  for (const { words } of layouts) {
    const keys = words.map(wordKey);
    all.find(keys, ({ start, end }, counts) => {
      if (!seen.has(counts)) seen.set(counts, { phrase: keys.slice(start, end).join(" "), times: 0 });
      seen.get(counts)!.times++;
    });
  }
  return [...seen].flatMap(([counts, { phrase, times }]) =>
    counts.filter(([, count]) => count >= LEAST_SHARE * times)
      .map(([role, count]): PhraseCount => [phrase, role, count])
  );
}
