// The playground's copies of the classic models in examples/, which a page cannot import. After a change to one, run:
//
//   deno run -A tests/views/example_lessons.ts
import * as concepts from "../../examples/concepts.ts";
import * as dyslexia from "../../examples/deep_dyslexia.ts";
import * as people from "../../examples/people.ts";
import * as reading from "../../examples/reading_aloud.ts";

const cues = [["young", "baker"], ["rowing"], ["chess"], ...people.PEOPLE.map(([name]) => [name])];

/** Each copy's address, and its text: the design, and then a pattern on each line. */
export const COPIES = Object.entries({
  concepts,
  deep_dyslexia: dyslexia,
  people: { design: people.design(), patterns: cues.map((input) => ({ input })) },
  reading_aloud: reading,
}).map(([name, { design, patterns }]) => ({
  url: new URL(`../../data/playground/lessons/${name}.jsonl`, import.meta.url),
  text: [design, ...patterns].map((value) => `${JSON.stringify(value)}\n`).join(""),
}));

if (import.meta.main) { for (const { url, text } of COPIES) Deno.writeTextFileSync(url, text); }
