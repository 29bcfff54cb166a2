import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "npm:fast-check@5.0.1";
import * as core from "../../../core.ts";
import { decodeModel } from "../../../models/migration/migrate.ts";
import { encodeModel } from "../../../nets/codec.ts";
import { factoredFamily } from "../../../transfer/factored/family.ts";
import { nodesOf, structureKey } from "../../../languages/fstructure.ts";
import { structures } from "../../languages/structures.ts";
import { assertSameAnswers } from "../../support/answers.ts";
import { projectPath } from "../../support/program.ts";
import { systemTest } from "../../support/system.ts";
import { answersFor, NEW_TRIPS, TRIPS } from "./treebank_corpus.ts";

let trained: Promise<core.TransferModel> | undefined;
const model = () => trained ??= core.trainTransferModel({ pairs: TRIPS }, { hidden: 8 });
const tracesOf = ({ mapper }: core.TransferModel) => NEW_TRIPS.map(({ source }) => mapper.trace(source));

Deno.test("routines settle what never varies, and leave to the network what hangs on the context", async () => {
  const { mapper } = await model();
  for (const { source, target } of NEW_TRIPS) {
    const { steps, target: traced } = mapper.trace(source);
    const [first] = mapper.scoredCandidates!(source);
    assertEquals(
      [traced, mapper.map(source), first.structure].map(structureKey),
      Array(3).fill(structureKey(target)),
    );
    const byRoutine = (network: string) =>
      steps.filter((step) => step.network === network).map(({ inputs }) =>
        inputs.some(([, by]) => by === "routine")
      );
    // "Leave" is "ayrıl" five times in seven, which would do for a routine if the network did not know better.
    assertEquals(byRoutine("head network"), [false, true, false, true]);
    assertEquals(byRoutine("parent network"), [true, true, true]);
  }
});

Deno.test("a treebank's mapper resumes to the same bytes, routines and rounding included", () => {
  const [through, stopped] = [4, 2].map((epochs) => {
    const learner = factoredFamily.create(TRIPS, { hidden: 4 });
    for (let epoch = 0; epoch < epochs; epoch++) learner.trainEpoch();
    return encodeModel(learner.store());
  });
  const resumed = factoredFamily.resume(decodeModel(stopped), TRIPS);
  assertEquals(encodeModel(resumed.store()), stopped);
  for (let epoch = 2; epoch < 4; epoch++) resumed.trainEpoch();
  assertEquals(encodeModel(resumed.store()), through);
});

Deno.test("a packed export gives the very same probabilities, and a damaged part of it is named", async () => {
  const bytes = core.exportModel(await model());
  const exported = await core.loadModel(bytes) as core.TransferModel;
  assertEquals(tracesOf(exported), tracesOf(await model()));
  assertEquals(core.exportModel(exported), bytes);
  assert(bytes.length < core.modelBytes(await model()).length / 2);
  const details = structuredClone(exported.stored.details) as { packed: Record<string, string> };
  details.packed["role.counts"] = details.packed.menus;
  assertThrows(() => factoredFamily.load({ ...exported.stored, details }), core.ModelError, '"role.counts"');
});

systemTest(
  "a stored treebank mapper and its stored export give the answers that were stored, and it resumes",
  async () => {
    const read = (name: string) => Deno.readFileSync(projectPath(`tests/fixtures/treebank_mapper/${name}`));
    const expected = JSON.parse(new TextDecoder().decode(read("answers.json")));
    for (const name of ["whole", "exported"]) {
      const { mapper } = await core.loadModel(read(`${name}.safetensors`)) as core.TransferModel;
      assertSameAnswers(answersFor(mapper), expected);
    }
    const learner = core.resumeMapperLearner(decodeModel(read("whole.safetensors")));
    assert(learner.trainEpoch() < learner.history[0]);
  },
);

Deno.test("routines give one tree, the same as the trace's, however their words are put together", async () => {
  const { mapper } = await model();
  const known = nodesOf(TRIPS[0].source);
  fc.assert(
    fc.property(structures(fc.constantFrom("0", "1", "2", "3")), (source) => {
      for (const node of nodesOf(source)) {
        const { head, role, category } = known[+node.head];
        Object.assign(node, { head, role, category, features: new Map() });
      }
      const { target, steps } = mapper.trace(source);
      assertEquals(
        new Set(nodesOf(target)).size,
        steps.filter(({ network }) => network === "parent network").length,
      );
      assertEquals(mapper.map(source), target);
    }),
    { seed: 1, numRuns: 60 },
  );
});
