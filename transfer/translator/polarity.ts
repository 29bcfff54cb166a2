// Whether a sentence is negated, on either side. A language's list of negations is the start. The pairs show which
// letters of the other side go with those, and which further source words may give a negation, as "unable" does.
import * as v from "npm:valibot@1.6.0";
import { append } from "../../grammar/collections.ts";
import { NEGATIONS } from "../../languages/negations.ts";
import { keyOf } from "../../languages/plain/tokens.ts";
import { countEach } from "../../text/counting.ts";
import type { Sides } from "../plain/words.ts";
import { withoutStandIns } from "./syntax.ts";
import type { LanguageCodes } from "./translation.ts";

/** A sign is some runs of letters that negate when all are there. A space in one is the edge of a word. */
const Signs = v.array(v.pipe(v.array(v.pipe(v.string(), v.nonEmpty())), v.nonEmpty()));
type Signs = v.InferOutput<typeof Signs>;

/** What a translator knows of negation, as a model file holds it. */
export const PolaritySchema = v.object({
  source: Signs,
  target: Signs,
  /** The source's runs of letters that may be translated with a negation or without. */
  implying: v.array(v.string()),
  /** How many of the target's signs one negation may take. */
  concord: v.number(),
});

/** What a translator knows of negation. */
export type Polarity = v.InferOutput<typeof PolaritySchema>;

/** How many signs of negation a translation must have. */
export interface Negations {
  least: number;
  most: number;
  /** Negations that are quoted or part of a compound, each of which must be copied or else have a sign of its own. */
  mentioned: string[];
  /** How many signs a text has: `whole`, or else with any of their runs. */
  count(text: string, whole?: boolean): number;
}

