// A plain or a combined translator on its page.
import { isCombined } from "../../../transfer/combined/translator.ts";
import { scan } from "../../../languages/plain/tokens.ts";
import { keptPlainPairs } from "../../../transfer/plain/learner.ts";
import type { PlainModel } from "../../../transfer/plain/translator.ts";
import { plainPart } from "../../../transfer/combined/stored.ts";
import { evenlySpaced } from "../../sampling.ts";
import { combinedAnatomy } from "../anatomy/combined.ts";
import { plainAnatomy } from "../anatomy/plain.ts";
import { MOST_EXAMPLES } from "../explorer.ts";
import { plainExplorer } from "../phrases.ts";
import { combinedExplorer } from "../votes.ts";
import { roleWords } from "../words.ts";
import { typedExamples, type View } from "./view.ts";

/** How such a translator is shown. */
export function textView(model: PlainModel): View {
  const stored = plainPart(model.stored);
  const anatomy = () => isCombined(model) ? combinedAnatomy(model) : plainAnatomy(stored);
  return {
    name: isCombined(model) ? "a combined translator" : "a plain translator",
    takes: ["sentences", "sentencePairs"],
    material({ sentences, sentencePairs }) {
      if (sentences) return typedExamples(sentences);
      const pairs = (sentencePairs ?? keptPlainPairs(stored)).filter(({ source }) => source.trim());
      return {
        examples: evenlySpaced(pairs, MOST_EXAMPLES).map(({ source, target }) => ({
          text: source,
          reference: target,
        })),
        origin: sentencePairs || pairs.length === 0
          ? ""
          : "The listed sentences are from its training, so they come out better than new ones will.",
      };
    },
    explorer: () => isCombined(model) ? combinedExplorer(model) : plainExplorer(model),
    anatomy,
    words: ({ examples }) =>
      roleWords(plainAnatomy(stored), examples.map(({ text }) => scan(text).map(({ key }) => key))),
  };
}
