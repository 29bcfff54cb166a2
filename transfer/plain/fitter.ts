// Where a host offers another thread for fitting a translator's weights. It imports nothing that runs, since every
// command that trains loads it.
import type { StoredModel } from "../../nets/stored_model.ts";
import type { Fitted } from "./fitting.ts";

/** Gives what `fitHeldOut` would. */
export type Fitter = (stored: StoredModel) => Promise<Fitted>;

/** The one that is on offer. */
export let fitter: Fitter | undefined;

/** Lets learners have their weights fitted by `offered`. Without it, they fit their own. */
export function offerFitter(offered?: Fitter): void {
  fitter = offered;
}
