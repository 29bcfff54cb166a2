// A learned language at work: a sentence's tree, each word's analysis, and the sentences that the tree gives back.
import type { LearnedLanguage } from "../../languages/learned/language.ts";
import {
  isPunctuation,
  type ParsedSentence,
  type ParsedWord,
  treeOf,
} from "../../languages/formats/parsed_sentence.ts";
import { fixed } from "../../text/counting.ts";
import { wordKey } from "../../text/words.ts";
import { chartFigure } from "../charts/chart.ts";
import { dependencyTreeChart } from "../charts/dependency_tree.ts";
import { facts, type Markup, markup, scored, shorten, verdict } from "../html.ts";
import { stepButtons } from "./activations.ts";
import { several } from "./anatomy/anatomy.ts";
import type { Example, Explorer } from "./explorer.ts";
import { lexiconOf } from "./made_up.ts";
import { explainedFeatures, glossary, meaningOf } from "./tree_labels.ts";

const GENERATED = 3;

/** Shows a learned language at work. */
export function languageExplorer(language: LearnedLanguage): Explorer {
  const parsed = ({ text, tree }: Example) => language.parse(tree ?? text);
  const forms = new Set(lexiconOf(language).map(({ form }) => wordKey(form)));
  const isKnown = ({ form }: ParsedWord) => forms.has(wordKey(form));
  return {
    title: "Word by word",
    noun: "Sentence",
    about:
      markup`An arrow leads to each word from its head, the word that it depends on. Step through the words with the buttons,
the ← and → keys, or by pressing one.`,
    answer(example) {
      const { words } = parsed(example);
      return words.map((word) => `${word.form} (${word.upos}, ${attachment(word, words)})`).join("; ");
    },
    isRight: ({ tree }) => tree && wrongWords(language.parse(tree), tree).length === 0,
    panel(example) {
      const sentence = parsed(example);
      const { words } = sentence;
      const wrong = example.tree ? wrongWords(sentence, example.tree) : [];
      const tree = dependencyTreeChart(
        "Its tree",
        words.map((word, at) => ({ ...word, isWrong: wrong.includes(at) })),
        { stepped: true },
      );
      const cards = words.map((_, at) =>
        wordCard(words, at, isKnown(words[at]), wrong.includes(at) ? example.tree : undefined)
      );
      // The generator has learned no place for a mark that the treebank lacks, and would put it anywhere.
      const kept = words.filter((word) => isKnown(word) || !isPunctuation(word.form));
      const isBare = kept.length > 0 && kept.length < words.length;
      const said = isBare ? language.parse(kept.map(({ form }) => form)) : sentence;
      const generated = language.generate(treeOf(said), GENERATED).map(({ text, score }) =>
        markup`<li>${shorten(text, 600)} <small class="aside">${fixed(score, 1)}</small></li>`
      );
      const content = markup`${example.tree && judgement(wrong)}${
        stepButtons(
          words.map((word, at) => ({
            label: word.form,
            remark: `${isKnown(word) ? "" : "(unknown)"}${wrong.includes(at) ? " ✗" : ""}`.trim(),
          })),
        )
      }<div class="tree">${
        chartFigure(tree, "")
      }</div><div class="reasons" aria-live="polite">${cards}</div>${glossary(words)}
<h3>Back into words</h3><p class="aside">The generator gets the tree's lemmas, features and relations, but not their order.
These are its best sentences, each with its score; higher is better.${
        isBare && " Punctuation that its treebank lacks is left out."
      }</p><ol class="generated">${generated}</ol>`;
      return { content, steps: words.length };
    },
  };
}

/** The words that have the wrong head or relation. As in `language eval`, a relation's subtype does not count. */
export function wrongWords({ words }: ParsedSentence, right: ParsedSentence): number[] {
  const arcOf = ({ head, relation }: ParsedWord) => `${head} ${relation.split(":")[0]}`;
  return [...words.keys()].filter((at) => arcOf(words[at]) !== arcOf(right.words[at]));
}

function attachment({ head, relation }: ParsedWord, words: readonly ParsedWord[]): string {
  return head === 0 ? "the root" : `${shorten(relation)} of “${shorten(words[head - 1].form)}”`;
}

function judgement(wrong: readonly number[]): Markup {
  if (wrong.length === 0) return markup`<p class="answer">${verdict(true, "The tree is the treebank's")}</p>`;
  return markup`<p class="answer">${verdict(false, `${several(wrong.length, "word")} wrongly attached`)}
<button type="button" data-go="${wrong[0]}">Go to the first (word ${wrong[0] + 1})</button></p>`;
}

function wordCard(
  words: readonly ParsedWord[],
  at: number,
  isKnown: boolean,
  right?: ParsedSentence,
): Markup {
  const { form, lemma, upos, relation, features, confidence = 1 } = words[at];
  const analysis = Object.entries({
    "Lemma (its dictionary form)": lemma,
    "Part of speech": upos && `${upos}${meaningOf(upos) ? ` (${meaningOf(upos)})` : ""}`,
    "Features": explainedFeatures(features),
  });
  return markup`<div class="card" data-step="${at}"><div><h3>${shorten(form)}</h3>${
    scored(attachment(words[at], words), confidence)
  }<p class="aside">${meaningOf(relation) && `${shorten(relation)}: ${meaningOf(relation)}.`}${
    !isKnown && " Its treebank never had this word, so it goes by the spelling and the words around."
  }</p>${
    right &&
    markup`<p>${verdict(false, "Wrong")} The treebank has <b>${
      attachment(right.words[at], right.words)
    }</b>.</p>`
  }</div>${facts(analysis.map(([name, value]) => [name, shorten(value, 300) || "none"]))}</div>\n`;
}
