// The plain translators of format 2, which kept their tables just as they were counted.
import * as v from "npm:valibot@1.6.0";
import { PairCounts } from "../../nets/pair_index.ts";
import { damagedModel, storedDetails, type StoredModel, storedTensor } from "../../nets/stored_model.ts";
import { pairKey } from "../../languages/plain/generation.ts";
import { unpackPairs } from "../../transfer/kept_pairs.ts";
import type { Evidence } from "../../transfer/plain/confidence.ts";
import { bothSides } from "../../transfer/plain/corpus.ts";
import {
  type Knowledge,
  learnKnowledge,
  lessonsOf,
  newKnowledge,
} from "../../transfer/translator/knowledge.ts";
import { learnPolarity } from "../../transfer/translator/polarity.ts";
import { UNSHIELDED_TEXT } from "./tokenisers.ts";
import { storeTables } from "../../transfer/plain/stored_tables.ts";
import type { Tables } from "../../transfer/plain/tables.ts";

const Words = v.array(v.string());
const Details = v.looseObject({
  settings: v.looseObject({}),
  weights: v.looseObject({}),
  corrections: v.array(v.tuple([v.string(), v.string()])),
  pairs: v.optional(v.string()),
  words: v.object({ source: Words, target: Words }),
  writing: v.looseObject({ forms: v.array(v.tuple([v.string(), v.string()])) }),
});

/** Its search lacked these scores, and every model had the same confidence. */
const NO_EVIDENCE = { nearWords: 0, nearPairs: 0, nearJoints: 0, formed: 0, stopped: 0 };
const FITTED_ONCE: Evidence = {
  bias: 1.86,
  choice: 0.71,
  fluency: 0.3,
  agreement: 2.33,
  unknown: -5.12,
  logLength: -0.69,
  likeness: 0,
  copied: 0,
  rarity: 0,
  phrases: 0,
  explained: 0,
  order: 0,
};

const MOST_REPEATS = 2000;

const Pair = v.object({ source: v.string(), target: v.string() });
const Counted = v.object({ words: v.array(v.tuple([v.string(), v.number()])) });
const Analysed = v.object({ analysis: v.object({ source: Counted, target: Counted }) });

/** A plain translator with its words sorted, and its phrases, n-grams and pairs of words hashed. */
export function migratePlainTables(stored: StoredModel): StoredModel {
  const { corrections, ...details } = storedDetails(stored, Details);
  const counted = countedTables(stored, details.words.source.length, details.words.target.length);
  const { words, tensors } = storeTables(details.words, counted, []);
  const weights = [...stored.tensors].filter(([name]) => !Object.hasOwn(counted, name.split(".")[0]));
  const forms = details.writing.forms.map(([key, text]) => [key.includes(" ") ? pairKey(key) : key, text])
    .sort();
  const writing = { ...details.writing, forms };
  return {
    ...stored,
    details: {
      ...details,
      settings: { ...details.settings, dropout: 0.25 },
      words,
      writing,
      weights: { ...details.weights, ...NO_EVIDENCE },
      breadth: "wide",
      confidence: FITTED_ONCE,
      usualLikeness: 0,
      knowledge: knowledgeOf(stored, details, corrections),
    },
    tensors: new Map([...weights, ...tensors]),
  };
}

/** Its corrections go before its pairs. An export has no pairs, but its words tell its languages, and so their negations. */
function knowledgeOf(
  stored: StoredModel,
  { pairs: packed }: { pairs?: string },
  corrections: [string, string][],
): Knowledge {
  const pairs = packed === undefined
    ? []
    : unpackPairs(packed, stored, (line) => v.parse(Pair, JSON.parse(line)));
  const blank = { ...newKnowledge(pairs, {}), memory: { tokeniser: UNSHIELDED_TEXT, entries: [] } };
  const { memory, ...learned } = learnKnowledge(blank, pairs, lessonsOf(pairs, blank));
  const texts = () =>
    bothSides(
      storedDetails(stored, Analysed).analysis,
      ({ words }) =>
        words.flatMap(([word, count]) => Array<string>(Math.min(count, MOST_REPEATS)).fill(word)),
    );
  return {
    ...learned,
    memory: { ...memory, entries: [...new Map([...memory.entries, ...corrections])].sort() },
    polarity: pairs.length > 0 ? learned.polarity : learnPolarity([], {}, texts()),
  };
}

function countedTables(stored: StoredModel, sources: number, targets: number): Tables {
  const sizeOf = (name: string) => stored.tensors.get(`${name}.counts`)?.columns ?? 0;
  /** Every number must point at something, and a trie's node at an earlier one, or a walk might never end. */
  const column = (name: string, part: string, least: number, limit: number | "earlier") => {
    const { data } = storedTensor(stored, `${name}.${part}`, 1, sizeOf(name));
    const fits = (number: number, at: number) =>
      Number.isInteger(number) && number >= least && number < (limit === "earlier" ? at : limit);
    if (!data.every(fits)) throw damagedModel(stored, `tensor "${name}.${part}" has a number out of range`);
    return new Int32Array(data);
  };
  const table = (name: string, firsts: number | "earlier", seconds: number, leastSecond = 0) =>
    new PairCounts(
      column(name, "firsts", firsts === "earlier" ? -1 : 0, firsts),
      column(name, "seconds", leastSecond, seconds),
      column(name, "counts", 0, 2 ** 31),
    );
  return {
    links: table("links", sources, targets),
    origins: table("origins", sources, targets),
    sourcePhrases: table("sourcePhrases", "earlier", sources),
    targetPhrases: table("targetPhrases", "earlier", targets),
    phrases: table("phrases", sizeOf("sourcePhrases"), sizeOf("targetPhrases")),
    phraseOrigins: [...column("phrases", "origins", 0, 2 ** 24)],
    targetGrams: table("targetGrams", "earlier", targets, -2),
  };
}
