import { assert, assertEquals } from "@std/assert";
import { studySplit } from "../../../roles/study/corpus.ts";
import { runStudy, studyFigures } from "../../../roles/study/experiment.ts";

Deno.test("the figures come from the checkpoint with the lowest training RMS", () => {
  const checkpoint = (epoch: number, rms: number, errors: number, heldOutErrors: number) => (
    { epoch, training: { rms, errors }, heldOut: { rms: 2 * rms, errors: heldOutErrors } }
  );
  const run = {
    history: [1.1, 0.5, 0.14, 0.12, 0.1, 0.2],
    checkpoints: [checkpoint(2, 0.5, 9, 0), checkpoint(4, 0.125, 7, 5), checkpoint(6, 0.25, 6, 1)],
  };
  const best = { lowestRms: 0.125, errorsAtLowestRms: 7, testRms: 0.25, testErrors: 5 };
  assertEquals(studyFigures(run), { plateau: 3, fewestErrors: 6, ...best });
  assertEquals(studyFigures(run, 4).fewestErrors, 7);
});

Deno.test("even in 100 epochs, Model 2 beats Model 1 as the paper says", () => {
  const split = studySplit();
  const [first, second] = (["srn", "modified"] as const).map((net) =>
    studyFigures(runStudy(split, { net }, 100))
  );
  const figures = JSON.stringify({ first, second });
  assert(first.lowestRms > 0.14 && first.lowestRms < 0.25 && second.lowestRms < 0.04, figures);
  assert(second.fewestErrors < first.fewestErrors / 3 && second.testErrors < first.testErrors / 3, figures);
});
