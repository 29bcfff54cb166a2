// Watch Model 2 learn the passive, in which the first noun is not the Agent. Then save the inspector's page for the
// trained network, with the same sentence in it.
//
//   deno run -A examples/watch_learning.ts [PAGE.html]
import { createRoleLearner, inspectModel, studySplit, train } from "../mod.ts";

const SENTENCE = "the cat was chased by the dog";
const WATCHED = ["Theme=cat", "Agent=cat", "Action=chase", "Agent=dog"];
const SNAPSHOTS = [1, 10, 100];

const learner = createRoleLearner(studySplit().training, { net: "modified" });

function showOutputs(): void {
  const rows = learner.model().trace(SENTENCE.split(" ")).map(({ word, outputs }) => {
    const levels = WATCHED.map((unit) => outputs.find(({ label }) => label === unit)?.activation ?? 0);
    return word.padEnd(8) + levels.map((level) => "#".repeat(Math.round(10 * level)).padEnd(14)).join("");
  });
  console.log(["".padEnd(8) + WATCHED.map((unit) => unit.padEnd(14)).join(""), ...rows].join("\n"));
}

const { model } = await train(learner, {
  epochs: SNAPSHOTS.at(-1),
  onEpoch({ epoch, loss }) {
    if (!SNAPSHOTS.includes(epoch)) return;
    console.log(`\nEpoch ${epoch}, RMS error ${loss.toFixed(3)}`);
    showOutputs();
  },
});

const page = Deno.args[0] ?? Deno.makeTempFileSync({ suffix: ".html" });
Deno.writeTextFileSync(page, await inspectModel(model, { sentences: [SENTENCE, "the cat chased the dog"] }));
console.log(`\nOpen ${page}`);
