// The candidates of an exported mapper. In clear they say which words stood above, below and beside each word. So a
// list is found by the hash of its key, and its answers are sealed with that key.
import * as v from "npm:valibot@1.6.0";
import { sealed, textHash, unsealed } from "../../nets/hashing.ts";
import { compareTexts } from "../../nets/reordering.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import type { CandidateList, Candidates } from "./candidates.ts";
import { COMPANIONS_OF_CATEGORY } from "./heads.ts";

const KEY_DIGITS = 12;

/** Starts the keys whose answers are only counted or searched (`experience.ts`, `habits.ts` and `senses.ts`). */
const UNORDERED = /^(\w+ heads in role|omitted under|hosts|company|habit\t\w+\t(parent|children))\t/;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

/** Sealed candidates as they are stored. */
export const StoredSealed = v.pipe(
  v.object({
    /** Every answer once, sorted. */
    answers: v.array(v.string()),
    /** The hash of each key, in their order. */
    keys: v.array(v.string()),
    /** For each key its cases, and then the sealed numbers of its answers. */
    lists: v.array(v.pipe(v.array(count), v.minLength(2))),
  }),
  v.check(
    ({ answers, keys, lists }) => answers.length > 0 && keys.length === lists.length,
    "a list is missing",
  ),
);
type StoredSealed = v.InferOutput<typeof StoredSealed>;

function sealOf(key: string): number {
  return parseInt(textHash(`seal\t${key}`, 8), 16) | 0;
}

/** Anyone can guess a key, and equally common answers are in the order of training. That stays only where it is used. */
function usedAnswers(key: string, answers: readonly string[]): readonly string[] {
  if (key.startsWith(COMPANIONS_OF_CATEGORY.start)) return answers.slice(0, COMPANIONS_OF_CATEGORY.most);
  return UNORDERED.test(key) ? answers.toSorted() : answers;
}

/** The stored form of sealed candidates. */
export function sealCandidates(candidates: Candidates): StoredSealed {
  const all = new Vocabulary([...new Set([...candidates.values()].flatMap(({ answers }) => answers))].sort());
  const entries = [...candidates].map(([key, { cases, answers }]) => ({
    hash: textHash(key, KEY_DIGITS),
    list: [
      cases,
      ...sealed(usedAnswers(key, answers).map((answer) => all.indexOf(answer)), all.size, sealOf(key)),
    ],
  })).sort((a, b) => compareTexts(a.hash, b.hash));
  return {
    answers: [...all.items],
    keys: entries.map(({ hash }) => hash),
    lists: entries.map(({ list }) => list),
  };
}

/** Candidates that are opened as they are asked for. As a map, it holds those that have been. */
export class SealedCandidates extends Map<string, CandidateList> {
  readonly #keys: Vocabulary;

  constructor(private readonly stored: StoredSealed) {
    super();
    this.#keys = new Vocabulary(stored.keys);
  }

  override get(key: string): CandidateList | undefined {
    return super.get(key) ?? this.#open(key);
  }

  override has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  #open(key: string): CandidateList | undefined {
    const { answers, lists } = this.stored;
    const place = this.#keys.indexOf(textHash(key, KEY_DIGITS));
    if (place < 0) return undefined;
    const [cases, ...numbers] = lists[place];
    const list = {
      cases,
      answers: unsealed(numbers, answers.length, sealOf(key)).map((number) => answers[number]),
    };
    this.set(key, list);
    return list;
  }
}
