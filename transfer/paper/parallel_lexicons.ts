// Not the paper's: lexicons in which a word and its translation have the same row and column. This gives the networks
// most of the dictionary, which the paper has them learn.
import type { WordCodes } from "./layers.ts";
import { NIL } from "./representation.ts";
import type { Sample } from "./samples.ts";

/** Adds words in pairs to lexicons that have none yet but the target's NIL, the commonest translations first. */
export function placeInParallel({ source, target }: WordCodes, samples: readonly Sample[]): void {
  const links = new Map<string, { word: string; translation: string; count: number }>();
  for (const { tree, task, answer } of samples) {
    const word = tree.nodes[task.source]?.head;
    if (word === undefined) continue;
    const key = JSON.stringify([word, answer.head]);
    links.set(key, { word, translation: answer.head, count: 1 + (links.get(key)?.count ?? 0) });
  }
  source.add(NIL);
  for (const { word, translation } of [...links.values()].sort((a, b) => b.count - a.count)) {
    if (source.indexOf(word) >= 0 || target.indexOf(translation) >= 0) continue;
    source.add(word);
    target.add(translation);
  }
}
