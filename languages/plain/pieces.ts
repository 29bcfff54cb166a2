// Rare words as pieces or forms of commoner ones: compounds, clitics and endings. All that it knows is one side's
// words.
import { countEach } from "../../text/counting.ts";
import { isCapitalised, type PlainToken } from "./tokens.ts";

/** A word that was seen this often stays whole. */
const OFTEN = 5;
const SHORTEST_PART = 4;
const SHORTEST_STEM = 4;
const LONGEST_ENDING = 5;
const LONGEST_WORD = 40;
/** An ending is one if it makes a word of at least so many others, and of this share of all. */
const LEAST_STEMS = 6;
const LEAST_STEM_SHARE = 0.003;
const COMMON_ENDINGS = 6;

/** Splits words by what it has counted. */
export class Splitter {
  /** Whether so many words have a capital that it is no sign of a name. */
  readonly capitalisesNouns: boolean;
  /** The few endings that most words take. */
  readonly commonEndings: readonly string[];
  readonly #counts: ReadonlyMap<string, number>;
  readonly #capitalised: ReadonlySet<string>;
  readonly #endings: ReadonlySet<string>;
  /** Whether an apostrophe goes with what is before it, as in "l'eau", and not as in "Oslo'ya". */
  readonly #elides: boolean;

  /** Takes the count of each word's key, and the keys that mostly have a capital inside a sentence. */
  constructor(counts: ReadonlyMap<string, number>, capitalised: ReadonlySet<string>) {
    this.#capitalised = capitalised;
    const occurrences = (words: Iterable<string>) =>
      [...words].reduce((sum, word) => sum + (counts.get(word) ?? 0), 0);
    this.capitalisesNouns = occurrences(capitalised) > occurrences(counts.keys()) / 5;
    const halves = [...counts.keys()].map((word) => word.split("'")).filter((parts) => parts.length === 2);
    // Clitics are few, and the words that they lean on are many.
    const [before, after] = [0, 1].map((side) => new Set(halves.map((parts) => parts[side])).size);
    this.#elides = before < after;
    const bare = new Map<string, number>();
    for (const [word, count] of counts) {
      for (const part of word.split("'")) bare.set(part, (bare.get(part) ?? 0) + count);
    }
    this.#counts = bare;
    const endings = countEach(
      [...bare.keys()].flatMap((word) =>
        cutsOf(word).filter(([stem]) => bare.has(stem)).map(([, end]) => end)
      ),
    );
    const least = Math.max(LEAST_STEMS, LEAST_STEM_SHARE * bare.size);
    this.#endings = new Set([...endings].filter(([, stems]) => stems >= least).map(([ending]) => ending));
    this.commonEndings = [...this.#endings].sort((a, b) => endings.get(b)! - endings.get(a)!).slice(
      0,
      COMMON_ENDINGS,
    );
  }

  /** Whether capitals inside a sentence mean anything: they do not if the side was written without. */
  get hasCapitals(): boolean {
    return this.#capitalised.size > 0;
  }

  /** Whether a word mostly has a capital inside a sentence. */
  isUsuallyCapitalised(key: string): boolean {
    return this.#capitalised.has(key);
  }

  /** The pieces of a word. `opens` tells that it starts a sentence, where a capital means nothing. */
  split(word: PlainToken, opens: boolean): PlainToken[] {
    const { key } = word;
    if (key.length > LONGEST_WORD) return [word];
    const apostrophe = key.indexOf("'", 1);
    if (apostrophe > 0 && apostrophe < key.length - 1) {
      if (this.#elides) {
        const [clitic, host] = cut(word, apostrophe + 1, "first");
        return this.#count(key.slice(0, apostrophe)) > 0 ? [clitic, ...this.split(host, false)] : [word];
      }
      const [host, clitic] = cut(word, apostrophe, "second");
      return this.#count(key.slice(apostrophe + 1)) > 0 ? [...this.split(host, opens), clitic] : [word];
    }
    if (this.#count(key) >= OFTEN) return [word];
    const mayBeName = !opens && isCapitalised(word.text);
    const isPart = (part: string) => !mayBeName || this.isUsuallyCapitalised(part);
    const joint = this.#joint(key, isPart);
    if (!joint) return [word];
    const [modifier, head] = cut(word, joint, "first");
    return [modifier, ...this.split(head, true)];
  }

  /** The word that the first part of a compound stands for, without the hyphen or the ending that links it. */
  unlinked(part: string): string {
    if (part.endsWith("-")) return part.slice(0, -1);
    const links = this.#stems(part).filter((stem) => part.length - stem.length <= 2);
    return links.reduce((best, stem) => this.#count(stem) > this.#count(best) ? stem : best, part);
  }

  /** Other forms of a word: those that differ from it only in their endings, the closest and commonest first. */
  relatives(key: string): string[] {
    return [key, ...this.#stems(key)].flatMap((stem) =>
      ["", ...this.#endings].map((ending) => stem + ending)
        .filter((form) => stem.length >= SHORTEST_STEM && form !== key && this.#count(form) > 0)
        .sort((a, b) => this.#count(b) - this.#count(a))
    );
  }

  /** Where a compound's head starts, if its parts are commoner than it is (Koehn and Knight 2003). Else 0. */
  #joint(key: string, isPart: (part: string) => boolean): number {
    let [joint, best] = [0, this.#count(key) ** 2];
    for (let at = 2; at < key.length - 1; at++) {
      const hyphenated = key[at - 1] === "-";
      const head = key.slice(at);
      if (!hyphenated && (Math.min(at, head.length) < SHORTEST_PART || this.#endings.has(head))) continue;
      if (this.#count(head) === 0 || !isPart(head)) continue;
      const product = this.#count(this.unlinked(key.slice(0, at))) * this.#count(head);
      if (product > best) [joint, best] = [at, product];
    }
    return joint;
  }

  /** What is left of a word without each ending that it may have, longest first. */
  #stems(key: string): string[] {
    return cutsOf(key).filter(([, ending]) => this.#endings.has(ending)).map(([stem]) => stem);
  }

  #count(key: string): number {
    return this.#counts.get(key) ?? 0;
  }
}

function cutsOf(word: string): [stem: string, ending: string][] {
  const cuts: [string, string][] = [];
  for (let at = word.length - 1; at >= Math.max(SHORTEST_STEM, word.length - LONGEST_ENDING); at--) {
    cuts.push([word.slice(0, at), word.slice(at)]);
  }
  return cuts;
}

/** The two halves of a token, of which one clings to the other. */
function cut(token: PlainToken, at: number, clinging: "first" | "second"): PlainToken[] {
  const { text, key } = token;
  return [
    { ...token, text: text.slice(0, at), key: key.slice(0, at), joinsRight: clinging === "first" },
    { ...token, text: text.slice(at), key: key.slice(at), joinsLeft: clinging === "second" },
  ];
}
