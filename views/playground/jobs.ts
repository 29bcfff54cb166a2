// The playground's work that could hold the page up. Each job is a generator that a worker runs a slice at a time.
import { take } from "../../grammar/collections.ts";
import { formatStructure, type Grammar, parse, readGrammar, samples, sentences } from "../../grammar/mod.ts";
import { decodeModel } from "../../models/migration/migrate.ts";
import type { NetworkDesign } from "../../nets/builder/design.ts";
import { createNetworkLearner } from "../../nets/builder/learner.ts";
import { createNetwork, restoreNetwork } from "../../nets/builder/network.ts";
import type { Patterns } from "../../nets/builder/patterns.ts";
import { Random } from "../../nets/random.ts";
import { checkLoss } from "../../nets/training.ts";
import { type CorpusOptions, parseRoleCorpus } from "../../roles/formats/corpus.ts";
import { formatFrame } from "../../roles/formats/frame_text.ts";
import { labelledSentence } from "../../roles/from_grammar.ts";
import { createRoleLearner } from "../../roles/models.ts";
import type { RoleNet } from "../../roles/role_model.ts";
import type { StudySettings } from "../../roles/study/designs.ts";
import { resumeStudyLearner, studyLearner } from "../../roles/study/learner.ts";
import type { StudySplit } from "../../roles/study/split.ts";
import { splitWords, tokenize, wordKey } from "../../text/words.ts";
import { modelBytes } from "../../models/model.ts";

const SLICE_MS = 100;
/** A built network's training has at least so many slices, so that it can be watched. */
const LEAST_SLICES = 25;
const LISTED = 12;
const MOST_TREES = 4;
/** A network gets all the sentences of a grammar that has no more than this, and otherwise so many at random. */
const MOST_TRAINED_ON = 300;

/** Trains one of the study's models, new or from its file, and tells after each slice how it does. */
function* study({ training, heldOut }: StudySplit, start: StudySettings | Uint8Array) {
  const learner = start instanceof Uint8Array
    ? resumeStudyLearner(decodeModel(start), training)
    : studyLearner(training, start);
  while (true) {
    // Drawing a slice takes as long as several epochs, so they grow once the curves are flat.
    const { length } = learner.history;
    const stride = length < 50 ? 5 : length < 100 ? 10 : 25;
    do learner.trainEpoch(); while (learner.history.length % stride !== 0);
    const [trainingErrors, heldOutErrors] = [training, heldOut].map((some) =>
      learner.model().measure(some).errors
    );
    yield {
      history: [...learner.history],
      trainingErrors,
      heldOutErrors,
      bytes: modelBytes(learner.store()),
    };
  }
}

/** How far a network of the reader's own is. The last report has the model. */
interface OwnReport {
  summary: string;
  epoch: number;
  lastEpoch: number;
  bytes?: Uint8Array;
}

/** Trains a network on labelled sentences, until its plan ends or it is told to stop. */
function* own(text: string, net: RoleNet, reading: CorpusOptions): Generator<OwnReport, OwnReport, boolean> {
  const notes: string[] = [];
  const note = (message: string) => notes.push(message);
  const corpus = parseRoleCorpus(text, undefined, { ...reading, onSummary: note, onWarning: note });
  const summary = notes.join("\n");
  const learner = createRoleLearner(corpus, { net });
  const isDone = () => learner.history.length >= learner.plannedEpochs;
  while (true) {
    const end = performance.now() + SLICE_MS;
    do checkLoss(learner.trainEpoch(), learner.history.length); while (!isDone() && performance.now() < end);
    const report = { summary, epoch: learner.history.length, lastEpoch: learner.plannedEpochs };
    if (isDone() || (yield report)) return { ...report, bytes: modelBytes(learner.store()) };
  }
}

/** Trains a built network, new or from its file, up to an epoch. */
function* network(start: NetworkDesign | Uint8Array, patterns: Patterns, lastEpoch: number) {
  const own = start instanceof Uint8Array ? restoreNetwork(decodeModel(start)) : createNetwork(start);
  const learner = createNetworkLearner(own, patterns);
  const stride = Math.ceil((lastEpoch - own.history.length) / LEAST_SLICES);
  while (true) {
    const [end, last] = [performance.now() + SLICE_MS, Math.min(lastEpoch, own.history.length + stride)];
    do checkLoss(learner.trainEpoch(), own.history.length); while (
      own.history.length < last && performance.now() < end
    );
    yield { model: modelBytes(own), accuracy: own.test(patterns).accuracy };
  }
}

/** A grammar's warnings, and its shortest sentences or, with a seed, some at random. */
function* listing(text: string, seed?: number) {
  const grammar = readGrammar(text);
  yield { warnings: grammar.warnings, rows: rowsOf(grammar, LISTED, seed) };
}

/** A grammar's sentences as labelled text. */
function* corpus(text: string) {
  const grammar = readGrammar(text);
  const all = rowsOf(grammar, MOST_TRAINED_ON + 1);
  const rows = all.length > MOST_TRAINED_ON ? rowsOf(grammar, MOST_TRAINED_ON, 1) : all;
  yield [...new Set(rows.flatMap(({ sentence, roles }) => roles ? `${sentence}; ${roles}\n` : []))].join("");
}

/** The first trees of a typed sentence, or why it has none. */
function* parsing(text: string, sentence: string) {
  const grammar = readGrammar(text);
  const forest = parse(grammar, grammarWords(grammar, sentence));
  const trees = [...take(forest.trees(), MOST_TREES)];
  yield {
    count: forest.count(),
    trees: trees.map((tree) => ({ tree, features: formatStructure(tree.label) })),
    failure: forest.parsed ? undefined : forest.explain(),
  };
}

/** A typed sentence as a grammar's words: without the capitals and marks that the grammar does not have. */
export function grammarWords(grammar: Grammar, sentence: string): string[] {
  const spelled = (word: string) => grammar.knows(word) ? word : wordKey(word);
  const asTyped = splitWords(sentence).map(spelled);
  if (asTyped.every((word) => grammar.knows(word))) return asTyped;
  return tokenize(sentence, (word) => grammar.knows(spelled(word))).map(({ word }) => spelled(word));
}

function rowsOf(grammar: Grammar, count: number, seed?: number): { sentence: string; roles: string }[] {
  const random = new Random(seed ?? 1);
  const source = seed === undefined ? sentences(grammar) : samples(grammar, () => random.uniform());
  return [...take(source, count)].map((made) => ({
    sentence: made.words.join(" "),
    roles: formatFrame(labelledSentence(made)?.frame ?? []),
  }));
}

/** The jobs, by name. */
export const JOBS = { study, own, network, listing, corpus, parsing };
