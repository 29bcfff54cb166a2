// Which target words go with which plural form. A message's forms differ in just those words.
import type { AlignedPair } from "./tables.ts";

/** How often each word is taken to have been seen in each form. */
const ASSUMED = 0.3;

/** How often the pairs of a form had a word. */
export interface StoredForms<Numbers = number[]> {
  forms: Numbers;
  words: Numbers;
  counts: Numbers;
}

/** Counts the target words of the pairs that are plural forms. */
export function storeForms(pairs: readonly Pick<AlignedPair, "target" | "form">[]): StoredForms {
  const counts = new Map<string, number[]>();
  for (const { target, form } of pairs) {
    for (const word of form === undefined ? [] : target) {
      counts.set(`${form} ${word}`, [form!, word, (counts.get(`${form} ${word}`)?.[2] ?? 0) + 1]);
    }
  }
  const rows = [...counts.values()].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const [forms, words, times] = [0, 1, 2].map((column) => rows.map((row) => row[column]));
  return { forms, words, counts: times };
}

/** Gives the log of how much likelier a word is in a form than in any. It is 0 for a form that the pairs never had. */
export function formOdds(
  { forms, words, counts }: StoredForms<Int32Array>,
): (form: number, word: number) => number {
  const known = new Set(forms);
  const [own, all] = [new Map<string, number>(), new Map<number, number>()];
  words.forEach((word, at) => {
    own.set(`${forms[at]} ${word}`, counts[at]);
    all.set(word, (all.get(word) ?? 0) + counts[at]);
  });
  return (form, word) =>
    known.has(form) && all.has(word)
      ? Math.log(((own.get(`${form} ${word}`) ?? 0) + ASSUMED) / (all.get(word)! / known.size + ASSUMED))
      : 0;
}
