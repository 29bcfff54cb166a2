// How close translations come to their references: whole sentences, BLEU (Papineni et al. 2002) and chrF (Popović
// 2015).
import { percent } from "../nets/statistics.ts";
import { splitWords } from "../text/words.ts";

const LONGEST_GRAM = { words: 4, letters: 6 };
/** Recall counts this many times as much as precision. */
const BETA = 2;

/** Scores in percent. */
export interface TranslationScores {
  /** How many sentences were scored. */
  sentences: number;
  /** Translations that equal their reference, capitals and punctuation included. */
  exact: number;
  /** The F-score of character 1- to 6-grams, without spaces and over the whole corpus, as sacreBLEU counts it. */
  chrF: number;
}

/** Scores in percent, BLEU among them. */
export interface TextScores extends TranslationScores {
  /** Of 1- to 4-grams of words over the whole corpus, as sacreBLEU counts it by default. */
  bleu: number;
}

/** Scores each translation against its reference. With `lowercase`, capitals do not count. */
export function scoreTranslations(
  pairs: readonly { output: string; reference: string }[],
  { lowercase = false }: { lowercase?: boolean } = {},
): TextScores {
  const texts = pairs.map(({ output, reference }) =>
    [output, reference].map((text) => lowercase ? text.trim().toLowerCase() : text.trim())
  );
  return {
    sentences: pairs.length,
    exact: percent(texts.filter(([output, reference]) => output === reference).length, pairs.length),
    bleu: bleuOf(texts.map((pair) => pair.map(wordsOf))),
    chrF: chrFOf(texts.map((pair) => pair.map((text) => [...text.replace(/\s/g, "")]))),
  };
}

function bleuOf(pairs: string[][][]): number {
  const orders = Array.from({ length: LONGEST_GRAM.words }, (_, i) => overlap(pairs, i + 1));
  const [{ given, wanted, shared }] = orders;
  if (shared === 0 || orders.at(-1)!.given === 0) return 0;
  // An order without any match counts as half a match, the next as a quarter, and so on.
  let pretended = 1;
  const logPrecision = orders.reduce(
    (sum, order) => sum + Math.log((order.shared || (pretended /= 2)) / order.given),
    0,
  );
  return 100 * Math.exp(logPrecision / orders.length + Math.min(0, 1 - wanted / given));
}

function chrFOf(pairs: string[][][]): number {
  // A reference too short to have grams of some length says nothing about the output's.
  const orders = Array.from(
    { length: LONGEST_GRAM.letters },
    (_, i) => overlap(pairs.filter(([, { length }]) => length > i), i + 1),
  )
    .filter(({ given, wanted }) => given > 0 && wanted > 0);
  const precision = orders.reduce((sum, { shared, given }) => sum + shared / given / orders.length, 0);
  const recall = orders.reduce((sum, { shared, wanted }) => sum + shared / wanted / orders.length, 0);
  return percent((1 + BETA ** 2) * precision * recall, BETA ** 2 * precision + recall);
}

/** The grams of one length in the outputs, in the references, and in both. */
function overlap(pairs: string[][][], length: number) {
  const counts = { given: 0, wanted: 0, shared: 0 };
  for (const [output, reference] of pairs) {
    const left = new Map<string, number>();
    for (const gram of gramsOf(reference, length)) {
      left.set(gram, (left.get(gram) ?? 0) + 1);
      counts.wanted++;
    }
    for (const gram of gramsOf(output, length)) {
      const unmatched = left.get(gram) ?? 0;
      left.set(gram, unmatched - 1);
      counts.given++;
      if (unmatched > 0) counts.shared++;
    }
  }
  return counts;
}

function gramsOf(items: string[], length: number): string[] {
  return items.slice(length - 1).map((_, start) => items.slice(start, start + length).join(" "));
}

/**
 * The tokenisation called 13a: ASCII punctuation stands alone, but for apostrophes, hyphens and that inside numbers.
 */
function wordsOf(text: string): string[] {
  const plain = text.replaceAll("<skipped>", "").replaceAll("-\n", "")
    .replaceAll("&quot;", '"').replaceAll("&amp;", "&").replaceAll("&lt;", "<").replaceAll("&gt;", ">");
  return splitWords(
    ` ${plain} `.replace(/[!-&(-+/:-@[-`{-~]/g, " $& ")
      .replace(/(\D)([.,])/g, "$1 $2 ").replace(/([.,])(\D)/g, " $1 $2").replace(/(\d)-/g, "$1 - "),
  );
}
