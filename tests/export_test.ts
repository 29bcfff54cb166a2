import { assert, assertEquals, assertRejects, assertStringIncludes, assertThrows } from "@std/assert";
import * as fc from "npm:fast-check@5.0.1";
import * as core from "../core.ts";
import { conferenceCorpus, inspectModel, studySplit } from "../mod.ts";
import { decodeModel } from "../models/migration/migrate.ts";
import { encodeModel } from "../nets/codec.ts";
import { rounded } from "../nets/fixed_point.ts";
import { answersOf } from "./support/answers.ts";
import { deepstruct, inFolder } from "./support/program.ts";
import { fixture } from "./support/stored_models.ts";
import { systemTest } from "./support/system.ts";

const { training, heldOut } = studySplit();
const typed = (sentences: core.LabelledSentence[]) => sentences.map(({ words }) => words.join(" "));

for (const net of ["srn", "modified", "binding"] as const) {
  Deno.test(`an exported ${net} network answers exactly as before, and holds no sentence or optimiser`, async () => {
    const model = await core.trainRoleModel(training, { net, epochs: 5 });
    const bytes = core.exportModel(model);
    const exported = await core.loadModel(bytes.buffer as ArrayBuffer);
    assertEquals(answersOf(core, exported, typed(heldOut)), answersOf(core, model, typed(heldOut)));
    const holdsSentence = (file: Uint8Array) =>
      typed(training).some((text) => new TextDecoder().decode(file).includes(text));
    assertEquals([core.modelBytes(model), bytes].map(holdsSentence), [true, false]);
    assertEquals([...decodeModel(bytes).tensors.keys()].filter((name) => /adam|velocity/.test(name)), []);
    if (net === "binding") assert(bytes.length <= core.modelBytes(model).length / 4);
    assertEquals(core.modelBytes(exported), bytes);
    assertThrows(
      () => core.resumeRoleLearner(decodeModel(bytes), training),
      core.ModelError,
      "no optimiser state",
    );
    assertThrows(() => core.translate(exported, "Hello."), core.ModelError, "not a translator");
    assertStringIncludes(
      await inspectModel(decodeModel(bytes), { sentences: ["The zebra barked."] }),
      "zebra",
    );
  });
}

for (const net of ["paper", "factored"] as const) {
  Deno.test(`an exported ${net} translator answers exactly as before, and cannot be trained`, async () => {
    const { pairs, languages } = conferenceCorpus("extend");
    const model = await core.trainTransferModel({ pairs: pairs.slice(0, 8), languages }, {
      net,
      hidden: 8,
      epochs: 20,
    });
    const exported = await core.loadModel(core.exportModel(model)) as core.TransferModel;
    const sentences = pairs.slice(0, 12).map(({ sourceText }) => sourceText!);
    assertEquals(answersOf(core, exported, sentences), answersOf(core, model, sentences));
    assertEquals(exported.pairs(), []);
    assertThrows(
      () => core.resumeMapperLearner(exported.stored, pairs),
      core.ModelError,
      "no training sentences",
    );
    await assertRejects(
      () => core.extendTransferModel(exported, { pairs }),
      core.ModelError,
      "exported from",
    );
    assertThrows(() => core.predictRoles(exported, "Hello."), core.ModelError, "not a role network");
    assertStringIncludes(await inspectModel(exported.stored), "Decision by decision");
    assertStringIncludes(await inspectModel(exported.stored, { pairs }), pairs[0].source.head);
  });
}

Deno.test("an exported file gives back every number exactly, and rounded ones take less room", () => {
  const number = fc.oneof(fc.float(), fc.integer({ min: -200, max: 200 }));
  fc.assert(
    fc.property(fc.array(number, { minLength: 64, maxLength: 64 }), (numbers) => {
      const tensors = new Map([["any", new core.Matrix(2, 32, Float32Array.from(numbers))]]);
      const bits = (tensor?: core.Matrix) => new Int32Array(tensor!.data.buffer);
      const back = decodeModel(encodeModel({ kind: "k", details: {}, tensors, exported: true })).tensors;
      assertEquals(bits(back.get("any")), bits(tensors.get("any")));
    }),
    { seed: 1 },
  );
  const weights = new core.Matrix(
    50,
    200,
    new Float32Array(10_000).map((_, i) => Math.sin(i) * (1 + i / 200)),
  );
  for (const bits of [8, 16] as const) {
    const near = rounded(weights, bits);
    assert(
      near.data.every((value, i) =>
        Math.abs(value - weights.data[i]) <= (2 + i / 200) / (2 ** (bits - 1) - 1)
      ),
    );
    const bytes = encodeModel({ kind: "k", details: {}, tensors: new Map([["w", near]]), exported: true });
    assert(bytes.length < 10_000 * bits / 8 + 500);
    assertEquals(decodeModel(bytes).tensors.get("w"), near);
  }
});

systemTest("export writes a quarter of a binding model, which predicts but does not resume", async () => {
  const model = Deno.readFileSync(fixture("v1", "binding.safetensors"));
  await inFolder({ model }, async (cwd) => {
    const call = (line: string) => deepstruct(line.split(" "), { cwd, stdin: "the dog chased the cat" });
    assertEquals((await call("export model --out small")).code, 0);
    assert(Deno.statSync(`${cwd}/small`).size <= model.length / 4);
    assertEquals((await call("roles predict small")).stdout, "Agent=dog Action=chase Theme=cat\n");
    const { code, stderr } = await call("roles train --resume small --out next");
    assertEquals(code, 1);
    assertStringIncludes(stderr, "small: an exported model has no optimiser state");
    assertStringIncludes((await call("export model --out model")).stderr, "would overwrite");
  });
});
