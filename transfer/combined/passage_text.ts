// A sentence's way through a combined translator, written out.
import { formatBrackets } from "../../languages/formats/brackets.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import { formatPlainPassage } from "../plain/passage_text.ts";
import { formatTrace } from "../trace_text.ts";
import type { CombinedModel, CombinedPassage } from "./translator.ts";

const LISTED_CONTENDERS = 5;

/** What `translate --trace` prints for one sentence. */
export function formatCombinedPassage({ treeMapper }: CombinedModel, passage: CombinedPassage): string {
  const { trees, plainText, contenders } = passage;
  const indent = (text: string) => text.replace(/^/gm, "  ");
  const whole = (structure: FStructure) => indent(formatBrackets(structure, { indented: true }));
  const throughTrees = trees && [
    "Parse",
    whole(trees.source),
    "Transfer",
    formatTrace(treeMapper!.trace(trees.source)),
    "Generation",
    whole(trees.target),
    indent(trees.text),
  ];
  return [
    "Through trees",
    indent(throughTrees?.join("\n") ?? "no translation"),
    "By the plain translator",
    indent(formatPlainPassage({ ...passage, text: plainText })),
    "Vote",
    ...contenders.slice(0, LISTED_CONTENDERS).map(({ text, path, votes, agreement }) =>
      `  ${path}: agreement ${agreement.toFixed(2)}, votes ${votes.toFixed(2)}: ${text}`
    ),
  ].join("\n");
}
