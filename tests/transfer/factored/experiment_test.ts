import { assert, assertEquals, assertNotEquals } from "@std/assert";
import { Experiment, trainTransferModel, type TransferModel } from "../../../core.ts";
import { toyPairs } from "../../languages/structures.ts";

Deno.test("an experiment records, lesions and disturbs a factored mapper's hidden units, and undoes it", async () => {
  const pairs = [...toyPairs(), ...toyPairs()];
  const experiment = new Experiment(await trainTransferModel({ pairs }, { hidden: 8, epochs: 2 }));
  const trace = ({ mapper }: TransferModel) => mapper.trace(pairs[0].source);
  const recorded = () => experiment.record("features.hidden", trace);
  const [intact, before] = [trace(experiment.model), recorded()];
  const asked = intact.steps.filter(({ network, decisions }) =>
    network === "features network" && decisions.some(({ runnersUp }) => runnersUp.length > 0)
  );
  assertEquals(before.map(({ length }) => length), asked.map(() => 8));
  const unit = before[0].findIndex((activation) => activation > 0);
  experiment.lesionUnits("features.hidden", [unit]);
  assert(recorded().every((units) => units[unit] === 0));
  assertNotEquals(trace(experiment.model), intact);
  assertNotEquals(trace(experiment.undo().addNoise("features.hidden", 1).model), intact);
  assertEquals(trace(experiment.undo().model), intact);
});
