// How far a translation can be trusted, and the warning if that is not far.
import type { Grammar } from "../../grammar/mod.ts";
import { type FStructure, nodesOf } from "../../languages/fstructure.ts";
import { overrulable } from "../../languages/grammars/free_features.ts";
import type { Generated } from "../../languages/grammars/language.ts";
import type { Doubt, Mapper, Proposal } from "../mapper.ts";

/** A translation with less confidence than this gets a warning. */
const LEAST_CONFIDENCE = 0.74;

/** The trust that is left by an untaught word, by overruling more than agreement, and by each refused structure. */
const [UNTAUGHT, OVERRULED, REFUSED] = [0.3, 0.8, 0.5];

/** A mapper's proposals. One that makes none has its candidates judged by their size and its own scores. */
export function* proposalsOf(
  mapper: Mapper,
  source: FStructure,
  free: readonly string[],
): Iterable<Proposal> {
  if (mapper.proposals) return yield* mapper.proposals(source, free);
  let [rank, size] = [0, 0];
  for (const structure of mapper.candidates(source)) {
    // A later candidate that leaves words out may well have a sentence, but not one that says the same.
    if (nodesOf(structure).length < size) continue;
    size ||= nodesOf(structure).length;
    const refused = { trust: REFUSED ** rank++, reason: "the mapper's best structure has no sentence" };
    yield { structure, doubts: () => [refused, weakestDecision(mapper, source, free)] };
  }
}

function weakestDecision(mapper: Mapper, source: FStructure, free: readonly string[]): Doubt {
  const decisions = mapper.trace(source).steps.flatMap(({ decisions }) => decisions)
    .filter(({ question }) => !free.includes(question.replace(/^feature /, "")));
  const { question, choice, score } = decisions.reduce((least, next) =>
    next.score < least.score ? next : least
  );
  return { trust: score, reason: `the mapper is unsure of ${question} "${choice}"` };
}

/** What speaks against a sentence besides the mapper's own doubts. `untaught` names the words that it never met. */
export function doubtsAboutWording(grammar: Grammar, { overruled }: Generated, untaught: string): Doubt[] {
  const doubts: Doubt[] = [];
  if (untaught) doubts.push({ trust: UNTAUGHT, reason: `${untaught}, so the translation is a guess` });
  if (overruled.length > overrulable(grammar)[0].length) {
    doubts.push({ trust: OVERRULED, reason: "the grammar had to change how the words are joined" });
  }
  return doubts;
}

/** The chance that none of some doubts is borne out. */
export function confidenceOf(doubts: readonly Doubt[]): number {
  return doubts.reduce((product, { trust }) => product * trust, 1);
}

/** If the confidence is low, a warning that gives it and the gravest doubt. */
export function warningFor(doubts: readonly Doubt[]): string[] {
  const confidence = confidenceOf(doubts);
  if (confidence >= LEAST_CONFIDENCE) return [];
  const { reason } = doubts.reduce((gravest, next) => next.trust < gravest.trust ? next : gravest);
  return [`transfer: ${reason} (confidence ${confidence.toFixed(2)})`];
}
