// A role network on its page.
import type { StoredModel } from "../../../nets/stored_model.ts";
import type { LabelledSentence } from "../../../roles/frame.ts";
import { modelTokens } from "../../../roles/predict.ts";
import type { RoleModel } from "../../../roles/role_model.ts";
import { answeredSamples } from "../../../roles/samples.ts";
import { splitWords, typedWords } from "../../../text/words.ts";
import { evenlySpaced } from "../../sampling.ts";
import { bindingAnatomy } from "../anatomy/binding.ts";
import { propositionAnatomy } from "../anatomy/language.ts";
import { studyAnatomy } from "../anatomy/study.ts";
import { isRightAnswer } from "../answers.ts";
import { type Example, withRoomForWrong } from "../explorer.ts";
import { propositionExplorer } from "../propositions.ts";
import { roleExplorer } from "../sentences.ts";
import { roleWords, wordList } from "../words.ts";
import { typedExamples, type View } from "./view.ts";

/** This many labelled sentences are tried, in search of wrong answers. */
const SENTENCES_TRIED = 500;

const ANATOMIES = {
  srn: studyAnatomy,
  modified: studyAnatomy,
  binding: bindingAnatomy,
  propositions: propositionAnatomy,
};

/** How a role network is shown. */
export function roleView(model: RoleModel, stored: StoredModel): View {
  const anatomy = () => ANATOMIES[model.net](stored);
  const exampleOf = (words: string[]): Example => ({ text: words.join(" "), words });
  const withoutPlace = ({ words, frame, tagged, entry }: LabelledSentence) => ({
    words,
    frame,
    tagged,
    entry,
  });
  return {
    name: "a role network",
    takes: ["sentences", "labelled"],
    material({ sentences, labelled }) {
      if (labelled) {
        const tried = evenlySpaced(labelled.filter(({ words }) => words.length > 0), SENTENCES_TRIED);
        const isRight = (sentence: LabelledSentence) =>
          isRightAnswer(model.predict(sentence.words), sentence);
        const { chosen, origin } = withRoomForWrong(tried, isRight, "labelled sentences");
        return {
          examples: chosen.map(({ words }) => exampleOf(words)),
          origin,
          known: chosen.map(withoutPlace),
        };
      }
      const known = answeredSamples(stored);
      if (sentences) {
        return { ...typedExamples(sentences, (text) => modelTokens(model, text).length > 0), known };
      }
      const examples = model.samples.map(splitWords).filter(({ length }) => length > 0).map(exampleOf);
      return {
        examples,
        origin: examples.length > 0 ? "The listed sentences are from its training." : "",
        known,
      };
    },
    explorer: (material) =>
      (model.net === "propositions" ? propositionExplorer : roleExplorer)(model, material),
    anatomy,
    words: ({ examples }) => [
      wordList(anatomy()),
      roleWords(anatomy(), examples.map(({ text, words }) => words ?? typedWords(text))),
    ],
  };
}