/** A list is that of a text's language if its words are this share of the text's. */
const LEAST_LISTED = 0.05;
const SAMPLED_TEXTS = 1000;
/** A sign must be seen in so many negated pairs that have no other, and those must be this share of such that have it. */
const SIGN = { pairs: 3, share: 0.4 };
/** The same, for a source word that implies a negation. */
const IMPLYING = { pairs: 1, share: 0.12 };
const MOST_LETTERS = 7;
/** A longer run is less likely to turn up in another word, which is worth this share of its pairs for each letter. */
const LETTER_WORTH = 0.02;
/** A word that is quoted alone, or a compound. */
const MENTION = /(?<!\p{L})['"“‘«]\p{L}+['"”’»]|(?<![\p{L}-])[a-zA-Z]+(?:-[a-zA-Z]+)+/gu;
/** A language negates twice over if it does so in this share of the pairs. */
const CONCORD_SHARE = 0.08;

/** Learns from pairs of shielded sentences. `texts` tell the languages, where they say more than the pairs. */
export function learnPolarity(
  pairs: readonly Sides<string>[],
  codes: LanguageCodes,
  texts?: Sides<string[]>,
): Polarity {
  const distinct = [...new Map(pairs.map((pair) => [pair.source, pair]))].map(([, pair]) => pair);
  const [sources, targets] = [
    distinct.map(({ source }) => lettersOf(source)),
    distinct.map(({ target }) => lettersOf(target)),
  ];
  const listed = signsListed(texts?.source.map(lettersOf) ?? sources, codes.source);
  const negated = (own: string[], signs: Signs) => own.map((text) => countIn(text, signs) > 0);
  let target = signsListed(texts?.target.map(lettersOf) ?? targets, codes.target);
  const found = listed.length > 0 ? listed : withLearned([], sources, negated(targets, target));
  target = withLearned(target, targets, negated(sources, found));
  const isNegated = negated(targets, target);
  // What the pairs mostly translate without a negation cannot be asked to have one.
  const source = found.filter((sign) => {
    const own = negated(sources, [sign]).flatMap((has, at) => has ? [isNegated[at]] : []);
    return own.length < SIGN.pairs || own.filter(Boolean).length >= own.length / 2;
  });
  const counts = sources.map((text) => countIn(text, found));
  const open = [...sources.keys()].filter((at) => counts[at] === 0);
  const implying = cover(
    open.map((at) => sources[at]),
    open.map((at) => isNegated[at]),
    IMPLYING,
    (word) => [word],
  );
  const single = targets.filter((_, at) => counts[at] === 1);
  const twice = single.filter((text) => countIn(text, target) > 1).length;
  return {
    source,
    target,
    implying: [...implying, ...found.filter((sign) => !source.includes(sign))].flat().sort(),
    concord: single.length < 1 / CONCORD_SHARE || twice > CONCORD_SHARE * single.length ? 3 : 1,
  };
}

/** What the translation of a shielded sentence must have. */
export function negationsOf({ source, target, implying, concord }: Polarity, sentence: string): Negations {
  const count = (text: string, whole = true) => countIn(lettersOf(text), target, whole);
  if (source.length === 0 || target.length === 0) return { least: 0, most: Infinity, mentioned: [], count };
  const used = sentence.replace(MENTION, " ");
  const letters = lettersOf(sentence);
  return {
    least: used.split(/[,;:()]/).filter((clause) => countIn(lettersOf(clause), source) > 0).length,
    mentioned: (sentence.match(MENTION) ?? []).filter((word) => countIn(lettersOf(word), source) > 0).map((
      word,
    ) => keyOf(word).replace(/^\P{L}|\P{L}$/gu, "")),
    most: concord * (countIn(letters, source) + countIn(letters, implying.map((run) => [run]))),
    count,
  };
}

/** A text's words in lower case, each with two spaces around it, so that neighbours share none. */
function lettersOf(text: string): string {
  const words = keyOf(withoutStandIns(text)).match(/[\p{L}\p{M}]+(?:'[\p{L}\p{M}]+)*/gu);
  return (words ?? []).map((word) => ` ${word} `).join("");
}

function countIn(letters: string, signs: Signs, whole = true): number {
  let count = 0;
  for (const runs of signs) {
    let times = timesIn(letters, runs[0]);
    for (let at = 1; at < runs.length; at++) {
      times = (whole ? Math.min : Math.max)(times, timesIn(letters, runs[at]));
    }
    count += times;
  }
  return count;
}

function timesIn(letters: string, run: string): number {
  let times = 0;
  for (let at = letters.indexOf(run); at >= 0; at = letters.indexOf(run, at + run.length)) times++;
  return times;
}

/** The negations of the language that some texts are in, if it has a list. Where they do not tell, its code does. */
function signsListed(texts: readonly string[], code?: string): Signs {
  const runsOf = (list: string) => list.split(" ").map((word) => ` ${word} `.replace(/ \*|\* /g, ""));
  const step = Math.ceil(texts.length / SAMPLED_TEXTS);
  const sample = texts.filter((_, at) => at % step === 0).join("");
  const words = countEach(sample.match(/ \S+ /g) ?? []);
  const times = (run: string) => /^ .* $/.test(run) ? words.get(run) ?? 0 : timesIn(sample, run);
  let [best, list] = [LEAST_LISTED * sample.split("  ").length, NEGATIONS[code?.split("-")[0] ?? ""]?.[0]];
  for (const [negations, common] of Object.values(NEGATIONS)) {
    const [own, usual] = [negations, common].map(runsOf);
    // Short words are shared by many languages, so a few of them prove nothing.
    const isTold = usual.filter(times).length > usual.length / 2 ||
      own.some((run) => run.trim().length >= 5 && times(run) > 0);
    const found = isTold ? [...own, ...usual].reduce((sum, run) => sum + times(run), 0) : 0;
    if (found > best) [best, list] = [found, negations];
  }
  return list ? runsOf(list).map((run) => [run]) : [];
}

/** Some signs, and those that mark the `negated` texts which have none of them. */
function withLearned(signs: Signs, texts: readonly string[], negated: readonly boolean[]): Signs {
  return [...signs, ...cover(texts, negated, SIGN, runsIn, texts.map((text) => countIn(text, signs) > 0))];
}

/** The runs of letters in a word with its edges. In the scripts of East Asia, one or two letters say enough. */
function runsIn(word: string): string[] {
  const [shortest, longest] = word.charCodeAt(1) >= 0x2e80 ? [1, 4] : [3, MOST_LETTERS];
  const runs = new Set(shortest > 1 ? [word] : []);
  for (let start = 0; start < word.length; start++) {
    for (let end = start + shortest; end <= Math.min(word.length, start + longest); end++) {
      runs.add(word.slice(start, end));
    }
  }
  return [...runs].filter((run) => run.trim());
}

/** Picks, one by one, the run that best tells the `wanted` texts from the others among those not yet `covered`. */
function cover(
  texts: readonly string[],
  wanted: readonly boolean[],
  least: typeof SIGN,
  runsOf: (word: string) => string[],
  covered = texts.map(() => false),
): Signs {
  const holders = new Map<string, number[]>();
  texts.forEach((text, at) => new Set(text.match(/ \S+ /g)).forEach((word) => append(holders, word, at)));
  const isOpen = (at: number) => wanted[at] && !covered[at];
  const words = new Map(
    [...holders].flatMap(([word, own]) => own.some(isOpen) ? runsOf(word) : []).map((
      run,
    ) => [run, [] as string[]]),
  );
  for (const word of words.size > 0 ? holders.keys() : []) {
    for (const run of runsOf(word)) words.get(run)?.push(word);
  }
  let runs = [...words].map(([run, own]) => ({
    run,
    own,
    texts: [...new Set(own.flatMap((word) => holders.get(word)!))],
  }));
  const signs: Signs = [];
  for (;;) {
    const judged = runs.map((each) => {
      const open = each.texts.filter((at) => !covered[at]);
      const hits = open.filter((at) => wanted[at]).length;
      // What mostly stands beside a sign, as "can" does beside "not", is none.
      const isOwn = least === IMPLYING || 2 * hits > each.texts.filter((at) => wanted[at]).length;
      return {
        ...each,
        hits,
        isOwn,
        gain: (hits - least.share * (open.length + 1)) * (1 + LETTER_WORTH * each.run.length),
      };
    }).filter(({ hits, isOwn }) => hits >= least.pairs && isOwn);
    const [best, ...others] = judged.filter(({ gain }) => gain > 0).sort((a, b) =>
      b.gain - a.gain || b.run.length - a.run.length
    );
    if (!best) return signs;
    // Where the pairs cannot tell which of several words negates, all must be there.
    const tied = [best];
    for (const other of others.filter(({ texts }) => texts.length === best.texts.length)) {
      const isApart = tied.every(({ own }) => own.every((word) => !other.own.includes(word)));
      if (isApart && other.texts.every((at) => best.texts.includes(at))) tied.push(other);
    }
    signs.push(tied.map(({ run }) => run));
    for (const at of best.texts) covered[at] = true;
    runs = judged;
  }
}
