// A whole replication: the runs of one paper or both, spread over the cores, and what it takes to repeat them.
import { backend } from "../../blas/backend.ts";
import { type ParallelOptions, runAll } from "../../host/workers/parallel.ts";
import { VERSION } from "../version.ts";
import type { ReplicationRequest } from "./request.ts";
import { planRoles, type RoleResults } from "./roles.ts";
import { planTransfer, type TransferResults } from "./transfer.ts";

/** The results as plain data: what `--json` prints and the report draws. */
export interface Replication {
  backend: "openblas" | "portable";
  roles?: RoleResults;
  transfer?: TransferResults;
  /** The command that repeats it. */
  command: string;
  versions: { deepstruct: string; deno: string; platform: string; openblas?: string };
}

/** Trains every model that the request covers. */
export async function replicate(
  request: ReplicationRequest,
  options?: ParallelOptions,
): Promise<Replication> {
  const transfer = request.paper === "roles" ? undefined : planTransfer(request);
  const roles = request.paper === "transfer" ? undefined : planRoles(request);
  // The role study's runs are the shorter, so they go last and even out the cores.
  const first = transfer?.runs ?? [];
  const outputs = await runAll([...first, ...roles?.runs ?? []], options);
  const { name, configuration: openblas } = backend();
  return {
    backend: name,
    roles: roles?.collect(outputs.slice(first.length)),
    transfer: transfer?.collect(outputs.slice(0, first.length)),
    command: commandFor(request),
    versions: { deepstruct: VERSION, deno: Deno.version.deno, platform: Deno.build.target, openblas },
  };
}

function commandFor({ paper, seed = 1, seeds, ablate }: ReplicationRequest): string {
  const parts = [paper, `--seed ${seed}`, seeds && `--seeds ${seeds}`, ablate && "--ablate"];
  return ["deno task replicate", ...parts.filter(Boolean)].join(" ");
}
