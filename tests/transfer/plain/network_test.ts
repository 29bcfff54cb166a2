import { assertAlmostEquals } from "@std/assert";
import { Parameters } from "../../../nets/parameters.ts";
import { Random } from "../../../nets/random.ts";
import { Tape } from "../../../nets/tape.ts";
import {
  analysePairs,
  analysisOf,
  bothSides,
  countCorpus,
  linkPairs,
} from "../../../transfer/plain/corpus.ts";
import { Choices } from "../../../transfer/plain/network/choices.ts";
import { Follower } from "../../../transfer/plain/network/follower.ts";
import { Inputs, learnInputs } from "../../../transfer/plain/network/inputs.ts";
import { lossOf } from "../../../transfer/plain/network/loss.ts";
import { Network } from "../../../transfer/plain/network/network.ts";
import { assertGradients } from "../../support/gradients.ts";
import { toyPairs } from "./toy.ts";

function setUp() {
  const given = toyPairs(20);
  const analysis = analysisOf(given);
  const { links, tokens } = linkPairs(given, analysePairs(given, analysis), []);
  const { counted: { lexicon }, examples } = countCorpus(analysis, links.map((links) => ({ links })), tokens);
  const inputs = bothSides(
    lexicon.vocabularies,
    ({ items }) => new Inputs(learnInputs([...items, ...items])),
  );
  const network = new Network(new Parameters(new Random(1)), inputs, 6);
  const random = new Random(2);
  for (const { value: { data } } of network.parameters.all) data.set(data.map(() => random.uniform() - 0.5));
  const rows = bothSides(
    lexicon.vocabularies,
    ({ items }, side) => items.map((word) => inputs[side].rowsOf(word)),
  );
  return { lexicon, examples, network, rows };
}

Deno.test("the network's gradients agree with finite differences", () => {
  const { lexicon, examples, network, rows } = setUp();
  const tape = new Tape();
  assertGradients(network.parameters.all, (backward) => {
    const loss = lossOf(
      backward ? tape.startLearning() : tape.startPredicting(),
      network,
      new Choices(lexicon),
      rows,
      examples.slice(0, 2),
    );
    tape.backward();
    return loss;
  }, { samples: 6, floor: 3e-3 });
});

Deno.test("word by word, the search gets from the network what training gets in one pass", () => {
  const { lexicon, examples, network, rows } = setUp();
  const follower = new Follower(network, lexicon.vocabularies.target.items);
  for (const example of examples.slice(0, 5)) {
    const { source, target, origins } = example;
    const choices = new Choices(lexicon).choose(source, target);
    const writeCounts = choices.writeCounts.bind(choices);
    let loss = 0;
    for (let length = 0; length <= target.length; length++) {
      // Training leaves out the count of the word that is being foreseen.
      choices.writeCounts = (row, word) =>
        writeCounts(row, word, word === source[origins[length]] ? target[length] : undefined);
      follower.read(source, source.map((word) => rows.source[word]), choices);
      const prefix = target.slice(0, length)
        .reduce((before, word, at) => follower.after(before, origins[at], word), follower.start);
      loss -= follower.order(prefix, origins[length] ?? source.length);
      if (length < target.length) loss -= follower.choice(prefix, origins[length], target[length]);
    }
    follower.voiced.forEach((odds, place) =>
      loss += Math.log1p(Math.exp(origins.includes(place) ? -odds : odds))
    );
    assertAlmostEquals(
      loss,
      lossOf(new Tape().startPredicting(), network, new Choices(lexicon), rows, [example]),
      1e-3,
    );
  }
});
