import { assertEquals } from "@std/assert";
import type { FStructure } from "../../../languages/fstructure.ts";
import { english, german } from "../../../languages/grammars/bundled.ts";
import { inPaperShape } from "../../../transfer/experiments/paper_shape.ts";
import { extractSamples } from "../../../transfer/paper/samples.ts";
import { structureOf } from "../../languages/grammars/helpers.ts";

const reshaped = (source: string, target: string) =>
  inPaperShape({ source: structureOf(english(), source), target: structureOf(german(), target) });

const outline = ({ role, head, children }: FStructure): string =>
  `[${[role, head, ...children.map(outline).sort()].join(" ")}]`;

Deno.test("the paper's example gets the structures that the paper prints", () => {
  const { source, target } = reshaped(
    "I would like to register for the conference.",
    "Ich würde mich gerne zur Konferenz anmelden.",
  );
  assertEquals([source, target].map(outline), [
    "[sentence would [subj I] [xcomp like [subj I] [xcomp register [adjunct for [obj conference [det the]]] [subj I]]]]",
    "[sentence werden [subj PRONOUN] [xcomp anmelden [adjunct gerne] [adjunct zu [obj Konferenz [det der]]] " +
    "[obj PRONOUN] [subj PRONOUN]]]",
  ]);
});

Deno.test("auxiliaries stand in their order, and the IP network gives the mood though a part has one too", () => {
  const pair = reshaped("It must be paid and he has come.", "Es muss bezahlt werden und er ist gekommen.");
  assertEquals(
    outline(pair.target),
    "[sentence müssen [conjunct sein [coord und] [subj PRONOUN] [xcomp kommen [subj PRONOUN]]] [subj PRONOUN] " +
      "[xcomp werden [subj PRONOUN] [xcomp bezahlen [subj PRONOUN]]]]",
  );
  const [[{ task, answer }]] = extractSamples([pair]);
  assertEquals([task.category, answer.features], ["IP", [["mood", "declarative"]]]);
});
