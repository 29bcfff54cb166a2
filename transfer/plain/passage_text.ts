// A sentence's way through a plain translator, written out.
import { wordKey } from "../../text/words.ts";
import type { PlainPassage, PlainStep } from "./passage.ts";

/** A token, with what is special about it. */
export function describeToken({ word, treatment, readAs }: PlainPassage["source"][number]): string {
  return treatment === "known" ? word : `${word} (${treatment === "related" ? `as ${readAs}` : treatment})`;
}

/** How often training had a phrase. A word that it lacks is read as another, and the count is that one's. */
export function describeCount(
  { span, count }: Pick<PlainStep, "span" | "count">,
  source: PlainPassage["source"],
): string {
  const times = `${count} time${count === 1 ? "" : "s"}`;
  const read = source.slice(...span).filter(({ word, treatment, readAs }) =>
    treatment === "unknown" || treatment === "related" ||
    treatment === "kept" && wordKey(word).replaceAll("+", "") !== wordKey(readAs).trim().replaceAll("+", "")
  );
  if (read.length === 0 || count === 0) return times;
  const others = read.map(({ word, treatment, readAs }) =>
    `${treatment === "related" ? `"${readAs}"` : "another word"} in place of "${word}"`
  );
  return `only with ${others.join(" and ")}, ${times}`;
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
    `    seen ${describeCount({ span, count }, source)}; ` +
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
