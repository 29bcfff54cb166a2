// Trains a binding network: Adam on batches, at a rate that falls over a number of epochs that suits the corpus.
import * as v from "npm:valibot@1.6.0";
import { Adam } from "../../nets/adam.ts";
import { TrainingError } from "../../nets/errors.ts";
import { LookupTable, Parameters } from "../../nets/parameters.ts";
import { Random } from "../../nets/random.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { batchesOf, descend } from "../../nets/descent.ts";
import { Tape } from "../../nets/tape.ts";
import { VectorTable, type WordVectors } from "../../nets/word_vectors.ts";
import { InputError } from "../../text/input_error.ts";
import { segment, TYPED_WORDS } from "../../text/segments.ts";
import { wordKey } from "../../text/words.ts";
import { ACTION, type LabelledSentence } from "../frame.ts";
import { DirectPath, type IntentDetails } from "../intents/direct_path.ts";
import { locateFillers } from "../locate.ts";
import { roleKindOf, type RoleLearner, type RoleModel } from "../role_model.ts";
import { samplesOf } from "../samples.ts";
import { CLEAR } from "../seal.ts";
import { collectAffixes } from "./affixes.ts";
import { type Details, DetailsSchema, SettingsSchema } from "./details.ts";
import { Inputs } from "./inputs.ts";
import { hasSeveralIntents, type Intents, intentsIn, trainIntents, withIntentsAsLabels } from "./intents.ts";
import { type Inventory, takeInventory } from "./inventory.ts";
import { AND, type Layout, layOut } from "./layout.ts";
import { collectLemmas, copiedFillers, lemmaTables, partSynonyms } from "./lemmas.ts";
import { collectLists, collectSynonyms } from "./list_stock.ts";
import { Lists } from "./lists.ts";
import { rolesLookingBack } from "./looking_back.ts";
import { BindingModel } from "./model.ts";
import { BindingNetwork } from "./network.ts";
import { collectPunctuation } from "./punctuation.ts";
import { Recombiner } from "./recombination.ts";
import { bindingDetails } from "./stored.ts";

/** The share of the first rate at which training ends, and at which it goes on beyond its plan. */
const LAST_RATE = 0.02;
/** The words of a batch: fewer in a small corpus, which needs more steps than it has sentences for. */
const BATCH_WORDS = { least: 48, most: 256, shareOfCorpus: 1 / 40 };
/** A rare input's vector moves little on a gradient below this, where plain Adam would take a full step. */
const FAINT_GRADIENT = 0.02;
/**
 * A flat corpus so large that it is due fewer passes than this gets only a `share` of them. In so few it needs less
 * dropout, and a lower rate for its inputs' vectors.
 */
const FEW_PASSES = { below: 12.5, share: 0.75, dropped: 0.2, tableRate: 0.6 };
/** Labels alone are learned in this share of the passes that roles take. */
const SHARE_FOR_LABELS = 1 / 3;

/** A new binding network for a corpus whose fillers have their spans. */
export function bindingLearner(
  corpus: readonly LabelledSentence[],
  given: Partial<Details["settings"]> & { outOfScope?: readonly string[]; vectors?: WordVectors } = {},
): RoleLearner {
  const { seed = 1, hidden = 64, rate = 0.008, momentum = 0.9, recombine = true } = given;
  const outOfScope = (given.outOfScope ?? []).map((text) => ({ text, tokens: segment(text) })).filter((
    { tokens },
  ) => tokens.length > 0);
  const vectors = given.vectors && new VectorTable(given.vectors);
  const sentences = withIntentsAsLabels(corpus, outOfScope.length > 0);
  const labelled = layOutAll(sentences);
  const layouts = forNetwork(labelled, hasSeveralIntents(labelled));
  const inventory = takeInventory(sentences, layouts);
  const plannedEpochs = epochsFor(countWords(layouts), inventory);
  const settings = { seed, hidden, rate, momentum, recombine, plannedEpochs };
  const issue = v.safeParse(SettingsSchema, settings).issues?.[0];
  if (issue) throw new TrainingError(`the setting ${v.getDotPath(issue)} cannot be ${issue.input}`);
  const hasIntents = labelled.some(({ label }) => label);
  if (!hasIntents && outOfScope.length > 0) {
    throw new InputError("sentences out of scope need a corpus with intents", { file: corpus[0].file });
  }
  const lists = collectLists(withoutEntries(sentences), inventory.roles);
  const counted = collectLemmas(sentences);
  const fillers = [...inventory.entries.map(([key]) => key), ...copiedFillers(inventory, counted)];
  const own = hasIntents ? partSynonyms(counted) : { lemmas: counted, synonyms: [] };
  const lemmas = lemmaTables(own.lemmas, {
    fillers,
    synonyms: [...own.synonyms, ...collectSynonyms(sentences)],
  });
  const punctuation = collectPunctuation(sentences, inventory.roles);
  const { joiner, ...unjoined } = TYPED_WORDS;
  const hasJoined = [...inventory.words, ...inventory.entries.map(([key]) => key)]
    .some((key) => key.includes(joiner!));
  const reading = {
    // Trying to join each word to the last is slow, and in vain if the corpus has no such word.
    tokeniser: hasJoined ? TYPED_WORDS : unjoined,
    affixes: collectAffixes(sentences),
    lemmas,
    lists,
    punctuation,
    lookingBack: rolesLookingBack(layouts),
  };
  const intents = hasIntents
    ? trainIntents(labelled, { outOfScope, lists: new Lists(lists), seed, vectors })
    : undefined;
  const samples = samplesOf(withoutEntries(sentences));
  return new BindingLearner(
    layouts,
    { settings, inventory, ...samples, history: [], precision: 8, ...reading },
    { intents, vectors },
  );
}

