// The study's two models (sections 4.1 and 5.1), and the four changes that lead from the first to the second.

/** The networks of the thematic-role study: Model 1 and Model 2. */
export type StudyNet = "srn" | "modified";

/** How one of the study's networks is built and trained. */
export interface StudyDesign {
  /** First change: a role's target is set only once its word has appeared. */
  timeVarying: boolean;
  /** Second change: the inputs also connect straight to the outputs. */
  direct: boolean;
  /** Third change: the outputs' state feeds the outputs, rather than the hidden units. */
  splitState: boolean;
  /** Hidden units. Having fewer is the fourth change. */
  hidden: number;
  /** The share of its activation that a state unit keeps from one word to the next. */
  decay: number;
  /** The learning rate. */
  rate: number;
  /** The share of each weight's last change that is added to its next. */
  momentum: number;
}

/** Which network to train, and any departures from the paper's design of it. */
export interface StudySettings extends Partial<StudyDesign> {
  /** The model whose design is the default. */
  net: StudyNet;
  /** Seed of the initial weights and of the order of sentences; 1 if left out. */
  seed?: number;
}

/** Section 4.1: a simple recurrent network, which is shown the whole frame after every word. */
const MODEL_1: StudyDesign = {
  timeVarying: false,
  direct: false,
  splitState: false,
  hidden: 35,
  decay: 0.6,
  rate: 0.2,
  momentum: 0.9,
};

/** Section 5.1: Model 1 with the four changes. */
const MODEL_2: StudyDesign = { ...MODEL_1, timeVarying: true, direct: true, splitState: true, hidden: 10 };

/** Each model as the paper describes it. */
export const DESIGNS: Readonly<Record<StudyNet, StudyDesign>> = { srn: MODEL_1, modified: MODEL_2 };

/** How long the paper trains each model. */
export const PAPER_EPOCHS: Readonly<Record<StudyNet, number>> = { srn: 1000, modified: 500 };

/** The paper's design of `settings.net`, with whatever else the settings give. */
export function designOf(settings: StudySettings): StudyDesign {
  const entries = Object.entries(DESIGNS[settings.net])
    .map(([name, standard]) => [name, settings[name as keyof StudyDesign] ?? standard]);
  return Object.fromEntries(entries);
}
