// A learned language on its page.
import { typedWords } from "../../../text/words.ts";
import type { LearnedLanguage } from "../../../languages/learned/language.ts";
import { textOf } from "../../../languages/formats/parsed_sentence.ts";
import { evenlySpaced } from "../../sampling.ts";
import { languageAnatomy } from "../anatomy/language.ts";
import { withRoomForWrong } from "../explorer.ts";
import { madeUpSentences } from "../made_up.ts";
import { languageExplorer, wrongWords } from "../trees.ts";
import { roleWords } from "../words.ts";
import { typedExamples, type View } from "./view.ts";

/** This many trees are tried, in search of wrong answers. */
const TREES_TRIED = 200;

const MADE_UP =
  "A language keeps none of its sentences, so its generator made the listed ones from its commonest words. They may be nonsense.";

/** How a learned language is shown. */
export function languageView(language: LearnedLanguage): View {
  const anatomy = () => languageAnatomy(language.stored);
  return {
    name: "a learned language",
    takes: ["sentences", "treebank"],
    material({ sentences, treebank }) {
      if (sentences && !treebank) return typedExamples(sentences);
      if (!treebank) {
        const made = typedExamples(madeUpSentences(language));
        return made.examples.length > 0 ? { ...made, origin: MADE_UP } : made;
      }
      const { chosen, origin } = withRoomForWrong(
        evenlySpaced(treebank, TREES_TRIED),
        (tree) => wrongWords(language.parse(tree), tree).length === 0,
        "sentences",
      );
      return {
        examples: chosen.map(({ tokens, words }) => ({ text: textOf({ tokens }), tree: { tokens, words } })),
        origin,
      };
    },
    explorer: () => languageExplorer(language),
    anatomy,
    words: ({ examples }) => roleWords(anatomy(), examples.map(({ text }) => typedWords(text))),
  };
}
