// Slips that show only when a corpus's sentences are compared.
import { append } from "../../grammar/collections.ts";
import { commonest } from "../../text/counting.ts";
import { located } from "../../text/input_error.ts";
import { joinWords } from "../../text/segments.ts";
import { wordKey } from "../../text/words.ts";
import { ACTION, allBindings, type Binding, type LabelledSentence } from "../frame.ts";

const MOST_NAMED = 10;

/** Gives intents, and roles, that differ only in letter case their commonest spelling. Returns a warning for each. */
export function unifyNames(sentences: readonly LabelledSentence[]): string[] {
  const uses = new Map<
    string,
    { binding: Binding; field: "role" | "filler"; sentence: LabelledSentence }[]
  >();
  for (const sentence of sentences) {
    for (const binding of allBindings(sentence.frame)) {
      const field = binding.role !== ACTION ? "role" : !binding.span && "filler";
      if (field) append(uses, `${field} ${binding[field].toLowerCase()}`, { binding, field, sentence });
    }
  }
  return [...uses.values()].flatMap((same) => {
    const usual = commonest(same.map(({ binding, field }) => binding[field]))!;
    const odd = same.filter(({ binding, field }) => binding[field] !== usual);
    if (odd.length === 0) return [];
    const [{ binding, field, sentence }] = odd;
    const warning = `the ${field === "role" ? field : "intent"} "${binding[field]}" is taken for "${usual}"`;
    for (const { binding } of odd) binding[field] = usual;
    return located(warning, sentence);
  });
}

/** A warning for each of the first sentences that come again under another intent. */
export function contradictions(sentences: readonly LabelledSentence[]): string[] {
  const firsts = new Map<string, { intents: string; sentence: LabelledSentence }>();
  const warnings = sentences.flatMap((sentence) => {
    const intents = sentence.frame.filter(({ role, span }) => role === ACTION && !span)
      .map(({ filler }) => filler).sort().join("+");
    if (!intents) return [];
    const key = wordKey(sentence.words.join(" "));
    const first = firsts.get(key) ?? firsts.set(key, { intents, sentence }).get(key)!;
    if (first.intents === intents) return [];
    const { file, line } = first.sentence;
    const there = file === sentence.file ? `line ${line}` : `line ${line} of ${file}`;
    return located(
      `"${joinWords(sentence.words)}" is ${intents} here, but ${first.intents} on ${there}`,
      sentence,
    );
  });
  const more = warnings.length - MOST_NAMED;
  return more > 0 ? [...warnings.slice(0, MOST_NAMED), `${more} more sentences have two intents`] : warnings;
}
