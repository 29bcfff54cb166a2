// The whole system of the paper's introduction: a parser, a mapper and a generator, one after the other.
import type { LanguagePair } from "../corpus.ts";
import { type FStructure, nodesOf } from "../../languages/fstructure.ts";
import { outOfContext, overrulable } from "../../languages/grammars/free_features.ts";
import type { Failure, Language, Parsed } from "../../languages/grammars/language.ts";
import { isGuessed, listsHead } from "../../languages/grammars/names.ts";
import type { Doubt, Mapper } from "../mapper.ts";
import { confidenceOf, doubtsAboutWording, proposalsOf, warningFor } from "./confidence.ts";
import { markNames, unmarked } from "./names.ts";
import { withRival } from "./rival_senses.ts";
import type { Passage, Wording } from "./translation.ts";

/** How many of the mapper's structures the grammar may refuse. */
const MOST_REJECTED = 8;

/** A full stop that may be that of an abbreviation or an ordinal. */
const MAY_BE_ABBREVIATED = /(?:^|\s)(?:\d{1,2}|\p{Lu}\p{L}{0,3})\.$/u;
/** A sentence is looked for in no more than this many pieces at once. */
const MOST_PIECES = 5;

/** A sentence's translations, best first. */
interface Outcome {
  wordings: Wording[];
  warnings: string[];
  passage?: Passage;
}

/** Parses each sentence. A full stop after a short word ends none if the grammar reads on, as in "Dr. Weber". */
export function parseLine(language: Language, text: string): { text: string; parsed: Parsed | Failure }[] {
  const pieces = language.sentences(text);
  const sentences: ReturnType<typeof parseLine> = [];
  for (let from = 0, to = 1; from < pieces.length; from = to++) {
    while (to < Math.min(pieces.length, from + MOST_PIECES) && MAY_BE_ABBREVIATED.test(pieces[to - 1])) to++;
    const parseTo = (end: number) => language.parse(pieces.slice(from, end).join(" "), 1);
    let parsed = parseTo(to);
    for (let end = to - 1; end > from && "failure" in parsed; end--) {
      const shorter = parseTo(end);
      if ("structures" in shorter) [parsed, to] = [shorter, end];
    }
    sentences.push({ text: pieces.slice(from, to).join(" "), parsed });
  }
  return sentences;
}

/** Maps a sentence's structure, and puts it into words in the `best` few ways. */
export function translateStructure(
  mapper: Mapper,
  languages: LanguagePair,
  source: FStructure,
  best: number,
): Outcome {
  const { grammar } = languages.target;
  const marked = markNames(languages, source);
  const untaught = describeUntaught(languages, mapper.unknownWords(marked));
  const passage: Passage = { source, rejected: [], overruled: [] };
  const outcome: Outcome = { wordings: [], warnings: [], passage };
  let firstFailure: Failure | undefined;
  let tried = 0;
  for (const proposal of proposalsOf(mapper, marked, overrulable(grammar).at(-1)!)) {
    const target = outOfContext(grammar, proposal.structure);
    const rank = tried++;
    const generated = inventedName(languages, marked, target) ?? languages.target.generate(target, rank);
    if ("sentence" in generated) {
      const text = unmarked(generated.sentence);
      const doubts: Doubt[] = [
        ...proposal.doubts().map((doubt) => withRival(languages.target, proposal.structure, doubt)),
        ...doubtsAboutWording(grammar, generated, untaught),
      ];
      const [previous] = outcome.wordings.slice(-1);
      if (!previous) {
        Object.assign(passage, { target, overruled: generated.overruled });
        outcome.warnings = warningFor(doubts);
      }
      // What the mapper ranks lower is never called likelier.
      const confidence = Math.min(confidenceOf(doubts), previous?.confidence ?? 1);
      if (outcome.wordings.every((other) => other.text !== text)) outcome.wordings.push({ text, confidence });
    } else if (outcome.wordings.length === 0) {
      firstFailure ??= generated;
      passage.rejected.push(target);
    }
    // No other proposal can have the word that the mapper was never taught.
    if (outcome.wordings.length >= best || tried >= MOST_REJECTED * best || untaught) break;
  }
  if (outcome.wordings.length > 0) return outcome;
  return {
    ...outcome,
    warnings: [untaught ? `transfer: ${untaught}` : `generation: ${unmarked(firstFailure!.failure)}`],
  };
}

/** Names and numbers are copied, so only the other words need to have been taught. */
function describeUntaught({ source, target }: LanguagePair, unknown: string[]): string {
  const isName = (head: string) =>
    isGuessed(source.grammar, head) ||
    (/^\p{Lu}/u.test(head) && target.grammar.knows(head));
  const words = unknown.filter((head) => !isName(head)).map((head) => `"${head.replaceAll("_", " ")}"`);
  return words.length > 0 ? `no training pair has ${words.join(" or ")}` : "";
}

/** A grammar takes any unknown word with a capital for a name, but there can be no more names than the source has. */
function inventedName(languages: LanguagePair, source: FStructure, target: FStructure): Failure | undefined {
  const [sources, targets] = [source, target].map((structure) => nodesOf(structure).map(({ head }) => head));
  const names = sources.filter((head) => isGuessed(languages.source.grammar, head));
  const unlisted = targets.filter((head) =>
    !listsHead(languages.target.grammar, head) && !names.includes(head)
  );
  // A name that is not there as it was typed may have been respelled.
  const respelled = names.filter((name) => !targets.includes(name)).length;
  return unlisted.length > respelled ? { failure: `the grammar has no word "${unlisted[0]}"` } : undefined;
}
