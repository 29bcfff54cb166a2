// From pairs of texts to all that is counted in them.
import { TrainingError } from "../../nets/errors.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import { alignWords, type Links } from "./alignment/align.ts";
import { Analyser, type Analysis, learnAnalysis } from "../../languages/plain/analysis.ts";
import { learnWriting, type Writing } from "../../languages/plain/generation.ts";
import { isCapitalised, type PlainToken, scan } from "../../languages/plain/tokens.ts";
import { Lexicon } from "./lexicon.ts";
import type { Example } from "./network/loss.ts";
import { type StoredTables, storeTables } from "./stored_tables.ts";
import { countTables, originsOf } from "./tables.ts";
import { FIRST_WORDS, numberPairs, type Sides, tokenOf } from "./words.ts";

/** A sentence and its translation. */
export interface PlainPair {
  /** The sentence. */
  source: string;
  /** Its translation. */
  target: string;
  /** Where it is used, as gettext's `msgctxt` says. */
  context?: string;
  /** Which plural form the translation is, from 0, if the message has several. */
  form?: number;
}

/** A pair that is left out, being empty, too long or no translation, or that has no trees. */
export interface PairProblem {
  /** The pair's place in the list that was given, from 0. */
  index: number;
  /** What is wrong with it. */
  problem: "empty" | "overlong" | "misaligned" | "unparsed";
  /** The same, as a message. */
  message: string;
}

/** A pair as it was learned, with the links between its tokens. */
export interface LinkedPair extends PlainPair {
  /** As it was given, if that was otherwise. */
  typed?: Sides<string>;
  links: Links;
}

/** The most pairs that a translator learns from, and the most tokens on one side of each. */
const MOST_PAIRS = 100_000;
const MOST_TOKENS = 250;
/** Aligning weighs every word of a pair with every word of its other side, so longer pairs must be fewer. */
const USUAL_TOKENS = 20;

/**
 * A pair is set aside if its words speak against it by these log odds, and those of many pairs speak for them.
 * All are, if none speak for them, and over so many pairs the lengths of the two sides correlate less than this.
 */
const MISALIGNED = { own: -6, usual: 3, pairs: 100, lengths: 0.3 };
/** A word with a capital is a name if at least this share of its occurrences are in the translation too. */
const NAME_SHARE = 0.75;

/** What is learned from the pairs without a network. */
export interface Counted {
  analysis: Sides<Analysis>;
  writing: Writing;
  lexicon: Lexicon;
  /** All the tables, as the model keeps them. */
  tables: StoredTables;
  /** The source words that come through as they are. */
  names: string[];
}

/** Applies a function to both sides. */
export function bothSides<From, To>(
  sides: Sides<From>,
  change: (each: From, side: keyof Sides<From>) => To,
): Sides<To> {
  return { source: change(sides.source, "source"), target: change(sides.target, "target") };
}

/** Learns to analyse both sides. */
export function analysisOf(pairs: readonly PlainPair[], targetText: readonly string[] = []): Sides<Analysis> {
  const texts = {
    source: pairs.map(({ source }) => source),
    target: [...pairs.map(({ target }) => target), ...targetText],
  };
  return bothSides(texts, (own) => learnAnalysis(own.map(scan)));
}

/** The tokens of each pair. */
export function analysePairs(pairs: readonly PlainPair[], analysis: Sides<Analysis>): Sides<PlainToken[]>[] {
  const analysers = bothSides(analysis, (learned, side) => new Analyser(learned, side));
  return pairs.map((pair) =>
    bothSides<string, PlainToken[]>(pair, (text, side) => analysers[side].analyse(text))
  );
}

/** Throws a `TrainingError` if there are more pairs than a translator takes. */
export function checkPairCount(count: number, most = MOST_PAIRS): void {
  if (count <= most) return;
  const such = most < MOST_PAIRS ? " of this length" : "";
  throw new TrainingError(
    `${count} pairs are too many: a plain translator learns from at most ${most}${such}`,
  );
}

/**
 * Aligns the pairs that can be used, and reports the others. Pairs that are added to `known` ones are corrections, which
 * are used even if they seem misaligned. Throws a `TrainingError` if none is left.
 */
