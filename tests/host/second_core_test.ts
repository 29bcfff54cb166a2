import { assert, assertEquals } from "@std/assert";
import { backend } from "../../blas/backend.ts";
import { offerPartner } from "../../blas/partner.ts";
import { fitInWorker } from "../../host/workers/fitting_job.ts";
import { Lane } from "../../host/workers/lane.ts";
import { assistJob } from "../../host/workers/second_core.ts";
import { Adam } from "../../nets/adam.ts";
import { encodeModel } from "../../nets/codec.ts";
import { Crf } from "../../nets/layers/crf.ts";
import { Linear } from "../../nets/layers/linear.ts";
import { Lstm } from "../../nets/layers/lstm.ts";
import { joinColumns, pickRows } from "../../nets/layers/rows.ts";
import { Parameters } from "../../nets/parameters.ts";
import { Random } from "../../nets/random.ts";
import { Tape } from "../../nets/tape.ts";
import { train } from "../../nets/training.ts";
import { type Fitter, offerFitter } from "../../transfer/plain/fitter.ts";
import { PlainLearner } from "../../transfer/plain/learner.ts";
import { systemTest } from "../support/system.ts";
import { toyPairs } from "../transfer/plain/toy.ts";

/** A tagger with every kind of chore. Its batches grow, and so does its memory. */
function tagger() {
  const [parameters, random, tape] = [new Parameters(new Random(1)), new Random(2), new Tape()];
  const words = parameters.table("words", 3000, 128);
  const [forwards, backwards] = ["forwards", "backwards"].map((name) => new Lstm(parameters, name, 128, 64));
  const above = new Lstm(parameters, "above", 128, 64);
  const scores = new Linear(parameters, "scores", 64, 30);
  const crf = new Crf(parameters, "tags", 30, () => true);
  const adam = new Adam(parameters.all);
  const step = (nth: number) => {
    const lengths = Array.from({ length: Math.min(60, 20 + nth) }, () => 1 + random.below(20));
    const read = lengths.flatMap((length) => Array.from({ length }, () => random.below(3000)));
    const vectors = pickRows(tape.startLearning(), words, read);
    const states = joinColumns(tape, ...Lstm.bothWays(tape, { forwards, backwards }, vectors, lengths));
    crf.loss(
      tape,
      scores.forward(tape, above.forward(tape, states, lengths, "forwards")),
      lengths,
      read.map((word) => word % 30),
    );
    tape.backward();
    adam.step(0.01);
  };
  return { parameters, step };
}

systemTest("a network learns the same bytes with a second thread as without", async () => {
  if (backend().name !== "openblas" || !backend().threadSafe) return;
  const [lane, shared] = [new Lane(), tagger()];
  let [steps, taken] = [0, 0];
  // How soon the worker gets to a chore is up to the system.
  while (taken === 0 && steps < 1000) {
    let help: Promise<number> | undefined;
    offerPartner((invitation) => help = lane.run(assistJob, invitation));
    while (!help) shared.step(steps++);
    await new Promise((resolve) => setTimeout(resolve, 200));
    for (const end = steps + 30; steps < end;) shared.step(steps++);
    offerPartner();
    taken += await help;
  }
  lane.close();
  assert(taken > 0);
  const alone = tagger();
  for (let nth = 0; nth < steps; nth++) alone.step(nth);
  alone.parameters.all.forEach(({ name, value }, at) =>
    assertEquals(shared.parameters.all[at].value.data.findIndex((x, i) => x !== value.data[i]), -1, name)
  );
});

systemTest(
  "a translator is the same whether a worker fits its weights, fails to, or is not there",
  async () => {
    const trainedWith = async (fitter?: Fitter) => {
      const plan = { plannedEpochs: 3, rate: 0.02, dropout: 0.2, breadth: "wide" } as const;
      offerFitter(fitter);
      const learner = PlainLearner.create(toyPairs(220), { hidden: 4 }, () => plan);
      return encodeModel((await train(learner).finally(offerFitter)).model);
    };
    let answers = 0;
    const alone = await trainedWith();
    assertEquals(
      await trainedWith((stored) => fitInWorker(stored).then((fitted) => (answers++, fitted))),
      alone,
    );
    assertEquals(answers, 1);
    assertEquals(await trainedWith(() => Promise.reject(new Error("no worker"))), alone);
  },
);
