// Built networks that a release stored. Like the other stored models, they are never remade.
import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { defineLayer, exportModel, loadModel, loadNetwork, ModelError, trainNetwork } from "../../mod.ts";
import pinned from "../fixtures/networks/answers.json" with { type: "json" };
import { assertSameAnswers } from "../support/answers.ts";
import { deepstruct, inFolder, projectPath } from "../support/program.ts";
import { systemTest } from "../support/system.ts";

const pathOf = (name: string) => projectPath(`tests/fixtures/networks/${name}.safetensors`);

systemTest(
  "stored networks and their exports give the answers that were stored, and train further",
  async () => {
    assertThrows(() => loadNetwork(pathOf("own-layer")).run([0, 1]), ModelError, 'defineLayer("gain"');
    defineLayer("gain", ({ inputs, weights }) => {
      const { value: [gains], gradient: [gradients] } = weights("gains", 1, inputs);
      return {
        forward: (x, y) => x.forEach((value, i) => y[i] = gains[i] * value),
        backward: (x, _y, dy, dx) =>
          x.forEach((value, i) => {
            dx[i] += gains[i] * dy[i];
            gradients[i] += value * dy[i];
          }),
      };
    });
    const { inputs, outputs } = pinned.recurrent;
    assertSameAnswers(loadNetwork(pathOf("exported-recurrent")).runSequence(inputs), outputs);
    for (const [name, { inputs, outputs }] of Object.entries(pinned)) {
      const network = loadNetwork(pathOf(name));
      assertSameAnswers(network.runSequence(inputs), outputs);
      assertSameAnswers(
        (await loadModel(exportModel(network)) as typeof network).runSequence(inputs),
        outputs,
      );
      const epochs = network.history.length;
      await trainNetwork(network, (network.store().details as { samples: never[] }).samples, { epochs: 1 });
      assert(network.history[epochs] < network.history[0]);
    }
  },
);

systemTest(
  "commands for other kinds of model say that this is a built network",
  () =>
    inFolder({ m: Deno.readFileSync(pathOf("recurrent")) }, async (cwd) => {
      for (const call of ["roles predict m", "translate --model m", "language parse m", "serve m --port 0"]) {
        const { code, stderr } = await deepstruct(call.split(" "), { cwd });
        assertStringIncludes(stderr, "error: m: a network that a script built, not a ");
        assertEquals([code, stderr.trim().split("\n").length], [1, 1]);
      }
    }),
);