export function linkPairs(
  pairs: readonly PlainPair[],
  tokens: readonly Sides<PlainToken[]>[],
  known: readonly Sides<PlainToken[]>[],
  report?: (problem: PairProblem) => void,
): { places: number[]; links: Links[]; tokens: Sides<PlainToken[]>[] } {
  const usable = [...tokens.keys()].filter((index) => {
    const lengths = [tokens[index].source.length, tokens[index].target.length];
    if (lengths.includes(0)) report?.({ index, problem: "empty", message: "left out: one side is empty" });
    else if (Math.max(...lengths) > MOST_TOKENS) {
      report?.({
        index,
        problem: "overlong",
        message: `left out: one side has more than ${MOST_TOKENS} words and marks`,
      });
    } else return true;
  });
  if (usable.length === 0) throw new TrainingError("there are no pairs to train on");
  const used = usable.map((index) => tokens[index]);
  const meanCells = used.reduce((sum, { source, target }) => sum + source.length * target.length, 0) /
    used.length;
  checkPairCount(used.length, Math.floor(MOST_PAIRS * Math.min(1, USUAL_TOKENS ** 2 / meanCells)));
  const alignments = alignWords(
    [...used, ...known].map((pair) => bothSides(pair, (own) => own.map(({ key }) => key))),
  );
  // The upper quartile, so that a file that slips by a line halfway is still caught.
  const usual =
    Float64Array.from(alignments, ({ evidence }) => evidence).sort()[Math.floor(0.75 * alignments.length)];
  // If it slips from the start, nothing can be learned to judge by, but then even the lengths do not go together.
  const areAllMisaligned = usual < MISALIGNED.usual && usable.length >= MISALIGNED.pairs &&
    lengthCorrelation(usable.map((index) => pairs[index])) < MISALIGNED.lengths;
  const kept = [...usable.keys()].filter((at) => {
    if (!areAllMisaligned && (usual < MISALIGNED.usual || alignments[at].evidence >= MISALIGNED.own)) {
      return true;
    }
    const message = `${
      known.length > 0 ? "" : "left out: "
    }the two sides do not seem to translate each other`;
    report?.({ index: usable[at], problem: "misaligned", message });
    return known.length > 0;
  });
  if (kept.length === 0) {
    throw new TrainingError("there are no pairs to train on: the two sides do not go together");
  }
  return {
    places: kept.map((at) => usable[at]),
    links: kept.map((at) => alignments[at].links),
    tokens: kept.map((at) => used[at]),
  };
}

/** Counts all that needs no network, and gives the examples that the network learns from. */
export function countCorpus(
  analysis: Sides<Analysis>,
  pairs: readonly Pick<LinkedPair, "links" | "form">[],
  tokens: readonly Sides<PlainToken[]>[],
  targetText: readonly PlainToken[][] = [],
): { counted: Counted; examples: Example[] } {
  const vocabularies = { source: new Vocabulary(FIRST_WORDS), target: new Vocabulary(FIRST_WORDS) };
  const aligned = numberPairs(tokens, vocabularies).map((words, at) => ({
    ...words,
    links: pairs[at].links,
    form: pairs[at].form,
  }));
  const alone = targetText.map((target) => ({ source: [], target }));
  const further = numberPairs(alone, vocabularies).map(({ target }) => target);
  const joinsLeft = vocabularies.target.items.map((word) => tokenOf(word).joinsLeft);
  const origins = originsOf(aligned, (word) => joinsLeft[word]);
  const counts = countTables(aligned, origins, further);
  const lexicon = new Lexicon(vocabularies, { links: counts.links, origins: counts.origins });
  const tables = storeTables(bothSides(vocabularies, ({ items }) => items), counts, aligned);
  return {
    counted: {
      analysis,
      writing: learnWriting([...tokens, ...alone]),
      lexicon,
      tables,
      names: namesOf(tokens),
    },
    examples: aligned.map(({ source, target }, at) => ({ source, target, origins: origins[at] })),
  };
}

function lengthCorrelation(pairs: readonly PlainPair[]): number {
  const [source, target] = (["source", "target"] as const).map((side) => {
    const lengths = pairs.map((pair) => Math.log(pair[side].length));
    const mean = lengths.reduce((sum, length) => sum + length) / lengths.length;
    return lengths.map((length) => length - mean);
  });
  const dot = (a: number[], b: number[]) => a.reduce((sum, each, at) => sum + each * b[at], 0);
  return dot(source, target) / Math.sqrt(dot(source, source) * dot(target, target));
}

function namesOf(pairs: readonly Sides<PlainToken[]>[]): string[] {
  const leads = new Map<string, number>();
  const inside = new Set<string>();
  // Where the source side has no capitals, those of the target side tell the names.
  const isLowerCase = !pairs.some(({ source }) => source.some(({ text }) => isCapitalised(text)));
  for (const { source, target } of pairs) {
    source.forEach(({ key, text }, at) => {
      // The translation may give a longer name an ending.
      const isKept = isLowerCase
        ? target.some((token) => token.key === key && isCapitalised(token.text))
        : isCapitalised(text) &&
          target.some((token) => text.length > 3 ? token.text.startsWith(text) : token.text === text);
      leads.set(key, (leads.get(key) ?? 0) + +isKept - NAME_SHARE);
      if (isKept && at > 0) inside.add(key);
    });
  }
  return [...inside].filter((key) => leads.get(key)! >= 0).sort();
}

/** Whether a pair is neither empty nor plainly too long. */
export function isUsable({ source, target }: PlainPair): boolean {
  return [source, target].map(scan).every(({ length }) => length > 0 && length <= MOST_TOKENS);
}

/** Whether neither side of a pair is blank. */
export function hasBothSides({ source, target }: PlainPair): boolean {
  return source.trim() !== "" && target.trim() !== "";
}
