// What a replication is asked for, and the form in which each paper answers.
import type { JobRun } from "../../host/workers/job.ts";

/** The two papers. */
export const PAPERS = ["roles", "transfer"] as const;

/** One of the two papers. */
export type Paper = typeof PAPERS[number];

/** As many as fit into a replication of about three minutes on two cores. */
export const DEFAULT_SEEDS = 5;

/** What to replicate. */
export interface ReplicationRequest {
  /** One paper, rather than both. */
  paper?: Paper;
  /** The first seed. */
  seed?: number;
  /** How many seeds. */
  seeds?: number;
  /** Whether to try every combination of Model 2's changes, and the variants of the paper's mapper. */
  ablate?: boolean;
}

/** The runs that one paper needs, longest first, and the way from their outputs to its results. */
export interface Plan<Results> {
  runs: JobRun<unknown>[];
  collect(outputs: unknown[]): Results;
}

/** Each seed that a request covers. */
export function seedsOf({ seed = 1, seeds = DEFAULT_SEEDS }: ReplicationRequest): number[] {
  return Array.from({ length: seeds }, (_, i) => seed + i);
}
