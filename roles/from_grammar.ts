// Labelled sentences from a grammar whose start category has a frame: `S[ROLES=[Agent=dog, Action=bark]]`.
import { type Grammar, type Sentence, sentences } from "../grammar/mod.ts";
import { InputError } from "../text/input_error.ts";
import { wordKey } from "../text/words.ts";
import { type Frame, type LabelledSentence, roleName } from "./frame.ts";
import { locateFillers } from "./locate.ts";

const FRAME_FEATURE = "ROLES";

/**
 * A generated sentence with the frame in its `ROLES` feature, if it has that. A role whose value is not an atom,
 * as when a variable stayed unbound, is left out. Roles come in the order of their fillers in the sentence.
 */
export function labelledSentence(
  { words, structure }: Pick<Sentence, "words" | "structure">,
): LabelledSentence | undefined {
  const roles = structure.features.get(FRAME_FEATURE);
  if (typeof roles !== "object" || roles?.kind !== "structure") return undefined;
  const frame = [...roles.features].flatMap(([role, value]) =>
    typeof value === "string" || typeof value === "number"
      ? [{ role: roleName(role), filler: `${value}` }]
      : []
  );
  return { words, frame: inWordOrder(frame, words) };
}

/** Like `labelledSentence`, but throws an `InputError` if there is no frame. */
export function framedSentence(sentence: Sentence): LabelledSentence {
  const labelled = labelledSentence(sentence);
  if (labelled) return labelled;
  throw new InputError(`the grammar gives "${sentence.words.join(" ")}" no ${FRAME_FEATURE} structure`);
}

/**
 * The first `limit` sentences of a grammar, shortest first, with the frames in their `ROLES` feature.
 * Throws an `InputError` if a sentence has no such feature.
 *
 * @example
 * ```ts
 * import { grammarCorpus, readGrammar } from "../core.ts";
 *
 * const grammar = readGrammar("S[ROLES=[Agent=?n]] -> N[WORD=?n] 'bark'\nN[WORD=dogs] -> 'dogs'");
 * const [{ words, frame: [{ role, filler }] }] = grammarCorpus(grammar);
 * console.log(words, role, filler);
 * // [ "dogs", "bark" ] Agent dogs
 * ```
 */
export function grammarCorpus(grammar: Grammar, limit = 10_000): LabelledSentence[] {
  const corpus: LabelledSentence[] = [];
  for (const sentence of sentences(grammar)) {
    if (corpus.push(framedSentence(sentence)) >= limit) break;
  }
  locateFillers(corpus);
  return corpus;
}

/** A filler that is no word of the sentence, such as a verb's lemma, follows the first one that is. */
function inWordOrder(frame: Frame, words: readonly string[]): Frame {
  const keys = words.map(wordKey);
  const positions = frame.map(({ filler }) => keys.indexOf(wordKey(filler)));
  const first = Math.min(keys.length, ...positions.filter((position) => position >= 0));
  return frame.map((binding, i) => ({ binding, at: positions[i] < 0 ? first + 0.5 : positions[i] }))
    .sort((a, b) => a.at - b.at).map(({ binding }) => binding);
}
