import type { Replication } from "./replication.ts";
import { formatRoles } from "./roles_text.ts";
import { formatTransfer } from "./transfer_text.ts";

/** A replication for a terminal. */
export function formatReplication({ roles, transfer, backend, versions }: Replication): string {
  const kernels = `Kernels: ${versions.openblas ?? backend}`;
  return [roles && formatRoles(roles), transfer && formatTransfer(transfer), kernels].filter(Boolean).join(
    "\n\n\n",
  );
}
