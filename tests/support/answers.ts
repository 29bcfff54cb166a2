// What a model says about some sentences, in a form that can be stored, and compared between releases and runtimes.
import { assert, assertEquals } from "@std/assert";
import type * as Core from "../../core.ts";
import { Matrix } from "../../blas/matrix.ts";
import { restoreModel } from "../../models/model.ts";
import type { PlainModel } from "../../transfer/plain/translator.ts";

/** Uses nothing but its arguments, since its text is also run in Node and in a browser. */
export function answersOf(
  core: Pick<typeof Core, "predictRoles" | "translate" | "formatBrackets" | "treeOf">,
  model: Core.Model,
  sentences: string[],
): object[] {
  return sentences.map((sentence) => {
    if ("runSequence" in model) return { sentence, outputs: model.runSequence(sentence.split(" ")) };
    if ("generate" in model) {
      const parsed = model.parse(sentence);
      return { sentence, ...parsed, generated: model.generate(core.treeOf(parsed), 2) };
    }
    if ("translate" in model) return { sentence, ...core.translate(model, sentence) };
    if (!("mapper" in model)) return core.predictRoles(model, sentence);
    const { text, passages } = core.translate(model, sentence);
    const steps = passages.flatMap(({ source }) => model.mapper.trace(source).steps);
    return {
      sentence,
      text,
      mapped: passages.map(({ source }) => core.formatBrackets(model.mapper.map(source))),
      scores: steps.flatMap(({ decisions }) => decisions.slice(0, 1).map(({ score }) => +score.toFixed(4))),
    };
  });
}

/** Fails unless `actual` has all that `expected` has, with numbers equal to within the kernels' rounding. */
export function assertSameAnswers(actual: unknown, expected: unknown, path = "answers"): void {
  if (typeof expected === "number") {
    return assert(Math.abs(actual as number - expected) < 5e-4, `${path} is ${actual}, not ${expected}`);
  }
  if (typeof expected !== "object" || expected === null) return assertEquals(actual, expected, path);
  if (Array.isArray(expected)) assertEquals((actual as unknown[])?.length, expected.length, `${path}.length`);
  for (const [key, value] of Object.entries(expected)) {
    assertSameAnswers(Reflect.get(actual as object, key), value, `${path}.${key}`);
  }
}

/** A translator without its near matches, which is what its export answers as. */
export function withoutNearMatches({ stored }: PlainModel): PlainModel {
  const tensors = new Map(stored.tensors);
  for (const name of tensors.keys()) if (name.includes("matches.")) tensors.set(name, new Matrix(1, 0));
  return restoreModel({ ...stored, tensors }, ["plain", "combined"]);
}
