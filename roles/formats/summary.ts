// Says in a few lines what was understood of a corpus, so that a misreading shows before any training.
import { joinWords } from "../../text/segments.ts";
import { ACTION, allBindings } from "../frame.ts";
import { columnName } from "./column_names.ts";
import { formatFrame } from "./frame_text.ts";
import type { Meaning } from "./assignment.ts";
import type { ReadSentences } from "./sentences.ts";
import { counted, countedFrom, type Source } from "./source.ts";

const MOST_NAMED = 30;
const LONGEST_EXAMPLE = 100;
const DESCRIPTIONS = {
  sentence: "the sentence",
  words: "the words",
  markup: "the sentence with its roles",
  intent: "the Action",
  roles: "the roles",
  form: "the logical form",
  case: "the case",
  answer: "the verdict",
};

/** The format and the columns' meanings; the counts and an example; and what is not used, if anything. */
export function summarize(file = "input", source: Source, meanings: Meaning[], read: ReadSentences): string {
  const { sentences, conventions } = read;
  const { names, layout, lists } = source;
  const columns = meanings.flatMap((meaning, at) =>
    meaning === "nothing"
      ? []
      : `${columnName(names, at)} is ${typeof meaning === "object" ? "a role" : DESCRIPTIONS[meaning]}`
  );
  const [roles, actions] = [new Set<string>(), new Set<string>()];
  for (const { frame } of sentences) {
    for (const { role, filler } of allBindings(frame)) {
      role === ACTION ? actions.add(filler) : roles.add(role);
    }
  }
  const lacking = actions.size > 0
    ? sentences.filter(({ frame }) => frame.every(({ role }) => role !== ACTION))
    : [];
  const listed = Object.entries({
    synonym: lists?.synonyms,
    "lookup list": lists?.lookups,
    pattern: lists?.patterns,
  });
  const counts = [
    [
      counted(sentences.length, "sentence"),
      ...countedFrom(lacking, "sentence").map((some) => `${some} without an Action`),
    ].join(", of them "),
    counted(roles.size, "role"),
    counted(actions.size, "Action"),
    ...listed.flatMap(([noun, list]) => list?.length ? counted(list.length, noun) : []),
  ];
  const example = sentences.find(({ frame }) => frame.some(({ role }) => role !== ACTION)) ?? sentences[0];
  const idle = layout
    ? []
    : meanings.flatMap((meaning, at) => meaning === "nothing" ? columnName(names, at) : []);
  const unused = [...idle, ...source.unused, ...read.unused];
  return [
    `Read ${file} as ${source.format}: ${some([...layout ? [layout] : columns, ...conventions])}`,
    `  ${counts.join(", ")}. Line ${example.line}: ${clipped(joinWords(example.words))} -> ${
      clipped(formatFrame(example.frame))
    }`,
    ...unused.length > 0 ? [`  Not used: ${some(unused)}`] : [],
  ].join("\n");
}

function some(items: string[]): string {
  const more = items.length - MOST_NAMED;
  return items.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function clipped(text: string): string {
  return text.length > LONGEST_EXAMPLE ? `${text.slice(0, LONGEST_EXAMPLE)}...` : text;
}
