// Training as section 4.1 has it: sentences in a pseudo-random order, and the weights adjusted after each word.
import * as v from "npm:valibot@1.6.0";
import { TrainingError } from "../../nets/errors.ts";
import { Random } from "../../nets/random.ts";
import { countWeights } from "../../nets/recurrent_network.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { checkLoss, type Learner } from "../../nets/training.ts";
import { InputError } from "../../text/input_error.ts";
import { checkLength, SPACED_WORDS, wordKey } from "../../text/words.ts";
import type { LabelledSentence } from "../frame.ts";
import { samplesOf } from "../samples.ts";
import { designOf, PAPER_EPOCHS, type StudySettings } from "./designs.ts";
import { Settings, type StudyDetails } from "./details.ts";
import { loadStudyModel, StudyModel } from "./model.ts";
import { advanceTarget, type EncodedSentence, Units } from "./units.ts";

/** The weights grow with the square of the role/filler pairs, and every word updates nearly all of them. */
export const MAX_WEIGHTS = 10_000_000;

/** Model 1 or Model 2 in training. Its loss is the RMS error while it learns. */
export class StudyLearner implements Learner {
  readonly #model: StudyModel;
  readonly #patterns: EncodedSentence[];

  /** Trains `model` on sentences whose words and role/filler pairs all have units in it. */
  constructor(model: StudyModel, sentences: readonly LabelledSentence[]) {
    if (sentences.length === 0) throw new TrainingError("there are no sentences to train on");
    for (const sentence of sentences) checkFits(sentence, model.units);
    this.#model = model;
    this.#patterns = sentences.map((sentence) => model.units.encode(sentence));
  }

  get history(): readonly number[] {
    return this.#model.details.history;
  }

  get plannedEpochs(): number {
    return PAPER_EPOCHS[this.#model.net];
  }

  trainEpoch(): number {
    const { network, details: { settings, history } } = this.#model;
    const epoch = history.length + 1;
    let [rmsSum, wordCount] = [0, 0];
    for (const index of new Random(settings.seed, epoch).order(this.#patterns.length)) {
      rmsSum += this.#trainSentence(this.#patterns[index]);
      wordCount += this.#patterns[index].words.length;
      checkLoss(rmsSum, epoch, { example: index + 1 });
    }
    network.settle();
    history.push(rmsSum / wordCount);
    return rmsSum / wordCount;
  }

  /** The network itself, which further epochs go on changing. */
  model(): StudyModel {
    return this.#model;
  }

  store(): StoredModel {
    return this.#model.store();
  }

  #trainSentence(pattern: EncodedSentence): number {
    const { network, details: { settings } } = this.#model;
    let rmsSum = 0;
    network.reset();
    const { target } = network;
    for (let unit = 0; unit < target.length; unit++) target[unit] = 0;
    for (let position = 0; position < pattern.words.length; position++) {
      advanceTarget(target, pattern, position, settings.timeVarying);
      network.present(pattern.words[position]);
      rmsSum += network.learn(target);
    }
    return rmsSum;
  }
}

/** An untrained Model 1 or Model 2, with a unit for each word and role/filler pair of the sentences. */
export function studyLearner(sentences: readonly LabelledSentence[], settings: StudySettings): StudyLearner {
  const { net, seed = 1 } = settings;
  const units = Units.of(sentences);
  const details = {
    settings: checked({ ...designOf(settings), seed }, units),
    words: units.words.items,
    pairs: units.pairs,
    phrases: phrasesOfUnits(sentences, units),
    history: [],
    ...samplesOf(sentences),
    tokeniser: SPACED_WORDS,
  };
  return new StudyLearner(new StudyModel(net, details, new Random(seed)), sentences);
}

/** Goes on where a stored Model 1 or Model 2 stopped. */
export function resumeStudyLearner(
  stored: StoredModel,
  sentences: readonly LabelledSentence[],
): StudyLearner {
  return new StudyLearner(loadStudyModel(stored), sentences);
}

/** The settings as a loaded model would have them, keys in the same order, so that resuming gives the same bytes. */
function checked(design: StudyDetails["settings"], { words, pairs }: Units): StudyDetails["settings"] {
  const { success, output, issues } = v.safeParse(Settings, design);
  if (!success) {
    throw new TrainingError(`the setting ${v.getDotPath(issues[0])} cannot be ${issues[0].input}`);
  }
  const weights = countWeights({ ...design, inputs: words.size, outputs: pairs.length });
  if (weights <= MAX_WEIGHTS) return output;
  throw new TrainingError(
    `${words.size} words, ${design.hidden} hidden units and ${pairs.length} role/filler pairs need ${weights} ` +
      `weights, and the limit is ${MAX_WEIGHTS}; the binding network needs no unit for each pair`,
  );
}

function checkFits(sentence: LabelledSentence, units: Units): void {
  checkLength(sentence.words, sentence);
  const word = sentence.words.find((word) => units.inputOf(word) < 0);
  const binding = sentence.frame.find((binding) => units.outputOf(binding) < 0);
  if (word === undefined && !binding) return;
  const missing = word ?? `${binding!.role}=${binding!.filler}`;
  throw new InputError(`the model has no unit for "${missing}"; train a new one on this corpus`, sentence);
}

function phrasesOfUnits(sentences: readonly LabelledSentence[], units: Units): string[][] {
  const phrases = units.pairs.map(() => new Set<string>());
  for (const { words, frame } of sentences) {
    for (const binding of frame) {
      const { span } = binding;
      if (span) phrases[units.outputOf(binding)].add(wordKey(words.slice(span.start, span.end).join(" ")));
    }
  }
  return phrases.map((ofUnit) => [...ofUnit]);
}
