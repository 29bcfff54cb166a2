// What a plain translator learned from, as its stored model keeps it.
import * as v from "npm:valibot@1.6.0";
import { Analyser } from "../../languages/plain/analysis.ts";
import type { PlainToken } from "../../languages/plain/tokens.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { unpackLines, unpackPairs } from "../kept_pairs.ts";
import type { LinkedPair } from "./corpus.ts";
import { type Details, plainDetails } from "./stored.ts";

const Texts = { source: v.string(), target: v.string() };
const KeptPair = v.object({
  ...Texts,
  links: v.array(v.number()),
  form: v.optional(v.number()),
  typed: v.optional(v.object(Texts)),
});

/** The pairs of a stored model, with their links. An exported one has none. */
export function linkedPairs(stored: StoredModel): LinkedPair[] {
  const { pairs } = plainDetails(stored);
  return pairs === undefined ? [] : unpackPairs(pairs, stored, (line) => v.parse(KeptPair, JSON.parse(line)));
}

/** The tokens of each sentence that a stored model has in the target language alone. */
export function keptText(stored: StoredModel, { targetText, analysis }: Details): PlainToken[][] {
  if (targetText === undefined) return [];
  const read = (line: string) => v.parse(v.string(), JSON.parse(line));
  return analyseText(unpackLines(targetText, stored, "its target text", read), analysis);
}

/** The tokens of each sentence in some lines of the target language. */
export function analyseText(sentences: readonly string[], { target }: Details["analysis"]): PlainToken[][] {
  const analyser = sentences.length > 0 ? new Analyser(target, "target") : undefined;
  return sentences.flatMap((line) =>
    analyser!.scanner.sentences(line).map((tokens) => analyser!.analyse(tokens))
  );
}
