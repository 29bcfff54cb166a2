// Whether a word may have a sense that training never showed. A word keeps its sense while it keeps its company, so
// the doubt arises beside new words. It is the greater, the fewer uses the word has had, and the more often words of
// its category have turned out to have a second translation.
import { append } from "../../grammar/collections.ts";
import type { Doubt } from "../mapper.ts";
import { type CandidateCounts, type CandidateKey, type Candidates, casesOf } from "./candidates.ts";
import type { TargetNode } from "./draft.ts";
import { isClosed, occurrences } from "./experience.ts";
import { isLink } from "./habits.ts";
import { translationsOf } from "./heads.ts";
import { childrenOf, siblingsOf, type SourceNode } from "./source.ts";

/** Added to the words that kept their translation, so that a few that did not make no category ambiguous. */
const SMOOTHING = 2;
/** As for other doubts. A second translation is often a synonym, and more weight only warns of more right sentences. */
const WEIGHT = 0.09;
/** A word with this many uses, such as a pronoun, goes with any other. */
const UBIQUITOUS = 40;

const companyKey = ({ word }: SourceNode): CandidateKey => [`company\t${word}`, Infinity];
const secondUseKey = ({ node }: SourceNode, isSame: boolean): CandidateKey => [
  `second use\t${node.category}\t${isSame}`,
  Infinity,
];

function neighboursOf(source: SourceNode): SourceNode[] {
  return [...siblingsOf(source), ...childrenOf(source), ...source.parent ? [source.parent] : []];
}

/** Notes the company of each translated word of training, and whether its second use kept the first's translation. */
export function countSenses(counts: CandidateCounts, uses: readonly [SourceNode, head: string][]): void {
  const byWord = new Map<string, [SourceNode, string][]>();
  for (const use of uses) append(byWord, use[0].word, use);
  for (const [source] of uses) {
    for (const { word } of neighboursOf(source)) counts.add(word, companyKey(source));
  }
  for (const [first, second] of byWord.values()) {
    if (second) counts.add("", secondUseKey(first[0], first[1] === second[1]));
  }
}

/** The doubt about a translation whose source word stands beside a content word that it never met, if it does. */
export function doubtsAboutSense(candidates: Candidates, { source, turn, node }: TargetNode): Doubt[] {
  const company = candidates.get(companyKey(source)[0])?.answers;
  const isContent = (other: SourceNode) =>
    !isLink(other.node) && !isClosed(candidates, "source", other.node.role) &&
    occurrences(candidates, other) < UBIQUITOUS;
  if (turn > 0 || !company || !isContent(source)) return [];
  const stranger = neighboursOf(source).find((other) => isContent(other) && !company.includes(other.word));
  if (!stranger) return [];
  const uses = occurrences(candidates, source);
  // Ewens's formula: after n uses a new sense has the odds θ to n, and so θ to 1 at a word's second use.
  const theta = casesOf(candidates, secondUseKey(source, false)) /
    (casesOf(candidates, secondUseKey(source, true)) + SMOOTHING);
  return [{
    trust: (uses / (uses + theta)) ** WEIGHT,
    reason:
      `no training pair has "${source.node.head}" with "${stranger.node.head}", so its sense may be another`,
    sense: { word: source.word, uses, taught: translationsOf(candidates, source), translation: node },
  }];
}
