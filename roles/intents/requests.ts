// Finds the request in a message. People wrap it in greetings, apologies and thanks, and misspell it, as examples do not.
import { argmax } from "../../nets/layers/softmax.ts";
import { NO_EVIDENCE } from "../../nets/margin_classifier.ts";
import { wordKey } from "../../text/words.ts";
import type { Span } from "../frame.ts";
import type { DirectPath, IntentDetails, Margins } from "./direct_path.ts";
import { LONGEST_WORD, mended } from "./slips.ts";

/** A message as the direct path takes it. */
export interface Message {
  words: readonly string[];
  /** The words that start a clause, apart from the first. */
  clauses: readonly number[];
  /** Where the user's lists match, each with its list's hash. */
  matches: readonly (Span & { hash: number })[];
}

/** The stretch of a message that says most clearly what is wanted, and what the path makes of it. */
export interface Request extends Span, Margins {
  /** Its words, with slips mended. */
  words: string[];
  /** What its evidence loses for all that is left out or mended, which might have said otherwise. */
  doubt: number;
}

/** What is measured on the corpus to tell requests by. */
export type Habits = Pick<IntentDetails, "several" | "usualWords" | "letters">;

const SHORTEST_MENDED = 5;
/** A message whose best class has this score is clear as a whole, and its stretches would only take time. */
const CLEAR_SCORE = 0;
const MOST_CLAUSES = 4;
/** A stretch's score counts times this power of its length, or "hi there" would win over any request. */
const LENGTH_POWER = 0.3;
/** The doubt for each unit of the log of the share that is left out, and for each word that is mended. */
const DOUBT = { leftOut: 0.8, slip: 0.2 };
/** What a stretch that starts or ends inside a clause has of its score, and its further doubt. */
const MID_CLAUSE = { share: 0.93, doubt: 0.5 };

/** The request in a message. Where a message may have several intents, it is the whole. */
export function findRequest(path: DirectPath, habits: Habits, message: Message): Request {
  const mend = (word: string) => withSlipMended(word, path, habits.letters);
  const words = message.words.map((word) =>
    word.length > LONGEST_WORD ? mend(word) : path.mended.get(word, mend)
  );
  const read = (start: number, end: number, isMidClause: boolean) => {
    const own = words.slice(start, end);
    const lists = message.matches.filter((match) => start <= match.start && match.end <= end);
    const { scores, outside, coverage } = path.margins(own, lists.map(({ hash }) => hash));
    const slips = own.filter((word, at) => word !== message.words[start + at]).length;
    const doubt = DOUBT.leftOut * Math.log(words.length / own.length) + DOUBT.slip * slips +
      (isMidClause ? MID_CLAUSE.doubt : 0);
    const weight = (scores[argmax(scores)] - NO_EVIDENCE) * own.length ** LENGTH_POWER *
      (isMidClause ? MID_CLAUSE.share : 1);
    return { scores, outside, coverage, start, end, words: own, doubt, weight };
  };
  let best = read(0, words.length, false);
  if (
    habits.several || words.length <= habits.usualWords || best.scores[argmax(best.scores)] >= CLEAR_SCORE
  ) return best;
  for (const stretch of stretchesOf(words.length, message.clauses, habits.usualWords)) {
    const other = read(...stretch);
    if (other.weight > best.weight) best = other;
  }
  return best;
}

function withSlipMended(word: string, { index, vectors }: DirectPath, letters: string): string {
  if (index.hasWord(word)) return word;
  const key = wordKey(word);
  if (vectors && vectors.rowOf(key) >= 0) return word;
  const right = mended(
    key,
    letters,
    SHORTEST_MENDED,
    (hash) => index.rarityOfWord(hash),
    index.slipRange(key),
  );
  return right === key ? word : right;
}

/** Runs of clauses and, since many people type no punctuation, stretches as long as the usual example. */
function* stretchesOf(
  length: number,
  clauses: readonly number[],
  usual: number,
): Generator<[start: number, end: number, isMidClause: boolean]> {
  const edges = [0, ...clauses, length];
  for (const [first, start] of edges.entries()) {
    for (const end of edges.slice(first + 1, first + 1 + MOST_CLAUSES)) {
      if (end - start < length) yield [start, end, false];
    }
  }
  if (length < 1.5 * usual) return;
  const steps = Math.ceil((length - usual) / Math.ceil(usual / 3));
  for (let step = 0; step <= steps; step++) {
    const start = Math.round(step * (length - usual) / steps);
    yield [start, start + usual, true];
  }
}
