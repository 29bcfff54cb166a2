// `replicate roles`: which runs of the thematic-role study are made, and their results gathered.
import { defineJob } from "../../host/workers/job.ts";
import { median } from "../../nets/statistics.ts";
import { frameSplit, studyCorpus, studySplit } from "../../roles/study/corpus.ts";
import { DESIGNS, PAPER_EPOCHS, type StudyNet, type StudySettings } from "../../roles/study/designs.ts";
import { runStudy, type StudyFigures, studyFigures, type StudyRun } from "../../roles/study/experiment.ts";
import { lowestPossibleRms } from "../../roles/study/floor.ts";
import type { StudySplit } from "../../roles/study/split.ts";
import { Units } from "../../roles/study/units.ts";
import { type Plan, type ReplicationRequest, seedsOf } from "./request.ts";

/** The paper says that Model 1 gains nothing from going on this long. */
export const EXTENDED_EPOCHS = 2000;

/** Model 2's four changes, in the paper's order. */
export const CHANGES = ["timeVarying", "direct", "splitState", "fewerHidden"] as const;

/** One of Model 2's changes. */
export type Change = typeof CHANGES[number];

/** One seed's run, with the figures of as many epochs as the paper trains. */
export interface SeedResults extends StudyRun {
  seed: number;
  figures: StudyFigures;
}

/** One model's results. Its own figures are medians over the seeds. */
export interface ModelResults extends StudyFigures {
  /** The epochs that the figures cover. Model 1's runs go on to `EXTENDED_EPOCHS`. */
  epochs: number;
  runs: SeedResults[];
}

/** Model 1 with some of the four changes, trained as long as Model 2. Its own figures are medians. */
export interface Variant extends StudyFigures {
  changes: Change[];
  /** One for each seed. */
  runs: StudyFigures[];
}

/** One seed's split by frames, and how each model did on it. */
export interface FrameRun extends Record<StudyNet, StudyFigures> {
  /** How many sentences were held out. */
  heldOut: number;
}

/** All that `replicate roles` finds, as plain data. */
export interface RoleResults extends Record<StudyNet, ModelResults> {
  seeds: number[];
  corpus: { training: number; heldOut: number; words: number; units: number };
  /** The lowest RMS error that Model 1's targets allow on the training sentences. */
  rmsFloor: number;
  /** For each seed, both models trained again with whole frames held out. */
  newFrames: FrameRun[];
  /** All 16 combinations of the changes, if they were asked for. */
  ablation?: Variant[];
}

interface RunInput {
  split: StudySplit;
  settings: StudySettings;
  epochs: number;
}

const job = defineJob(import.meta.url, "replicate roles", ({ split, settings, epochs }: RunInput) => {
  return runStudy(split, settings, epochs);
});

/** Plans both models for each seed, and the ablation if it is asked for. */
export function planRoles(request: ReplicationRequest): Plan<RoleResults> {
  const split = studySplit();
  const seeds = seedsOf(request);
  const combinations = request.ablate ? subsets(CHANGES) : [];
  const designs: [StudySettings, number][] = [
    [{ net: "srn" }, EXTENDED_EPOCHS],
    [{ net: "modified" }, PAPER_EPOCHS.modified],
    ...combinations.map((changes): [StudySettings, number] => [withChanges(changes), PAPER_EPOCHS.modified]),
  ];
  const corpus = studyCorpus();
  const frameSplits = seeds.map((seed) => frameSplit(seed, corpus));
  const inputs: RunInput[] = [
    ...designs.flatMap(([design, epochs]) =>
      seeds.map((seed) => ({ split, settings: { ...design, seed }, epochs }))
    ),
    ...(["srn", "modified"] as const).flatMap((net) =>
      seeds.map((seed, i) => ({ split: frameSplits[i], settings: { net, seed }, epochs: PAPER_EPOCHS[net] }))
    ),
  ];
  return {
    runs: inputs.map((input) => ({ job, input })),
    collect(outputs) {
      const [srn, modified, ...variants] = designs.map((_, i) =>
        outputs.slice(i * seeds.length, (i + 1) * seeds.length) as StudyRun[]
      );
      const byFrames = (outputs.slice(designs.length * seeds.length) as StudyRun[]).map((run) =>
        studyFigures(run)
      );
      const ablation = combinations.map((changes, i) => {
        const runs = variants[i].map((run) => studyFigures(run));
        return { changes, ...medians(runs), runs };
      });
      return {
        srn: modelResults(srn, seeds, PAPER_EPOCHS.srn),
        modified: modelResults(modified, seeds, PAPER_EPOCHS.modified),
        seeds,
        corpus: describe(split),
        rmsFloor: lowestPossibleRms(split.training),
        newFrames: frameSplits.map(({ heldOut }, i) => ({
          heldOut: heldOut.length,
          srn: byFrames[i],
          modified: byFrames[seeds.length + i],
        })),
        ...request.ablate && { ablation },
      };
    },
  };
}

function subsets<Item>(items: readonly Item[]): Item[][] {
  return Array.from({ length: 2 ** items.length }, (_, bits) => items.filter((_, i) => bits >> i & 1));
}

function withChanges(changes: readonly Change[]): StudySettings {
  const [timeVarying, direct, splitState, fewerHidden] = CHANGES.map((change) => changes.includes(change));
  const { hidden } = DESIGNS[fewerHidden ? "modified" : "srn"];
  return { net: "srn", timeVarying, direct, splitState, hidden };
}

function modelResults(outputs: StudyRun[], seeds: number[], epochs: number): ModelResults {
  const runs = outputs.map((run, i) => ({ seed: seeds[i], figures: studyFigures(run, epochs), ...run }));
  return { ...medians(runs.map(({ figures }) => figures)), epochs, runs };
}

function medians(runs: StudyFigures[]): StudyFigures {
  const result = { ...runs[0] };
  for (const name of Object.keys(result) as (keyof StudyFigures)[]) {
    result[name] = median(runs.map((run) => run[name]));
  }
  return result;
}

function describe({ training, heldOut }: StudySplit): RoleResults["corpus"] {
  const { words, pairs } = Units.of(training);
  return { training: training.length, heldOut: heldOut.length, words: words.size, units: pairs.length };
}