/** Goes on training a stored network. New words count as unknown; a new role or label is an `InputError`. */
export function resumeBindingLearner(stored: StoredModel, corpus: readonly LabelledSentence[]): RoleLearner {
  const { intents: former, ...details } = bindingDetails(stored);
  const { inventory, lists, settings: { seed } } = details;
  // The model may have learned as words the Actions that this corpus has as intents, or the reverse.
  const sentences = inventory.roles.includes(ACTION)
    ? withActionsLocated(corpus)
    : withIntentsAsLabels(corpus, true);
  const labelled = layOutAll(sentences);
  withoutEntries(sentences).forEach((sentence, i) => checkKnown(labelled[i], inventory, former, sentence));
  const vectors = VectorTable.restore(stored);
  const intents = former &&
    trainIntents(labelled, { outOfScope: [], lists: new Lists(lists), seed, vectors }, {
      details: former,
      path: DirectPath.restore(stored, former.classes.length, vectors),
    });
  return new BindingLearner(forNetwork(labelled, former?.several), details, { intents, vectors }, stored);
}

class BindingLearner implements RoleLearner {
  readonly #intents?: Intents;
  readonly #vectors?: VectorTable;
  readonly history: number[];
  readonly plannedEpochs: number;
  readonly #details: Details;
  readonly #layouts: readonly Layout[];
  readonly #inputs: Inputs;
  readonly #wordCounts: Int32Array;
  readonly #batchWords: number;
  readonly #recombiner?: Recombiner;
  readonly #parameters: Parameters;
  readonly #network: BindingNetwork;
  readonly #optimisers: Adam[];
  readonly #tape = new Tape();

