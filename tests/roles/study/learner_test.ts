import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertNotEquals,
  assertRejects,
  assertThrows,
} from "@std/assert";
import { decodeModel } from "../../../models/migration/migrate.ts";
import { encodeModel } from "../../../nets/codec.ts";
import { ModelError, TrainingError } from "../../../nets/errors.ts";
import { train } from "../../../nets/training.ts";
import { parseRoleCorpus } from "../../../roles/formats/corpus.ts";
import type { StudySettings } from "../../../roles/study/designs.ts";
import { resumeStudyLearner, studyLearner } from "../../../roles/study/learner.ts";
import { instantiationErrors, rmsError } from "../../../roles/study/measures.ts";
import { loadStudyModel } from "../../../roles/study/model.ts";
import { advanceTarget, Units } from "../../../roles/study/units.ts";
import { InputError } from "../../../text/input_error.ts";
import { onPortable } from "../../support/backends.ts";

const corpus = parseRoleCorpus(`
the cat chased the dog\tAgent=cat Action=chase Theme=dog
the boy broke the window\tAgent=boy Action=break Theme=window
constructor toString __proto__\tAgent=constructor Action=toString __proto__=__proto__
`);
const NETS = ["srn", "modified"] as const;

async function trained(settings: StudySettings, epochs: number) {
  return (await train(studyLearner(corpus, settings), { epochs })).model;
}

Deno.test("Model 2's target sets Agent=cat at word 2 and Theme=dog at word 5; Model 1's sets all at once", () => {
  const units = Units.of(corpus.slice(0, 1));
  const targets = (timeVarying: boolean) => {
    const target = new Float32Array(3);
    return corpus[0].words.map((
      _,
      at,
    ) => (advanceTarget(target, units.encode(corpus[0]), at, timeVarying), target.join("")));
  };
  assertEquals(units.pairs, [["Action", "chase"], ["Agent", "cat"], ["Theme", "dog"]]);
  assertEquals(targets(true), ["000", "010", "110", "110", "111"]);
  assertEquals(targets(false), ["111", "111", "111", "111", "111"]);
});

Deno.test("errors are counted by the paper's floor and ceiling", () => {
  const [output, target] = [Float32Array.of(0.71, 0.69, 0.29, 0.31), Float32Array.of(1, 1, 0, 0)];
  assertEquals(instantiationErrors(output, target), 2);
  assertAlmostEquals(rmsError(output, target), Math.sqrt((0.29 ** 2 + 0.31 ** 2) / 2), 1e-6);
});

for (const net of NETS) {
  Deno.test(`${net}: it learns, saves and loads, also the words constructor, toString and __proto__`, async () => {
    const model = loadStudyModel(decodeModel(encodeModel(await trained({ net }, 400))));
    assertEquals(model.measure(corpus).errors, 0);
    for (const { words, frame } of corpus) {
      assertEquals(model.predict(words).frame.map(({ confidence: _, ...binding }) => binding), frame);
    }
  });

  Deno.test(`${net}: stopping and resuming gives the same bytes as running through`, async () => {
    const halfway = decodeModel(encodeModel(await trained({ net, seed: 3 }, 5)));
    const resumed = await train(resumeStudyLearner(halfway, corpus), { epochs: 5 });
    assertEquals(encodeModel(resumed.model), encodeModel(await trained({ net, seed: 3 }, 10)));
  });

  Deno.test(`${net}: the portable kernels learn the same, but for rounding`, () => {
    const history = () => {
      const learner = studyLearner(corpus, { net });
      return Array.from({ length: 20 }, () => learner.trainEpoch());
    };
    const portable = onPortable(history);
    history().forEach((rms, epoch) => assertAlmostEquals(rms, portable[epoch], 1e-4));
  });
}

Deno.test("the seed alone decides the weights, and Math.random is never asked", async () => {
  const { random } = Math;
  Math.random = () => {
    throw new Error("Math.random was called");
  };
  try {
    const [first, again, other] = await Promise.all(
      [1, 1, 2].map((seed) => trained({ net: "srn", seed }, 2)),
    );
    assertEquals(again.tensors, first.tensors);
    assertNotEquals(other.tensors, first.tensors);
  } finally {
    Math.random = random;
  }
});

Deno.test("a sentence gets the same answer after 1,000 others, and the first answer is left alone", async () => {
  const model = loadStudyModel(await trained({ net: "modified" }, 50));
  const first = model.trace(corpus[0].words);
  const copy = structuredClone(first);
  for (let i = 0; i < 1000; i++) model.predict(corpus[1 + i % 2].words);
  assertEquals([model.trace(corpus[0].words), first], [copy, copy]);
});

Deno.test("an unknown word is reported, and a pair without a unit counts as an error", async () => {
  const model = loadStudyModel(await trained({ net: "modified" }, 400));
  assertEquals(model.predict("the zebra broke the window".split(" ")).unknown, ["zebra"]);
  const extra = { ...corpus[0], frame: [...corpus[0].frame, { role: "Goal", filler: "dog" }] };
  assertEquals(model.measure([extra]).errors, 1);
});

Deno.test("a rate that overflows the weights stops training, naming the epoch and the example", async () => {
  const { message } = await assertRejects(() => trained({ net: "srn", rate: 1e39 }, 5), TrainingError);
  assert(/no longer finite in epoch 1, at example \d/.test(message), message);
});

Deno.test("corpora and settings that do not suit the study's networks are refused before training", async () => {
  assertThrows(() => studyLearner([], { net: "srn" }), TrainingError, "no sentences");
  assertThrows(
    () => studyLearner(corpus, { net: "srn", momentum: 1 }),
    TrainingError,
    "momentum cannot be 1",
  );
  assertThrows(() => studyLearner(corpus, { net: "srn", hidden: 1e6 }), TrainingError, "the limit is");
  const nested = parseRoleCorpus("a cat on a mat\tTheme=cat[on=mat]", "n.tsv");
  assertThrows(() => studyLearner(nested, { net: "srn" }), InputError, "n.tsv:1: this frame is nested");
  const [stored, other] = [await trained({ net: "srn" }, 1), parseRoleCorpus("the fox\tAgent=fox", "o.tsv")];
  assertThrows(
    () => resumeStudyLearner(stored, other),
    InputError,
    'o.tsv:1: the model has no unit for "fox"',
  );
});

Deno.test("a model that lies about its sizes is refused", async () => {
  const stored = await trained({ net: "srn" }, 1);
  const details = stored.details as { settings: object; words: string[] };
  const lies = [{ settings: { ...details.settings, hidden: 1e9 } }, { words: [] }, { pairs: [] }, {
    settings: 1,
  }];
  for (const lie of lies) {
    const lying = { ...stored, file: "m", details: { ...details, ...lie } };
    assertThrows(() => loadStudyModel(lying), ModelError, "m: damaged model");
  }
});
