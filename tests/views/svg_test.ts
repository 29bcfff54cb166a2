import { assert, assertEquals, assertRejects } from "@std/assert";
import { curvesSvg, dendrogramSvg, heatMapSvg, hintonSvg, pathsSvg } from "../../mod.ts";
import { systemTest } from "../support/system.ts";

const TEXT = `<b a="1">&`;
const ROWS = [[0, 1], [1, -1], [2, 0]];

systemTest("every chart keeps a user's words as text", async () => {
  const title = TEXT;
  const charts = await Promise.all([
    curvesSvg({ [TEXT]: [1, 2], other: ROWS }, { title, x: TEXT, y: TEXT }),
    hintonSvg(ROWS, { title, columns: [TEXT, "b"], rowTitle: TEXT }),
    heatMapSvg(ROWS, { title, rows: [TEXT, "b", "c"], columnTitle: TEXT }),
    dendrogramSvg({ [TEXT]: [0], b: [1] }, { title, classes: { b: TEXT } }),
    pathsSvg({ [TEXT]: ROWS }, { title, labels: { [TEXT]: [TEXT, "", "c"] } }),
  ]);
  for (const svg of charts) {
    assert(svg.includes("&lt;b"));
    assertEquals(svg.match(/.{0,40}(<b |&(?!#?\w+;)|NaN)/)?.[0], undefined);
  }
});

systemTest("paths keep the distances between states that lie in a plane", async () => {
  const svg = await pathsSvg({ line: [[0, 0, 5], [1, 1, 5]], further: [[4, 4, 5]] });
  const [a, b, c] = [...svg.matchAll(/<circle[^>]* cx="([\d.]+)"/g)].map((match) => Number(match[1]));
  assertEquals(Math.round(100 * (c - a) / (b - a)), 400);
});

systemTest("what cannot be drawn is refused with the reason", async () => {
  const refusals: [() => Promise<string>, string][] = [
    [() => curvesSvg({ loss: [1, NaN] }), 'the curve "loss" has NaN'],
    [() => hintonSvg([[1, 2], [3]]), "row 2 has 1 numbers"],
    [() => heatMapSvg(ROWS, { rows: ["a"] }), "1 labels for 3 rows"],
    [() => dendrogramSvg({}), "no vectors"],
    [() => pathsSvg({ a: ROWS, b: [[1]] }), 'a state of "b" has 1 numbers'],
    [() => pathsSvg({ a: ROWS }, { labels: { a: ["x"] } }), "1 labels for the 3 steps"],
    [() => pathsSvg({ a: ROWS }, { labels: { b: ["x"] } }), "no such path"],
    [() => pathsSvg({ a: Array(5001).fill([1]) }), "the limit is 5000"],
  ];
  for (const [draw, reason] of refusals) await assertRejects(draw, RangeError, reason);
});
