// How close translations come to their references: whole sentences, and chrF (Popović 2015).
import { percent } from "../../nets/statistics.ts";

const LONGEST_GRAM = 6;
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

/** Scores each translation against its reference. */
export function scoreTranslations(
  pairs: readonly { output: string; reference: string }[],
): TranslationScores {
  const exact = pairs.filter(({ output, reference }) => output.trim() === reference.trim()).length;
  const orders = Array.from({ length: LONGEST_GRAM }, (_, i) => overlap(pairs, i + 1))
    .filter(({ given, wanted }) => given > 0 && wanted > 0);
  const precision = orders.reduce((sum, { shared, given }) => sum + shared / given / orders.length, 0);
  const recall = orders.reduce((sum, { shared, wanted }) => sum + shared / wanted / orders.length, 0);
  return {
    sentences: pairs.length,
    exact: percent(exact, pairs.length),
    chrF: percent((1 + BETA ** 2) * precision * recall, BETA ** 2 * precision + recall),
  };
}

/** The grams of one length in the outputs, in the references, and in both. */
function overlap(pairs: readonly { output: string; reference: string }[], length: number) {
  const counts = { given: 0, wanted: 0, shared: 0 };
  for (const { output, reference } of pairs) {
    const left = new Map<string, number>();
    for (const gram of gramsOf(reference, length)) {
      left.set(gram, (left.get(gram) ?? 0) + 1);
      counts.wanted++;
    }
    // A reference too short to have such grams says nothing about the output's.
    for (const gram of left.size > 0 ? gramsOf(output, length) : []) {
      const unmatched = left.get(gram) ?? 0;
      left.set(gram, unmatched - 1);
      counts.given++;
      if (unmatched > 0) counts.shared++;
    }
  }
  return counts;
}

function gramsOf(text: string, length: number): string[] {
  const letters = [...text.replace(/\s/g, "")];
  return letters.slice(length - 1).map((_, start) => letters.slice(start, start + length).join(""));
}
