// The networks that a reader can start from. Each is a design and the text of its patterns.
import concepts from "../../data/playground/lessons/concepts.jsonl" with { type: "text" };
import dyslexia from "../../data/playground/lessons/deep_dyslexia.jsonl" with { type: "text" };
import people from "../../data/playground/lessons/people.jsonl" with { type: "text" };
import reading from "../../data/playground/lessons/reading_aloud.jsonl" with { type: "text" };
import type { GraphDesign } from "../../nets/builder/graph.ts";
import type { WorkOf } from "./work.ts";

/** A network with its patterns. */
export interface Lesson
  extends Pick<WorkOf<"network">, "title" | "source" | "graph" | "learning" | "epochs"> {
  /** What it shows, and what to try. */
  about: string;
}

/** The units of the input and the output will be those of the patterns. */
function chain(hidden: number, activation: "logistic" | "softmax"): GraphDesign {
  return {
    groups: [
      { name: "input", units: 1, input: true },
      { name: "hidden", units: hidden },
      { name: "output", units: 1, output: true, activation },
    ],
    projections: [{ from: "input", to: "hidden" }, { from: "hidden", to: "output" }],
  };
}

/** A graph with one more group, which the group `partner` feeds and is fed by. */
function withLoop(
  { groups, projections }: GraphDesign,
  group: GraphDesign["groups"][number],
  partner: string,
): GraphDesign {
  const there = group.type === "context" ? [] : [{ from: partner, to: group.name }];
  return {
    groups: [...groups, group],
    projections: [...projections, ...there, { from: group.name, to: partner }],
  };
}

/** Which consonant comes next cannot be known, so any output will do there. */
const SYLLABLES = ["ba dii guuu", "ba guuu dii", "dii ba guuu", "dii guuu ba", "guuu ba dii", "guuu dii ba"]
  .flatMap((words, at) =>
    words.split(" ").flatMap((word) =>
      [...word].map((letter, place) => `${at + 1},${letter},${word[place + 1] ?? "end"}`)
    )
  );

const MEANINGS = `name,first,middle,last,animal,pet,farm,food,sweet,thing,hollow,soft
cat,c,a,t,1,1,0,0,0,0,0,1
dog,d,o,g,1,1,0,0,0,0,0,0
cow,c,o,w,1,0,1,0,0,0,0,0
pig,p,i,g,1,0,1,1,0,0,0,0
ham,h,a,m,0,0,1,1,0,0,0,0
jam,j,a,m,0,0,0,1,1,0,0,1
fig,f,i,g,0,0,0,1,1,0,0,0
cot,c,o,t,0,0,0,0,0,1,1,1
pot,p,o,t,0,0,0,0,0,1,1,0
mat,m,a,t,0,0,0,0,0,1,0,1`;

function table(text: string, targets = ""): Lesson["source"] {
  return { format: "table", text: `${text}\n`, targets };
}

/** A copy of one of the models in examples/: its design, and then a pattern on each line. */
function example(copy: string): Pick<Lesson, "source" | "graph" | "learning"> {
  const end = copy.indexOf("\n");
  const { learning = {}, ...graph } = JSON.parse(copy.slice(0, end));
  return {
    source: { format: "listed", text: copy.slice(end + 1), targets: "" },
    graph,
    learning,
  };
}

/** In the order of the page's list. */
export const LESSONS: readonly Lesson[] = [{
  title: "Exclusive or",
  about: "The output is on when just one input is. Train it; then remove the hidden group, and train again.",
  source: table("a,b,xor\n0,0,0\n0,1,1\n1,0,1\n1,1,0", "xor"),
  graph: chain(4, "logistic"),
  learning: { rate: 0.5, batch: 4 },
  epochs: 400,
}, {
  title: "The 8-3-8 encoder",
  about:
    "Eight letters must pass through three units. Watch the hidden group invent a code. Will two units do?",
  source: table(["input,target", ...[..."ABCDEFGH"].map((letter) => `${letter},${letter}`)].join("\n")),
  graph: chain(3, "softmax"),
  learning: { optimiser: "adam", rate: 0.05, batch: 8 },
  epochs: 400,
}, {
  title: "The next letter",
  about:
    "After Elman (1990): the words are ba, dii and guuu, and the network predicts each one's next letter or its end. " +
    "The context copies the hidden units from the step before. Remove it: which letters can no longer be predicted?",
  source: table(["sequence,input,target", ...SYLLABLES].join("\n")),
  graph: withLoop(chain(8, "softmax"), { name: "context", type: "context", from: "hidden" }, "hidden"),
  learning: { optimiser: "adam", rate: 0.03 },
  epochs: 100,
}, {
  title: "Settling on a meaning",
  about:
    "After Hinton and Shallice (1991): from a word's letters it settles into a meaning, which clean-up units pull " +
    "into shape. Train it, play the ticks, and then cut connections. Which meanings does it mix up?",
  source: table(MEANINGS, "animal, pet, farm, food, sweet, thing, hollow, soft"),
  graph: {
    ...withLoop(chain(8, "logistic"), { name: "clean-up", units: 8 }, "output"),
    settling: { ticks: 12, timeConstant: 2, grace: 8 },
  },
  learning: { optimiser: "adam", rate: 0.05, batch: 10 },
  epochs: 200,
}, {
  title: "Deep dyslexia",
  about:
    "The same with 40 words in five categories, as in examples/deep_dyslexia.ts. Train it, and cut three or four tenths " +
    "of a projection. Does it take the words marked ✗ for ones that look alike, or for ones that mean alike?",
  ...example(dyslexia),
  epochs: 300,
}, {
  title: "Reading aloud",
  about:
    "After Plaut and others (1996), as in examples/reading_aloud.ts: one network reads regular words and exceptions. " +
    "Stop it early: which words does it learn last? Once it is trained, play “mint” and “pint”: whose vowel rises sooner?",
  ...example(reading),
  epochs: 200,
}, {
  title: "Interactive activation",
  about:
    "After McClelland (1981), as in examples/people.ts. Its weights are set by hand, so it needs no training: each " +
    "person excites what is true of them, and rivals inhibit each other. Below, play a cue as it settles, or type one such as “old coast”.",
  ...example(people),
  epochs: 0,
}, {
  title: "Growing concepts",
  about:
    "After Rogers and McClelland (2004), as in examples/concepts.ts: it learns what living things are, can do and have. " +
    "Watch the group “concept”. Does it tell plants from animals first, or a fir from a birch?",
  ...example(concepts),
  epochs: 1200,
}];
