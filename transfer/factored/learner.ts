// Turns aligned pairs into questions for each network, and trains the networks on them.
import type { FeatureSet } from "../../nets/choice/feature_set.ts";
import { encode, isSettled, QuestionList } from "../../nets/choice/question.ts";
import { ChoiceTrainer, type Objective } from "../../nets/choice/trainer.ts";
import { Random } from "../../nets/random.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import type { MapperLearner } from "../mapper.ts";
import { derive } from "./derivation.ts";
import { type Query, type Stage, STAGES, type Tables } from "./draft.ts";
import { FactoredMapper } from "./mapper.ts";
import { type Reference, teacherFor } from "./references.ts";
import { readRoutines, Situations } from "./routines.ts";
import { detailsOf, type Plan } from "./stored.ts";

/** The rate falls to nothing over the plan, but every epoch, even one beyond it, starts with this share. */
const LEAST_RATE = 0.1;

/** Exceptions are learned from this epoch on, once the rules have settled. */
const FIRST_EXCEPTIONS = 3;
/** With a higher loss, what the rules miss is mostly free translation, and learning it by heart does harm. */
const NOISY_LOSS = 0.2;
/** With fewer questions the loss is high for want of examples, and says nothing about noise. */
const FEW_QUESTIONS = 1500;

/** One network's features and training questions. */
export interface Lesson {
  inputs: FeatureSet;
  outputs: FeatureSet;
  questions: QuestionList;
  /** How many of the questions come from the known pairs. */
  known: number;
}

/** What a mapper learns from: a lesson for each network and, if it is to have routines, the questions' situations. */
export interface Course {
  lessons: ReadonlyMap<Stage, Lesson>;
  situations?: Situations;
}

/**
 * Asks every question of every reference. With `add`, features that are new are added; with `find`, they are
 * passed over.
 */
export function writeLessons(
  references: readonly Reference[],
  tables: Tables,
  featuresOf: (stage: Stage) => Pick<Lesson, "inputs" | "outputs">,
  { knownPairs }: Plan,
  numbering: "add" | "find",
): Course {
  const lessons = new Map(STAGES.map((stage) => {
    const { inputs, outputs } = featuresOf(stage);
    return [stage, { inputs, outputs, questions: new QuestionList(), known: 0 }];
  }));
  const situations = tables.method.learnsRoutines ? new Situations() : undefined;
  references.forEach((reference, pair) => {
    const teacher = teacherFor(reference);
    derive(reference.source, { ...tables, routines: undefined }, (stage, asked, about, draft) => {
      // Without routines, every question is one for a network.
      const query = asked as Query;
      const answers = teacher(stage, query, about, draft);
      const lesson = lessons.get(stage)!;
      situations?.add(draft, stage, about, query, answers, isSettled(query) ? -1 : lesson.questions.length);
      if (isSettled(query)) return answers;
      lesson.questions.add(encode(query, lesson.inputs[numbering], lesson.outputs[numbering], answers));
      if (pair < knownPairs) lesson.known++;
      return answers;
    });
  });
  return { lessons, situations };
}

/** The factored mapper in training. */
export class FactoredLearner implements MapperLearner {
  #mapper: FactoredMapper;
  readonly #situations?: Situations;
  readonly #trainers: { trainer: ChoiceTrainer; known: number }[];

  /** Starts the optimisers afresh, or where they stopped in `resumed`. */
  constructor(
    mapper: FactoredMapper,
    { lessons, situations }: Course,
    readonly plan: Plan,
    readonly history: number[],
    resumed?: StoredModel,
  ) {
    this.#mapper = mapper;
    this.#situations = situations;
    this.#trainers = [...lessons].map(([stage, { questions, known }]) => ({
      trainer: new ChoiceTrainer(mapper.networks.get(stage)!, questions, plan.settings.momentum, resumed),
      known,
    }));
  }

  get plannedEpochs(): number {
    return this.plan.plannedEpochs;
  }

  trainEpoch(): number {
    const { settings, firstEpoch, inputsOnlyUntil, plannedEpochs } = this.plan;
    const epoch = this.history.length;
    const rateAt = (epochs: number, least: number) =>
      settings.rate * Math.max(least, (plannedEpochs - epochs) / (plannedEpochs - firstEpoch));
    const rates = [rateAt(epoch, LEAST_RATE), rateAt(epoch + 1, 0)] as const;
    const cautious = this.#seemsNoisy();
    const passes: Objective[] = epoch < inputsOnlyUntil ? [] : ["leave-one-out"];
    if (epoch < inputsOnlyUntil || (epoch >= FIRST_EXCEPTIONS && !cautious)) passes.push("exceptions");
    const dropout = this.#mapper.tables.method.inputDropout;
    const random = new Random(settings.seed, epoch);
    let [loss, questions] = [0, 0];
    for (const { trainer, known } of this.#trainers) {
      const first = epoch < inputsOnlyUntil ? known : 0;
      loss += passes.map((objective) =>
        trainer.train({ rates, random, first, objective, cautious, dropout })
      )[0];
      questions += trainer.questions.length - first;
      if (settings.precision) trainer.network.round(settings.precision);
    }
    this.history.push(loss / Math.max(1, questions));
    this.#chooseRoutines();
    return this.history[epoch];
  }

  #chooseRoutines(): void {
    if (!this.#situations) return;
    const { tables, networks } = this.#mapper;
    const right = new Map(this.#trainers.map(({ trainer }) => [trainer.network.shape.name, trainer.right]));
    const routines = this.#situations.routines((stage, question) => right.get(stage)![question] === 1);
    this.#mapper = new FactoredMapper({ ...tables, routines: readRoutines(routines) }, networks);
  }

  /** Whether the last epoch's loss says that the translations are too free to be learned exactly. */
  #seemsNoisy(): boolean {
    const questions = this.#trainers.reduce((sum, { trainer }) => sum + trainer.questions.length, 0);
    const { history, plan: { firstEpoch, inputsOnlyUntil } } = this;
    // An extension's first epochs put questions as known, so their loss is no guide.
    const last = (history.length > inputsOnlyUntil ? history.length : firstEpoch) - 1;
    return questions >= FEW_QUESTIONS && (history[last] ?? Infinity) > NOISY_LOSS;
  }

  mapper(): FactoredMapper {
    return this.#mapper;
  }

  store(): StoredModel {
    return {
      kind: "transfer/factored",
      details: detailsOf(this.#mapper, this.plan, this.history),
      tensors: new Map(this.#trainers.flatMap(({ trainer }) => trainer.store())),
    };
  }
}
