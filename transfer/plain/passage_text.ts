// A sentence's way through a plain translator, written out.
import type { PlainPassage, PlainStep } from "./passage.ts";

/** A token, with what is special about it. */
export function describeToken({ word, treatment, readAs }: PlainPassage["source"][number]): string {
  return treatment === "known" ? word : `${word} (${treatment === "related" ? `as ${readAs}` : treatment})`;
}

/** What `translate --trace` prints for one sentence. */
export function formatPlainPassage({ source, steps, text, confidence }: PlainPassage): string {
  const lines = ({ span, words, count, chances, runnersUp }: PlainStep) => [
    `  ${source.slice(...span).map(({ word }) => word).join(" ")} → ${
      words.map(({ word }) => word).join(" ")
    }`,
    ...span[1] - span[0] > 1
      ? [`    ${words.map(({ word, origin }) => `${word} ← ${source[origin].word}`).join(", ")}`]
      : [],
    `    seen ${count} time${count === 1 ? "" : "s"}; ` +
    Object.entries(chances).map(([name, chance]) => `${name} ${chance.toFixed(2)}`).join(", "),
    ...runnersUp.length > 0 ? [`    runners-up: ${runnersUp.join(" | ")}`] : [],
  ];
  return [
    "Analysis",
    `  ${source.map(describeToken).join(" | ")}`,
    "Transfer",
    ...steps.flatMap(lines),
    "Generation",
    `  ${text}`,
    `  confidence ${confidence.toFixed(2)}`,
  ].join("\n");
}
