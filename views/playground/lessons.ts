// The networks that a reader can start from. Each is a table and a design, as one's own file would give.
import type { GraphDesign } from "../../nets/builder/graph.ts";
import type { WorkOf } from "./work.ts";

/** A network with its patterns. */
export interface Lesson extends Pick<WorkOf<"network">, "title" | "graph" | "learning" | "epochs"> {
  /** What it shows, and what to try. */
  about: string;
  table: string;
  /** The target columns, unless they are called so. */
  targets?: string;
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

const POOLS = ["name", "family", "pitch"];
const INSTRUMENTS = [
  "violin strings high",
  "cello strings low",
  "bass strings low",
  "flute wood high",
  "oboe wood high",
  "bassoon wood low",
  "trumpet brass high",
  "tuba brass low",
].map((row) => row.split(" "));

function instruments(): GraphDesign {
  const pool = (name: string, at: number) => ({
    name,
    units: [...new Set(INSTRUMENTS.map((row) => row[at]))],
    activation: "interactive" as const,
  });
  const facts = POOLS.map((name, at) => ({ ...pool(name, at), input: "soft" as const, output: true }));
  const groups = [...facts, pool("instrument", 0)];
  return {
    groups,
    projections: [
      ...POOLS.map((to, at) => ({
        from: "instrument",
        to,
        connect: INSTRUMENTS.map((row) => [row[0], row[at]] as const),
        weights: 2,
        symmetric: true,
      })),
      ...groups.map(({ name }) => ({ from: name, to: name, connect: "others" as const, weights: -2 })),
    ],
    settling: { ticks: 60, timeConstant: 10 },
  };
}

/** In the order of the page's list. */
export const LESSONS: readonly Lesson[] = [{
  title: "Exclusive or",
  about: "The output is on when just one input is. Train it; then remove the hidden group, and train again.",
  table: "a,b,xor\n0,0,0\n0,1,1\n1,0,1\n1,1,0",
  targets: "xor",
  graph: chain(4, "logistic"),
  learning: { rate: 0.5, batch: 4 },
  epochs: 400,
}, {
  title: "The 8-3-8 encoder",
  about:
    "Eight letters must pass through three units. Watch the hidden group invent a code. Will two units do?",
  table: ["input,target", ...[..."ABCDEFGH"].map((letter) => `${letter},${letter}`)].join("\n"),
  graph: chain(3, "softmax"),
  learning: { optimiser: "adam", rate: 0.05, batch: 8 },
  epochs: 400,
}, {
  title: "The next letter",
  about:
    "After Elman (1990): the words are ba, dii and guuu, and the network predicts each one's next letter or its end. " +
    "The context copies the hidden units from the step before. Remove it: which letters can no longer be predicted?",
  table: ["sequence,input,target", ...SYLLABLES].join("\n"),
  graph: withLoop(chain(8, "softmax"), { name: "context", type: "context", from: "hidden" }, "hidden"),
  learning: { optimiser: "adam", rate: 0.03 },
  epochs: 100,
}, {
  title: "Settling on a meaning",
  about:
    "After Hinton and Shallice (1991): from a word's letters it settles into a meaning, which clean-up units pull " +
    "into shape. Train it, play the ticks, and then cut connections. Which meanings does it mix up?",
  table: MEANINGS,
  targets: "animal, pet, farm, food, sweet, thing, hollow, soft",
  graph: {
    ...withLoop(chain(8, "logistic"), { name: "clean-up", units: 8 }, "output"),
    settling: { ticks: 12, timeConstant: 2, grace: 8 },
  },
  learning: { optimiser: "adam", rate: 0.05, batch: 10 },
  epochs: 200,
}, {
  title: "Interactive activation",
  about:
    "After McClelland (1981): the weights are set by hand, so it needs no training. Each instrument excites what is " +
    "true of it, and rivals inhibit each other. Type “brass low”, or just “strings”, and play the ticks.",
  table: [`input,${POOLS.map((pool) => `target ${pool}`)}`, ...INSTRUMENTS.map((row) => `${row[0]},${row}`)]
    .join("\n"),
  graph: instruments(),
  learning: { rate: 0.01 },
  epochs: 20,
}];
