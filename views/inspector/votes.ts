// A combined translator at work: a sentence's way through trees, its way as plain words, and the vote between them.
import { flatten } from "../../transfer/alignment/flat_tree.ts";
import type { CombinedModel, CombinedPassage, Contender } from "../../transfer/combined/translator.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import { chartFigure } from "../charts/chart.ts";
import { dependencyTreeChart } from "../charts/dependency_tree.ts";
import { type Content, type Markup, markup, shorten, table } from "../html.ts";
import type { Explorer } from "./explorer.ts";
import { answerLine, phraseSteps, textPanels } from "./phrases.ts";
import type { Stepped } from "./stepper.ts";
import { mappingPanel } from "./transfers.ts";

const MOST_CONTENDERS = 8;

/** Shows a combined translator at work. */
export function combinedExplorer(model: CombinedModel): Explorer {
  const throughTrees = ({ trees }: CombinedPassage): (Stepped | Markup)[] =>
    trees
      ? [
        markup`${treeFigure(trees.source)}`,
        mappingPanel(model.treeMapper!, trees.source),
        result("The generator says the mapper's tree as", trees.text),
      ]
      : [
        markup`<p class="aside">${
          model.treeMapper
            ? "This way gives no translation of it."
            : "This way needs a language on both sides."
        }</p>`,
      ];
  return {
    title: "Two ways and a vote",
    noun: "Sentence",
    about:
      markup`A sentence is translated through its tree, and again as plain words. The translation that agrees most with both
ways wins. Step through the mapper's decisions and then the phrases with the buttons, the ← and → keys, or by pressing a word.`,
    ...textPanels<CombinedPassage>(model, (passage) => [
      answerLine(passage),
      markup`<h3>1. Through trees</h3>`,
      ...throughTrees(passage),
      markup`<h3>2. As plain words</h3>`,
      phraseSteps(passage),
      result("The plain translator's choice is", passage.plainText),
      markup`<h3>3. The vote</h3>${voteTable(passage.contenders)}`,
    ]),
  };
}

function result(what: string, text: string): Markup {
  return markup`<p>${what} <b>${text}</b></p>`;
}

/** The tree over its lemmas, if the parser has told their order. */
function treeFigure(tree: FStructure): Content {
  const { nodes, parents } = flatten(tree);
  if (nodes.some(({ position }) => position === undefined)) return undefined;
  const order = [...nodes.keys()].sort((a, b) => nodes[a].position! - nodes[b].position!);
  const words = order.map((at) => ({
    form: nodes[at].head,
    upos: nodes[at].category,
    relation: nodes[at].role,
    head: order.indexOf(parents[at]) + 1,
  }));
  return chartFigure(
    dependencyTreeChart("The parser's tree", words),
    "Each word stands in its dictionary form.",
  );
}

function voteTable(contenders: readonly Contender[]): Markup {
  const rows = contenders.slice(0, MOST_CONTENDERS).map(({ text, path, votes, agreement }) => [
    shorten(text, 300),
    path === "trees" ? "trees" : "plain words",
    votes.toFixed(2),
    agreement.toFixed(2),
  ]);
  return markup`<div class="votes">${
    table("The vote", [["Translation", "Way", "Share of the votes", "Agreement with all votes"], ...rows])
  }</div>${
    contenders.length > rows.length &&
    markup`<p class="aside">The best ${rows.length} of ${contenders.length}.</p>`
  }`;
}
