// After Elman's "Finding structure in time" (1990): a recurrent network only learns to predict the next word, yet
// its hidden units come to sort the words into kinds, such as people, animals, food and things that break.
//
//   deno run -A examples/elman.ts
import { clusterVectors, cutDendrogram, Random, readGrammar, RecurrentNetwork, samples } from "../mod.ts";

const grammar = readGrammar(`
  S -> Alive Eats Food | Human Sees Animal | Animal Sees Human | Human Breaks Fragile | Alive Sleeps
  Alive -> Human | Animal
  Human -> 'man' | 'woman' | 'boy' | 'girl'
  Animal -> 'cat' | 'dog' | 'mouse'
  Food -> 'bread' | 'cookie' | 'sandwich'
  Fragile -> 'glass' | 'plate'
  Eats -> 'eats' | 'devours'
  Sees -> 'sees' | 'chases' | 'likes'
  Breaks -> 'breaks' | 'smashes'
  Sleeps -> 'sleeps' | 'thinks'
`);

// One stream of words, with nothing to mark where a sentence ends.
const random = new Random(1);
const words = [...grammar.words()].sort();
const stream: number[] = [];
for (const sentence of samples(grammar, () => random.uniform())) {
  if (stream.push(...sentence.words.map((word) => words.indexOf(word))) > 50_000) break;
}

// With no decay, the state is a copy of the hidden and output units at the word before.
const shape = { inputs: words.length, hidden: 150, outputs: words.length, direct: false, splitState: false };
const network = new RecurrentNetwork({ ...shape, decay: 0, rate: 0.05, momentum: 0.9 }, random);
for (let at = 1; at < stream.length; at++) {
  network.present(stream[at - 1]);
  network.learn(new Float32Array(words.length).fill(1, stream[at], stream[at] + 1));
}

// A word's vector is the mean of the hidden units over all its contexts.
const vectors = words.map(() => new Float32Array(shape.hidden));
const counts = words.map((_, word) => stream.filter((other) => other === word).length);
for (const word of stream) {
  network.present(word);
  network.hidden.forEach((activation, unit) => vectors[word][unit] += activation / counts[word]);
}
for (const cluster of cutDendrogram(clusterVectors(vectors), 8)) {
  console.log(cluster.map((word) => words[word]).sort().join(" "));
}
