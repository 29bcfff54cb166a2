// The pinned numbers are LENS 2.63's own, from tests/bench/lens_reference.ts.
import { assert, assertEquals } from "@std/assert";
import { createNetwork, parseLensExamples, trainNetwork } from "../../core.ts";
import reference from "../fixtures/lens/reference.json" with { type: "json" };
import { LENS_CASES, type LensResult } from "./lens_cases.ts";

/** LENS prints seven digits, and takes its logistic function from a table. */
const TOLERANCE = 5e-6;

function assertNear(ours: ArrayLike<number>, theirs: readonly number[], what: string): void {
  assertEquals(ours.length, theirs.length, what);
  const gap = Math.max(...theirs.map((value, at) => Math.abs(value - ours[at])));
  assert(gap < TOLERANCE, `${what} are up to ${gap} from LENS's`);
}

for (const [name, { design, examples, settings }] of Object.entries(LENS_CASES)) {
  Deno.test(`${name}: the outputs at every tick and the first weight changes are LENS's`, async () => {
    const { before, outputs, after } = (reference as Record<string, LensResult>)[name];
    const network = createNetwork(design);
    for (const [matrix, { data }] of network.weights) data.set(before[matrix]);
    const { patterns } = parseLensExamples(examples, { network });
    const groups = design.groups.filter(({ output }) => output).map(({ name }) => name);
    const ours = patterns.flatMap((pattern) => {
      const { activations } = network.settle(pattern);
      return activations[groups[0]].flatMap((_, tick) => groups.flatMap((group) => activations[group][tick]));
    });
    assertNear(ours, outputs.flat(), "the outputs");
    for (const weights of after) {
      await trainNetwork(network, patterns, { ...settings, epochs: 1 });
      for (const [matrix, { data }] of network.weights) {
        assertNear(data, weights[matrix], matrix);
        assert(data.some((weight, at) => Math.abs(weight - before[matrix][at]) > 20 * TOLERANCE));
      }
    }
  });
}
