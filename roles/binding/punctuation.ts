// The punctuation in and around fillers, which the network is not shown. The corpus says which roles run over a comma,
// and which words take a mark along, as "Inc." does.
import * as v from "npm:valibot@1.6.0";
import type { Matrix } from "../../blas/matrix.ts";
import { countEach } from "../../text/counting.ts";
import { segment } from "../../text/segments.ts";
import { wordKey } from "../../text/words.ts";
import { allBindings, type Binding, type LabelledSentence, type Offsets, type TypedText } from "../frame.ts";
import { lookUpIn, type Seal, sealTable, type Table } from "../seal.ts";
import { gapBefore, offsetsOf } from "../typed_text.ts";
import { begins, roleOf } from "./tags.ts";

const COMMA = /[,;，、；،]/;
const BRACKETS = ["()", "[]", "{}", "“”", "«»", "「」", "（）"];
/** Takes a tag out of the running, and leaves the sums finite. */
const RULED_OUT = 50;

/** What a model file says of punctuation. */
export const PunctuationSchema = v.object({
  /** The roles of which no filler had a comma in it. */
  unbroken: v.array(v.pipe(v.number(), v.integer(), v.minValue(0))),
  /** The marks that belong to a filler, by its side and, after a tab, the word there or its role. */
  edges: v.array(v.strictTuple([v.string(), v.string()])),
});

type Tables = v.InferOutput<typeof PunctuationSchema>;

/** Takes stock of a corpus's punctuation. */
export function collectPunctuation(sentences: readonly LabelledSentence[], roles: readonly string[]): Tables {
  const broken = new Set<string>();
  const [counts, marked] = [new Map<string, number>(), [] as string[]];
  for (const { words, frame, typed } of [...sentences, ...markedEntries(sentences)]) {
    for (const binding of allBindings(frame)) {
      const { role, span } = binding;
      if (!span) continue;
      const own = typed
        ? typed.text.slice(...offsetsOf({ span }, typed))
        : words.slice(span.start, span.end).join(" ");
      if (span.end - span.start > 1 && COMMA.test(own)) broken.add(role);
      const marks = typed ? edgeMarks(binding, own, typed) : [];
      edgeKeys(binding, words).forEach((keys, side) => {
        for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
        if (marks[side]) marked.push(...keys.map((key) => `${key}\n${marks[side]}`));
      });
    }
  }
  // One filler speaks for its word, but not for its whole role.
  const edges = [...countEach(marked)].flatMap(([entry, count]): Table => {
    const [key, marks] = entry.split("\n");
    return 2 * count > counts.get(key)! + +key.includes("\trole ") ? [[key, marks]] : [];
  });
  return { unbroken: [...roles.keys()].filter((role) => !broken.has(roles[role])), edges };
}

/** The entries of lists that have a mark at an edge, each as a sentence whose one filler has no role. */
function markedEntries(sentences: readonly LabelledSentence[]): LabelledSentence[] {
  const phrases = [...new Set(sentences.flatMap(({ lists }) => lists ?? []))].flatMap((
    { lookups, synonyms },
  ) => [
    ...lookups.flatMap(([, phrases]) => phrases),
    ...synonyms.map(([phrase]) => phrase),
  ]);
  return phrases.filter((text) => /^\p{P}|\p{P}$/u.test(text)).flatMap((text) => {
    const tokens = segment(text);
    const frame = [{ role: "", filler: text, span: { start: 0, end: tokens.length } }];
    return tokens.length === 0
      ? []
      : { words: tokens.map(({ word }) => word), typed: { text, tokens }, frame };
  });
}

/** The tables as an export holds them. */
export function sealPunctuation({ unbroken, edges }: Tables, seal: Seal): Tables {
  return { unbroken, edges: sealTable(edges, "edges", seal) };
}

/** Fits fillers to the punctuation of a typed sentence. */
export class Punctuation {
  readonly #unbroken: Set<number>;
  readonly #marks: (key: string) => string | undefined;

  constructor({ unbroken, edges }: Tables, seal: Seal) {
    this.#unbroken = new Set(unbroken);
    this.#marks = lookUpIn(edges, "edges", seal);
  }

  /** Keeps fillers from running over commas. `scores` has those of each word's tags. */
  breakAtCommas(typed: TypedText, scores: Matrix): void {
    for (let at = 1; at < scores.rows; at++) {
      const gap = gapBefore(typed, at);
      if (gap === " " || !COMMA.test(gap)) continue;
      for (let tag = 1; tag < scores.columns; tag++) {
        if (!begins(tag) && this.#unbroken.has(roleOf(tag))) scores.row(at)[tag] -= RULED_OUT;
      }
    }
  }

  /**
   * Where a filler stands with its marks, if any are beside it. It takes those that the corpus shows, a bracket's other
   * half, and the stop of "a.m."
   */
  extent(binding: Binding, words: readonly string[], typed: TypedText): Offsets | undefined {
    const span = binding.span!;
    const [before, after] = [gapBefore(typed, span.start), gapBefore(typed, span.end)];
    if (!before.trim() && !after.trim()) return;
    let [from, to] = offsetsOf(binding, typed);
    const own = typed.text.slice(from, to);
    const unpaired = (side: number) =>
      BRACKETS.find((pair) => own.split(pair[1 - side]).length > own.split(pair[side]).length)?.[side];
    const [opening, closing] = edgeKeys(binding, words).map((keys, side) =>
      [...keys.map(this.#marks), unpaired(side)].filter((marks) => marks !== undefined)
    );
    if (/(?<!\p{L})\p{L}\.\p{L}$/u.test(own)) closing.push(".");
    from -= opening.find((marks) => before.endsWith(marks))?.length ?? 0;
    to += closing.find((marks) => after.startsWith(marks))?.length ?? 0;
    return [from, to];
  }
}

function edgeKeys({ role, span }: Binding, words: readonly string[]): string[][] {
  return [words[span!.start], words[span!.end - 1]].map((word, side) => [
    `${side}\tword ${wordKey(word)}`,
    `${side}\trole ${role}`,
  ]);
}

/** What a filler has before and after its `own` words, by its offsets or else by how the corpus wrote it. */
function edgeMarks(binding: Binding, own: string, typed: TypedText): string[] {
  const whole = binding.offsets ? typed.text.slice(...binding.offsets) : binding.filler;
  const at = whole.indexOf(own);
  const edges = at < 0 ? [] : [whole.slice(0, at), whole.slice(at + own.length)];
  return edges.map((marks) => /^[\p{P}\p{S}]+$/u.test(marks) ? marks : "");
}
