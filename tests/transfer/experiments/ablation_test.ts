import { assert, assertEquals } from "@std/assert";
import { Random } from "../../../nets/random.ts";
import { drawPairs, scoreUnseen, sharesOf } from "../../../transfer/experiments/ablation.ts";
import type { Mapper } from "../../../transfer/mapper.ts";
import { pairOf, toyPairs } from "../../languages/structures.ts";

Deno.test("unseen rows are scored in three ways, and by the rarest word of either side", () => {
  const copying = { map: (source) => source } as Mapper;
  const training = [
    pairOf("[s a [r a] [r b]]", "[s a [r a] [r b] [r c]]"),
    pairOf("[s a]", "[s a [r a] [r a]]"),
  ];
  const pairs = [
    pairOf("[s a]", "[s a]"),
    pairOf("[s a [r a]]", "[s a (gender fem) [r a (case dat)]]"),
    pairOf("[s a [r b]]", "[s a [r b (number pl)]]"),
    pairOf("[s b]", "[s c]"),
    // Training has "c" only as a target word.
    pairOf("[s c]", "[s c]"),
  ];
  assertEquals(scoreUnseen(copying, training, pairs), {
    all: { exact: 40, withoutGenderAndCase: 60, withoutFeatures: 80 },
    taught: { exact: 25, withoutGenderAndCase: 50, withoutFeatures: 75 },
    byRarity: [{ seen: 0, rows: 1, exact: 100 }, { seen: 1, rows: 2, exact: 0 }, {
      seen: 3,
      rows: 2,
      exact: 50,
    }],
  });
});

Deno.test("a cause's share is its own gain, and an equal part of what needs several causes together", () => {
  const gain = (some: readonly string[]) =>
    (some.includes("a") ? 5 : 0) + (some.includes("a") && some.includes("b") ? 4 : 0);
  assertEquals(sharesOf(["a", "b", "idle"], gain), [7, 2, 0]);
});

Deno.test("a larger draw contains a smaller one, and takes dev pairs only after all training pairs", () => {
  const all = toyPairs();
  const data = { train: all.slice(0, 20), dev: all.slice(20) };
  const [few, more, whole, beyond] = [5, 10, 20, 30].map((size) => drawPairs(data, size, new Random(1)));
  assertEquals([few.length, more.length, beyond.length], [5, 10, 30]);
  assert(few.every((pair) => more.includes(pair)) && more.every((pair) => data.train.includes(pair)));
  assertEquals([whole, beyond.slice(0, 20)], [data.train, data.train]);
});
