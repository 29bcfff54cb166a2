// What training has shown of each source word: how often it stood, was left out, or brought another along.
import type { FStructure } from "../../languages/fstructure.ts";
import { type CandidateCounts, type CandidateKey, type Candidates, casesOf } from "./candidates.ts";
import { named } from "./draft.ts";
import type { Side } from "./habits.ts";
import { childrenOf, type SourceNode } from "./source.ts";

/** A role is closed, like that of determiners, if it has this many cases for each of its different heads. */
const CASES_FOR_CLOSED = 8;
/** What has been brought along by this many different words, or absorbed by them, may be so by any. */
const MANY_HOSTS = 3;
/** The share of its cases in which a word must have been left out, to be left out anywhere. */
const OFTEN = 0.05;
const USUALLY = 0.5;

const key = (name: string): CandidateKey => [name, Infinity];
const headsKey = (side: Side, role: string) => key(`${side} heads in role\t${role}`);
const rolesKey = (head: string) => key(`roles\t${head}`);
const occurrencesKey = (word: string) => key(`occurrences\t${word}`);
const omissionsKey = (word: string) => key(`omitted under\t${word}`);
const absorbedKey = (word: string, absorber: string) => key(`absorbed\t${word}\t${absorber}`);
const hostsKey = (head: string) => key(`hosts\t${head}`);

function answersOf(candidates: Candidates, [name]: CandidateKey): readonly string[] {
  return candidates.get(name)?.answers ?? [];
}

/**
 * What must carry a word's meaning if it is left out, as "vielen Dank" does for "very much": the translation of the
 * nearest node above it that has one, or else the words below it.
 */
export function absorberOf(
  source: SourceNode,
  translationOf: (node: SourceNode) => string | undefined,
): string {
  for (let above = source.parent; above; above = above.parent) {
    const head = translationOf(above);
    if (head !== undefined) return head;
  }
  return childrenOf(source).map(({ word }) => word).join(" ");
}

/** Notes a source node of training, the target nodes that it gave, and its `absorberOf`. */
export function countExperience(
  counts: CandidateCounts,
  source: SourceNode,
  given: readonly FStructure[],
  absorber: string,
): void {
  const { word, node } = source;
  counts.add("", occurrencesKey(word));
  counts.add(word, headsKey("source", node.role));
  if (given.length === 0) counts.add(absorber, omissionsKey(word), absorbedKey(word, absorber));
  for (const { head } of given.slice(1)) counts.add(word, hostsKey(named(head)));
  for (const { head, role } of given) {
    counts.add(head, headsKey("target", role));
    counts.add(role, rolesKey(head));
  }
}

/** How often training showed a source word. */
export function occurrences(candidates: Candidates, { word }: SourceNode): number {
  return casesOf(candidates, occurrencesKey(word));
}

/** Whether only a few words ever fill a role. */
export function isClosed(candidates: Candidates, side: Side, role: string): boolean {
  const heads = headsKey(side, role);
  return casesOf(candidates, heads) >= CASES_FOR_CLOSED * Math.max(1, answersOf(candidates, heads).length);
}

/** Whether one word alone fills a role in the source language, and often, as "not" does. */
export function hasOneWord(candidates: Candidates, role: string): boolean {
  return isClosed(candidates, "source", role) && answersOf(candidates, headsKey("source", role)).length === 1;
}

/** A target head's usual role, if that is closed; otherwise nothing. It makes a rare modal like the common ones. */
export function closedRoleOf(candidates: Candidates, head: string): string {
  const [role] = answersOf(candidates, rolesKey(head));
  return role !== undefined && isClosed(candidates, "target", role) ? role : "";
}

/** Whether training left a word out with this `absorber` or with many, only `elsewhere`, or `never`. */
export function omitted(
  candidates: Candidates,
  { word, node }: SourceNode,
  absorber: string,
): "so" | "elsewhere" | "never" {
  const absorbers = answersOf(candidates, omissionsKey(word));
  if (absorbers.length === 0) return "never";
  // A particle such as "not" is only absorbed by a word that mostly stands for it too, as "unnecessary" does.
  if (hasOneWord(candidates, node.role) && !isOften(candidates, word, USUALLY)) {
    const absorbed = casesOf(candidates, absorbedKey(word, absorber));
    return absorbed > USUALLY * casesOf(candidates, rolesKey(absorber)) ? "so" : "never";
  }
  return absorbers.includes(absorber) || (absorbers.length >= MANY_HOSTS && isOften(candidates, word, OFTEN))
    ? "so"
    : "elsewhere";
}

/** A few slips of the aligner do not make a frequent word dispensable. */
function isOften(candidates: Candidates, word: string, share: number): boolean {
  return casesOf(candidates, omissionsKey(word)) >= share * casesOf(candidates, occurrencesKey(word));
}

/** Whether a word may bring along the companion in `answer`: not if the counts tie that to a few other words. */
export function mayBring(candidates: Candidates, { word }: SourceNode, answer: string): boolean {
  const hosts = answersOf(candidates, hostsKey(answer));
  return hosts.length === 0 || hosts.length >= MANY_HOSTS || hosts.includes(word);
}
