// `replicate transfer --ablate`: which further runs of the paper's mapper are made, and their results gathered.
import { defineJob } from "../../host/workers/job.ts";
import {
  runSize,
  runVariant,
  type UnseenScores,
  type Variant,
  type VariantRun,
  VARIANTS,
} from "../../transfer/experiments/ablation.ts";
import type { StudyData } from "../../transfer/experiments/runs.ts";
import type { Plan } from "./request.ts";
import { explainGap, type Gap } from "./transfer_gap.ts";

/** The two codes for source words, which are compared at each size and each rarity. */
export const CODES = ["default", "localCode"] as const;

/** One variant, trained on one number of pairs. */
export interface CurvePoint {
  variant: typeof CODES[number];
  pairs: number;
  /** The scores on the test rows, for each seed. */
  runs: UnseenScores[];
}

/** What the ablation finds, as plain data. */
export interface TransferAblation {
  /** Each variant's run for each seed, but `paperEpochs` has only the first's. */
  variants: Record<Variant, VariantRun[]>;
  /** For each code, from the fewest pairs to the most. */
  curve: CurvePoint[];
  gap: Gap;
}

interface RunInput {
  data: StudyData;
  variant: Variant;
  seed: number;
  /** The number of pairs to train on, if not just the training pairs. */
  size?: number;
}

const job = defineJob(import.meta.url, "ablate transfer", ({ data, variant, seed, size }: RunInput) => {
  return size === undefined ? runVariant(data, variant, seed) : runSize(data, variant, size, seed);
});

/** Plans each variant and each point of the curve for each seed. */
export function planAblation(data: StudyData, seeds: readonly number[]): Plan<TransferAblation> {
  const whole = data.train.length;
  const sizes = [Math.ceil(whole / 4), Math.ceil(whole / 2), whole, whole + data.dev.length];
  const points = CODES.flatMap((variant) => sizes.map((pairs) => ({ variant, pairs })));
  const names = Object.keys(VARIANTS) as Variant[];
  const inputs = seeds.flatMap((seed): RunInput[] => [
    // The paper's epochs take as long as all the other variants together.
    ...names.filter((name) => name !== "paperEpochs" || seed === seeds[0])
      .map((variant) => ({ data, variant, seed })),
    ...points.filter(({ pairs }) => pairs !== whole).map(({ variant, pairs }) => ({
      data,
      variant,
      seed,
      size: pairs,
    })),
  ]);
  return {
    runs: inputs.map((input) => ({ job, input })),
    collect(outputs) {
      const outputsOf = (variant: Variant, size?: number) =>
        outputs.filter((_, i) => inputs[i].variant === variant && inputs[i].size === size);
      const variants = Object.fromEntries(
        names.map((name) => [name, outputsOf(name)]),
      ) as TransferAblation["variants"];
      const curve = points.map(({ variant, pairs }) => ({
        variant,
        pairs,
        runs: pairs === whole
          ? variants[variant].map(({ test }) => test)
          : outputsOf(variant, pairs) as UnseenScores[],
      }));
      return { variants, curve, gap: explainGap(variants) };
    },
  };
}
