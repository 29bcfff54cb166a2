// A sentence's way through the translator, written out: the parse, each transfer step and the generation.
import { formatBrackets } from "../../languages/formats/brackets.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import type { Mapper } from "../mapper.ts";
import { formatTrace } from "../trace_text.ts";
import type { Passage } from "./translation.ts";

/** What `translate --trace` prints for one sentence. The transfer steps are those of the mapper's best structure. */
export function formatPassage(mapper: Mapper, { source, rejected, target, overruled }: Passage): string {
  const whole = (structure: FStructure) => formatBrackets(structure, { indented: true }).replace(/^/gm, "  ");
  return [
    "Parse",
    whole(source),
    "Transfer",
    formatTrace(mapper.trace(source)),
    "Generation",
    ...rejected.map((structure) => `  no sentence for ${formatBrackets(structure, { abbreviated: true })}`),
    ...target ? [whole(target)] : [],
    ...overruled.length > 0 ? [`  left to the grammar: ${overruled.join(", ")}`] : [],
  ].join("\n");
}
