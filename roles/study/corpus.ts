// The study's corpus (section 3): 192 sentences, of which 15 are set aside to test generalization.
import { Random } from "../../nets/random.ts";
import type { LabelledSentence } from "../frame.ts";
import { grammarCorpus } from "../from_grammar.ts";
import { scriptedRoleGrammar } from "./grammar.ts";
import type { StudySplit } from "./split.ts";

const HELD_OUT = 15;

/**
 * Every sentence that the grammar makes of the script, with its frame.
 *
 * @example
 * ```ts
 * import { studyCorpus } from "../../mod.ts";
 *
 * console.log(studyCorpus().length);
 * // 192
 * ```
 */
export function studyCorpus(): LabelledSentence[] {
  // Sorted, so that the split does not depend on the order in which the generator works.
  const text = ({ words }: LabelledSentence) => words.join(" ");
  return grammarCorpus(scriptedRoleGrammar()).sort((a, b) => text(a) < text(b) ? -1 : 1);
}

/**
 * Holds out 15 sentences at random, but never the only one with some word: "barked" and "meowed" occur once,
 * and the networks need their units. The commands and the replication all use the split of seed 1.
 *
 * @example
 * ```ts
 * import { studySplit } from "../../mod.ts";
 *
 * const { training, heldOut } = studySplit();
 * console.log(training.length, heldOut.length);
 * // 177 15
 * ```
 */
export function studySplit(seed = 1): StudySplit {
  const corpus = studyCorpus();
  const heldOut = new Set<LabelledSentence>();
  for (const index of new Random(seed).order(corpus.length)) {
    const candidate = corpus[index];
    const remains = (word: string) =>
      corpus.some((other) => other !== candidate && !heldOut.has(other) && other.words.includes(word));
    if (candidate.words.every(remains) && heldOut.add(candidate).size === HELD_OUT) break;
  }
  return { training: corpus.filter((sentence) => !heldOut.has(sentence)), heldOut: [...heldOut] };
}

/**
 * Holds out whole frames at random, each in all its wordings, until there are at least 15 sentences. Training keeps
 * every word and every role/filler pair. `studySplit`, as in the paper, only holds out new wordings of known frames.
 */
export function frameSplit(seed: number, corpus: readonly LabelledSentence[] = studyCorpus()): StudySplit {
  const pairsOf = ({ frame }: LabelledSentence) => frame.map(({ role, filler }) => `${role}=${filler}`);
  const frameOf = (sentence: LabelledSentence) => pairsOf(sentence).sort().join();
  const unitCount = (sentences: readonly LabelledSentence[]) =>
    new Set(sentences.flatMap((sentence) => [...sentence.words, ...pairsOf(sentence)])).size;
  let training = [...corpus];
  for (const frame of new Random(seed).shuffle([...new Set(corpus.map(frameOf))])) {
    const rest = training.filter((sentence) => frameOf(sentence) !== frame);
    if (unitCount(rest) === unitCount(corpus)) training = rest;
    if (corpus.length - training.length >= HELD_OUT) break;
  }
  return { training, heldOut: corpus.filter((sentence) => !training.includes(sentence)) };
}