  constructor(
    layouts: readonly Layout[],
    details: Details,
    { intents, vectors }: { intents?: Intents; vectors?: VectorTable },
    resumed?: StoredModel,
  ) {
    this.#vectors = vectors;
    this.#intents = intents;
    const { inventory, settings: { seed, hidden, momentum, recombine, plannedEpochs } } = details;
    this.history = [...details.history];
    this.plannedEpochs = plannedEpochs;
    this.#details = details;
    this.#layouts = layouts;
    this.#inputs = new Inputs(inventory, CLEAR, vectors);
    this.#wordCounts = new Int32Array(inventory.words.length);
    for (const { words } of layouts) {
      for (const word of words) this.#wordCounts[this.#inputs.words.indexOf(wordKey(word))]++;
    }
    const { least, most, shareOfCorpus } = BATCH_WORDS;
    this.#batchWords = Math.min(most, Math.max(least, shareOfCorpus * countWords(layouts)));
    if (recombine) this.#recombiner = new Recombiner(layouts, inventory.nested);
    this.#parameters = new Parameters(resumed ?? new Random(seed));
    this.#network = new BindingNetwork(this.#parameters, inventory, this.#inputs.size, hidden, vectors);
    const tables = this.#parameters.all.filter((parameter) => parameter instanceof LookupTable);
    const layers = this.#parameters.all.filter((parameter) => !(parameter instanceof LookupTable));
    this.#optimisers = [
      new Adam(layers, { momentum }, resumed),
      new Adam(tables, { momentum: 0, epsilon: FAINT_GRADIENT }, resumed),
    ];
  }

  trainEpoch(): number {
    const { seed, rate } = this.#details.settings;
    const epoch = this.history.length;
    const random = new Random(seed, epoch + 1);
    const [wordCounts, count] = [this.#wordCounts, this.#layouts.length];
    const isFew = hasFlatRoles(this.#details.inventory) && this.plannedEpochs < FEW_PASSES.below;
    const few = isFew ? FEW_PASSES : undefined;
    const loss = descend(batchesOf(this.#varied(random), this.#batchWords, ({ words }) => words.length), {
      tape: this.#tape,
      noise: random,
      epoch: epoch + 1,
      loss: (tape, batch) => {
        const inputs = batch.map(({ words, fillers }) =>
          this.#inputs.encode(words, { random, wordCounts, fillers })
        );
        return this.#network.loss(tape, inputs, batch, few?.dropped);
      },
      update: (done) => {
        const progress = (epoch + done / count) / this.plannedEpochs;
        const [layers, tables] = this.#optimisers;
        const now = rate * Math.max(LAST_RATE, 1 - progress);
        layers.step(now);
        tables.step(now * (few?.tableRate ?? 1));
      },
    });
    this.history.push(loss / count);
    return loss / count;
  }

  store(): StoredModel {
    return {
      kind: roleKindOf("binding"),
      details: v.parse(DetailsSchema, {
        ...this.#details,
        history: this.history,
        intents: this.#intents?.details,
      }),
      tensors: new Map([
        ...this.#parameters.store(),
        ...this.#intents?.path.store() ?? [],
        ...this.#vectors?.store() ?? [],
        ...this.#optimisers.flatMap((adam) => [...adam.store()]),
      ]),
    };
  }

  model(): RoleModel {
    return new BindingModel(this.store());
  }

  /** The sentences in a random order, some of them recombined. */
  *#varied(random: Random): Generator<Layout> {
    for (const at of random.order(this.#layouts.length)) {
      yield this.#recombiner?.vary(this.#layouts[at], random) ?? this.#layouts[at];
    }
  }
}

/** An entry goes into the inventory, and is not trained on. */
function withoutEntries(sentences: readonly LabelledSentence[]): LabelledSentence[] {
  return sentences.filter(({ entry }) => !entry);
}

function layOutAll(sentences: readonly LabelledSentence[]): Layout[] {
  const layouts = withoutEntries(sentences).map(layOut);
  if (layouts.length === 0) {
    throw new InputError("there are no sentences to train on", { file: sentences[0]?.file });
  }
  return layouts;
}

/**
 * Where each intent is decided by itself, the direct path does it alone: most sets of intents are too rare to learn.
 */
function forNetwork(layouts: Layout[], hasSeveral = false): Layout[] {
  return hasSeveral ? layouts.map((layout) => ({ ...layout, label: "" })) : layouts;
}

function withActionsLocated(sentences: readonly LabelledSentence[]): readonly LabelledSentence[] {
  if (sentences.some(({ frame }) => frame.some(({ role, span }) => role === ACTION && span))) {
    return sentences;
  }
  const copies = structuredClone(sentences);
  locateFillers(copies.filter(({ tagged }) => !tagged));
  return copies;
}

function countWords(layouts: readonly Layout[]): number {
  return layouts.reduce((sum, { words }) => sum + words.length, 0);
}

/** A small corpus needs more passes, but fewer words in all. */
function epochsFor(words: number, inventory: Inventory): number {
  const due = 3200 / Math.sqrt(words);
  const isFew = hasFlatRoles(inventory) && due < FEW_PASSES.below;
  const share = inventory.roles.length === 0 ? SHARE_FOR_LABELS : isFew ? FEW_PASSES.share : 1;
  return Math.round(Math.min(60, Math.max(4, share * due)));
}

function hasFlatRoles({ roles, nested }: Inventory): boolean {
  return roles.length > 0 && !nested;
}

function checkKnown(
  { label, fillers }: Layout,
  inventory: Inventory,
  intents: IntentDetails | undefined,
  { file, line }: LabelledSentence,
): void {
  const check = (what: string, name: string, known: string[]) => {
    if (known.includes(name)) return;
    const problem = `the model has no ${what} "${name.replaceAll(AND, "+")}"`;
    throw new InputError(`${problem}; train a new one on this corpus`, { file, line });
  };
  if (!intents?.several) check("Action", label, inventory.labels);
  else for (const intent of intentsIn(label)) check("Action", intent, intents.classes);
  for (const { role, marker, borrowed } of fillers) {
    check("role", role, inventory.roles);
    check("marker", marker, inventory.markers);
    for (const { role } of borrowed) check("shared role", role, inventory.borrowedRoles);
    if (borrowed.length > 1 && !inventory.borrowsSeveral) {
      throw new InputError(
        "the model has no frame that shares several fillers; train a new one on this corpus",
        { file, line },
      );
    }
  }
}
