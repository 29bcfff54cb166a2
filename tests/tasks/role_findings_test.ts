import { assertEquals, assertStringIncludes } from "@std/assert";
import type { StudySettings } from "../../roles/study/designs.ts";
import { contribution, roleClaims } from "../../tasks/replicate/role_findings.ts";
import { CHANGES, planRoles } from "../../tasks/replicate/roles.ts";
import { formatRoles } from "../../tasks/replicate/roles_text.ts";

const plan = planRoles({ seed: 4, seeds: 3, ablate: true });

/** Results as if each run had gone as `measures` says. */
function resultsIf(measures: (settings: StudySettings, epoch: number) => { rms: number; errors: number }) {
  return plan.collect(plan.runs.map(({ input }) => {
    const { settings, epochs } = input as { settings: StudySettings; epochs: number };
    const at = (epoch: number) => ({
      epoch,
      training: measures(settings, epoch),
      heldOut: measures(settings, epoch),
    });
    const history = Array.from({ length: epochs }, (_, i) => settings.net === "srn" && i < 99 ? 1 : 0);
    return { history, checkpoints: [at(500), at(epochs)] };
  }));
}

Deno.test("verdicts follow the run: none fails for figures like the paper's, and most do for others", () => {
  const like = resultsIf(({ net }) => net === "srn" ? { rms: 0.16, errors: 100 } : { rms: 0.02, errors: 3 });
  assertEquals(roleClaims(like).filter(({ verdict }) => verdict === "does not hold"), []);
  const unlike = resultsIf(({ net }, epoch) => ({
    rms: net === "srn" ? 1 / epoch : 0.5,
    errors: net === "srn" ? 0 : 50,
  }));
  const holding = roleClaims(unlike).filter(({ verdict }) => verdict === "holds");
  assertEquals(holding.map(({ claim }) => claim), ["Model 2 learns faster"]);
});

Deno.test("the table gives the median and range over the seeds, beside the paper's figure", () => {
  const results = resultsIf(({ seed }) => ({ rms: seed! / 100, errors: seed! ** 2 }));
  assertEquals([results.seeds, results.srn.lowestRms, results.modified.fewestErrors], [[4, 5, 6], 0.05, 25]);
  assertStringIncludes(formatRoles(results).replace(/ +/g, " "), "0.0500 (0.0400-0.0600) 0.1633");
});

Deno.test("the ablation has all 16 combinations, and finds what each change contributes", () => {
  const { ablation } = resultsIf(({ timeVarying, direct, splitState, hidden }) => (
    {
      rms: 1,
      errors: 100 - (timeVarying ? 40 : 0) - (direct ? 20 : 0) - (splitState ? 5 : 0) +
        (hidden === 10 ? 2 : 0),
    }
  ));
  assertEquals(new Set(ablation!.map(({ changes }) => changes.join())).size, 16);
  assertEquals(CHANGES.map((change) => contribution(ablation!, change, "fewestErrors")), [-40, -20, -5, 2]);
});
