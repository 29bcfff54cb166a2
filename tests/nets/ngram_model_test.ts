import { assertAlmostEquals, assertEquals } from "@std/assert";
import * as fc from "npm:fast-check@5.0.1";
import { countNgrams, END, NgramModel, storeNgrams } from "../../nets/ngram_model.ts";
import { PairCounts } from "../../nets/pair_index.ts";

Deno.test("pairs are numbered and counted as a Map would, through every growth of the table", () => {
  const member = fc.oneof(fc.integer({ min: -2, max: 12 }), fc.integer());
  fc.assert(
    fc.property(fc.array(fc.tuple(member, member), { maxLength: 400, size: "max" }), (pairs) => {
      const [table, expected] = [new PairCounts(), new Map<string, { index: number; count: number }>()];
      for (const [first, second] of pairs) {
        const key = `${first} ${second}`;
        const known = expected.get(key) ?? { index: expected.size, count: 0 };
        assertEquals([table.countOf(first, second), table.count(first, second)], [known.count, known.index]);
        expected.set(key, { ...known, count: known.count + 1 });
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

Deno.test("in every context the probabilities of all words add up to 1", () => {
  const sentence = fc.array(fc.nat(5), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(fc.array(sentence, { minLength: 1, maxLength: 30 }), sentence, (corpus, history) => {
      const model = new NgramModel(storeNgrams(countNgrams(corpus, 4, (word) => word === 5 ? 4 : word)));
      const context = history.reduce((before, word) => (model.score(before, word), model.after), model.start);
      // 99 stands for every word that was never seen.
      const words = [...new Set(corpus.flat().flatMap((word) => word === 5 ? [4, 5] : word)), END, 99];
      assertAlmostEquals(words.reduce((sum, word) => sum + Math.exp(model.score(context, word)), 0), 1, 1e-5);
    }),
    { seed: 1 },
  );
});

Deno.test("in a new context, a word that follows many others beats a commoner one that follows only one", () => {
  const model = new NgramModel(
    storeNgrams(countNgrams([...Array(9).fill([1, 2]), [3, 6], [4, 6], [5, 6]], 3)),
  );
  const likelier = (before: number) => {
    model.score(model.start, before);
    const context = model.after;
    return model.score(context, 2) > model.score(context, 6) ? 2 : 6;
  };
  assertEquals([likelier(1), likelier(99)], [2, 6]);
});
